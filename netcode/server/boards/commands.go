package boards

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"berm/game/level"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/server"
)

// commands are the admins' commands for the boards. Numbers are public.
func (s *Store) commands() []command.Command {
	list := []command.Command{
		{Number: 1100, Name: "lsboard", Usage: "LEVEL...", Help: "list the first runs of a level's board", Run: s.listBoard},
		{Number: 1101, Name: "lsranking", Usage: "[PLACE]", Help: "list 100 players of the ranking, from a place on", Run: s.listRanking},
		{Number: 1102, Name: "rmrun", Usage: "RUN", Help: "take a run off its board", Run: s.numbered("run", "lsboard", s.removeRun)},
		{
			Number: 1103, Name: "rmruns", Usage: "PLAYER", Help: "take all of a player's runs off the boards",
			Run: s.numbered("player", "lsranking", s.removeRuns),
		},
		{Number: 1104, Name: "lsoffers", Help: "list the levels that players have offered", Run: s.listOffers},
		{Number: 1105, Name: "saveoffer", Usage: "OFFER", Help: "save an offered level, to try it", Run: s.numbered("offer", "lsoffers", s.save)},
		{Number: 1106, Name: "accept", Usage: "OFFER", Help: "accept an offered level", Run: s.numbered("offer", "lsoffers", s.accept)},
		{Number: 1107, Name: "reject", Usage: "OFFER", Help: "drop an offered level", Run: s.numbered("offer", "lsoffers", s.reject)},
		{Number: 1108, Name: "rmlevel", Usage: "LEVEL...", Help: "drop a level that was accepted", Run: s.removeLevel},
		{Number: 1109, Name: "week", Usage: "LEVEL...", Help: "set the level of the week, for seven days", Run: s.setWeek},
		{Number: 1110, Name: "backup", Help: "write a copy of the boards", Run: s.backup},
	}
	for i := range list {
		list[i].Role = command.Admin
	}
	return list
}

// done logs what an admin has done, and tells them.
func (s *Store) done(call command.Call, text string) (command.Result, error) {
	by := "an admin"
	if c, ok := call.Caller.(*server.Client); ok {
		by = c.Info().Name
	}
	s.options.Log.Info("boards", "what", text, "by", by)
	return command.Message{Message: text}, nil
}

// numbered makes a command whose argument is the number of something that another command lists.
func (s *Store) numbered(thing, lister string, do func(context.Context, int) (string, error),
) func(context.Context, command.Call) (command.Result, error) {
	return func(ctx context.Context, call command.Call) (command.Result, error) {
		n, err := strconv.Atoi(call.Args[0])
		if err != nil {
			return nil, fmt.Errorf("%w: give the %s's number, which %s shows", command.ErrUsage, thing, lister)
		}
		text, err := do(ctx, n)
		switch {
		case errors.Is(err, ErrNotFound):
			return nil, fmt.Errorf("there is no %s %d: %s lists them", thing, n, lister)
		case err != nil:
			return nil, err
		}
		return s.done(call, text)
	}
}

func (s *Store) removeRun(ctx context.Context, n int) (string, error) {
	return fmt.Sprintf("Run %d is removed", n), s.RemoveRun(ctx, action.RunID(n))
}

func (s *Store) removeRuns(ctx context.Context, n int) (string, error) {
	boards, err := s.RemoveRuns(ctx, action.PlayerID(n))
	return fmt.Sprintf("The runs of player %d are removed. Boards changed: %d", n, boards), err
}

func (s *Store) save(ctx context.Context, n int) (string, error) {
	file, err := s.OfferedFile(ctx, n)
	if err != nil {
		return "", err
	}
	path := filepath.Join(s.options.Folder, fmt.Sprintf("offer-%d.lvl", n))
	return "Saved as " + path, os.WriteFile(path, file, 0o600)
}

func (s *Store) accept(ctx context.Context, n int) (string, error) {
	l, err := s.Accept(ctx, n)
	return l.Name + " is now one of this server's levels", err
}

func (s *Store) reject(ctx context.Context, n int) (string, error) {
	return fmt.Sprintf("Offer %d is dropped", n), s.Reject(ctx, n)
}

func (s *Store) removeLevel(ctx context.Context, call command.Call) (command.Result, error) {
	if err := s.RemoveLevel(ctx, call.Args[0]); err != nil {
		return nil, fmt.Errorf("the accepted level %q: %w", call.Args[0], err)
	}
	return s.done(call, fmt.Sprintf("The level %q is dropped", call.Args[0]))
}

