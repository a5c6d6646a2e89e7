package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"berm/client/explain"
	"berm/client/prefs"
	"berm/client/records"
	"berm/config"
	"berm/netcode/identity"
	"berm/netcode/join"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/locale"
)

func newNetcheckCommand() *cobra.Command {
	var check join.Check
	command := &cobra.Command{
		Use:   "netcheck ADDRESS|INVITE",
		Short: "Join a game, measure the connection and leave",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options, err := visitorOptions(cmd)
			if err != nil {
				return err
			}
			tr := playerLanguage(cmd)
			check.Out = cmd.OutOrStdout()
			check.OnReply = func(r join.Report) { fmt.Fprintln(cmd.ErrOrStderr(), explain.Report(tr, r)) }
			report, err := check.Run(cmd.Context(), args[0], options)
			if err != nil {
				return errors.New(explain.CheckFailure(tr, err))
			}
			fmt.Fprintln(cmd.ErrOrStderr(), explain.CheckResult(tr, report))
			if report.PasswordUnused {
				fmt.Fprintln(cmd.ErrOrStderr(), explain.PasswordUnused(tr))
			}
			return nil
		},
	}
	command.Flags().DurationVar(&check.Wait, "wait", 20*time.Second, "try to get in for this long; allow minutes to swap codes")
	command.Flags().DurationVar(&check.Measure, "measure", time.Second, "measure for this long")
	return command
}

// playerLanguage returns the language that the game would speak. The game reports a damaged translation or settings.
func playerLanguage(cmd *cobra.Command) *locale.Translator {
	dirs, tr := config.UserDirs(), locale.English()
	settings, _ := config.GameFile(cmd.Flag("config").Value.String(), dirs).Load()
	_ = tr.Choose(dirs.Languages(), prefs.Languages(&settings, locale.System)...)
	return tr
}

// visitorOptions are those of a command that joins a game for a moment.
func visitorOptions(cmd *cobra.Command) (join.Options, error) {
	dirs := config.UserDirs()
	settings, err := config.GameFile(cmd.Flag("config").Value.String(), dirs).Load()
	if err != nil {
		return join.Options{}, err
	}
	key, err := identity.Load(dirs.Data)
	if err != nil {
		return join.Options{}, err
	}
	profiles, _ := records.OpenProfiles(dirs) // the game reports a damaged list
	player, _ := profiles.Expected(0, &settings.Seat1)
	// The first seat's own profile meets the bans that the game would.
	seat := action.Seat{Profile: player.ID, Name: cmp.Or(player.Name, cmd.Name())}
	seat.Livery = uint8(max(player.Livery-1, 0) % action.Liveries)
	return join.Options{
		Session:  session.Options{Seats: []action.Seat{seat}, Key: key, Password: os.Getenv("BERM_PASSWORD")},
		Internet: settings.Internet, Data: dirs.Data,
	}, nil
}
