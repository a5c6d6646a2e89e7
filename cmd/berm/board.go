package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"berm/client/explain"
	"berm/game/level"
	"berm/game/profile"
	"berm/game/world"
	"berm/netcode/join"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/locale"
)

func newBoardCommand() *cobra.Command {
	var check join.Check
	command := &cobra.Command{
		Use:   "board ADDRESS|INVITE LEVEL",
		Short: "List a server's best times on a level",
		Long:  "Lists a server's board for its copy of the level with the id LEVEL, as tab-separated text.",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := visitorOptions(cmd)
			if err != nil {
				return err
			}
			check.Out = cmd.ErrOrStderr() // a reply code is no part of the table
			check.OnReply = func(r join.Report) { cmd.PrintErrln(explain.Report(locale.English(), r)) }
			client, leave, err := check.Enter(cmd.Context(), args[0], options)
			if err != nil {
				return errors.New(explain.CheckFailure(locale.English(), err))
			}
			defer leave()
			return writeBoard(cmd.Context(), cmd.OutOrStdout(), client.Session, args[1])
		},
	}
	command.Flags().DurationVar(&check.Wait, "wait", 20*time.Second, "try to get in for this long; allow minutes to swap codes")
	return command
}

func writeBoard(ctx context.Context, out io.Writer, s *session.Session, id string) error {
	ref := action.CleanLevel(level.Ref{ID: id})
	for skip := 0; ; skip += action.MaxRows {
		board, err := s.Board(ref, profile.ID{}, skip, action.MaxRows).Wait(ctx)
		switch {
		case err != nil:
			return errors.New(explain.BoardFailure(locale.English(), err))
		case skip > 0:
		case !board.Known:
			return fmt.Errorf("the server has no level %q", id)
		default:
			ref = board.Level
			fmt.Fprintln(out, "place\tname\ttime\tdate")
		}
		for _, e := range board.Entries {
			fmt.Fprintf(out, "%d\t%s\t%.2f\t%s\n", e.Place, e.Name, world.Duration(e.Ticks).Seconds(), time.Unix(e.Date, 0).Format(time.DateOnly))
		}
		if len(board.Entries) < action.MaxRows {
			return nil
		}
	}
}