func (s *Store) setWeek(ctx context.Context, call command.Call) (command.Result, error) {
	l, err := s.SetWeek(ctx, call.Args[0])
	if err != nil {
		return nil, fmt.Errorf("the level %q: %w", call.Args[0], err)
	}
	return s.done(call, l.Name+" is the level of the week")
}

func (s *Store) backup(ctx context.Context, call command.Call) (command.Result, error) {
	path, err := s.Backup(ctx)
	if err != nil {
		return nil, err
	}
	return s.done(call, "The boards are copied to "+path)
}

func seconds(ticks int) string { return fmt.Sprintf("%.2f", world.Duration(ticks).Seconds()) }

// listedRun is a row of lsboard.
type listedRun struct {
	Place  int             `json:"place"`
	Run    action.RunID    `json:"run"`
	Player action.PlayerID `json:"player"`
	Name   string          `json:"name"`
	Ticks  int             `json:"ticks"`
	Live   bool            `json:"live"`
}

type runList struct {
	Runs []listedRun `json:"runs"`
}

func (l runList) Text() string {
	return command.Columns(l.Runs, "Nobody is on that board", "PLACE\tRUN\tPLAYER\tNAME\tTIME", func(r listedRun) string {
		return fmt.Sprintf("%d\t%d\t%d\t%s\t%s", r.Place, r.Run, r.Player, r.Name, seconds(r.Ticks))
	})
}

func (s *Store) listBoard(ctx context.Context, call command.Call) (command.Result, error) {
	board, err := s.Board(ctx, level.Ref{ID: call.Args[0]}, 0, action.MaxRows)
	if err != nil {
		return nil, err
	}
	if !board.Known {
		return nil, fmt.Errorf("the level %q: %w", call.Args[0], ErrNotFound)
	}
	list := runList{Runs: []listedRun{}}
	for _, e := range board.Entries {
		list.Runs = append(list.Runs, listedRun{e.Place, e.Run, e.Player, e.Name, e.Ticks, e.Live})
	}
	return list, nil
}

// listedPlayer is a row of lsranking.
type listedPlayer struct {
	Place  int             `json:"place"`
	Player action.PlayerID `json:"player"`
	Name   string          `json:"name"`
	Points int             `json:"points"`
}

type playerList struct {
	Players []listedPlayer `json:"players"`
}

func (l playerList) Text() string {
	return command.Columns(l.Players, "Nobody is on any board", "PLACE\tPLAYER\tNAME\tPOINTS", func(p listedPlayer) string {
		return fmt.Sprintf("%d\t%d\t%s\t%d", p.Place, p.Player, p.Name, p.Points)
	})
}

func (s *Store) listRanking(ctx context.Context, call command.Call) (command.Result, error) {
	place, err := 1, error(nil)
	if len(call.Args) > 0 {
		place, err = strconv.Atoi(call.Args[0])
	}
	if err != nil || place < 1 {
		return nil, fmt.Errorf("%w: give the place to start from, such as 101", command.ErrUsage)
	}
	ranking, err := s.Ranking(ctx, place-1, action.MaxRows)
	if err != nil {
		return nil, err
	}
	if ranking.Total > 0 && place > ranking.Total {
		return command.Message{Message: fmt.Sprintf("The ranking ends at place %d", ranking.Total)}, nil
	}
	list := playerList{Players: []listedPlayer{}}
	for _, row := range ranking.Standings {
		list.Players = append(list.Players, listedPlayer{row.Place, row.Player, row.Name, row.Points})
	}
	return list, nil
}

type offerList struct {
	Offers []Offer `json:"offers"`
}

func (l offerList) Text() string {
	return command.Columns(l.Offers, "No level is waiting", "OFFER\tLEVEL\tNAME\tFROM\tTIME", func(o Offer) string {
		return fmt.Sprintf("%d\t%s\t%s\t%s\t%s", o.Number, o.Level, o.Name, o.Player, seconds(o.Ticks))
	})
}

func (s *Store) listOffers(ctx context.Context, _ command.Call) (command.Result, error) {
	offers, err := s.Offers(ctx)
	if err != nil {
		return nil, err
	}
	return offerList{append([]Offer{}, offers...)}, nil
}
