//go:build e2e && soak && linux

package soak_test

import (
	"context"
	"math/rand/v2"

	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/run"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
	"berm/netcode/session"
)

// boardLevel is a [racetest.Strip] in the server's own folder.
const boardLevel = "strip"

// stripRun returns the file of a strip, and a run that finishes it.
func stripRun(id string) ([]byte, *run.Run) {
	file := racetest.Strip(id, "")
	r := run.New(testkit.Must(racetest.Levels{}.Keep(level.Ref{}, file)), 0, nil)
	r.Holds = run.Holds{{Ticks: 100 + rand.N(500)}, {Input: run.Input{Drive: run.Full}, Ticks: 900}}
	return file, r
}

// useBoards is a new player who submits a run, looks at everything, and may offer a level. Leaving may interrupt any of it.
func (c *crowd) useBoards(ctx context.Context) {
	seat, faults := racetest.Seat(newName()), &faults{}
	s := session.Start(faults.wrap(c.dial), session.Options{Seats: []action.Seat{seat}, Key: identity.New()})
	defer c.leave(s, faults)
	if _, err := s.Await(ctx, func(s session.Status) bool { return s.State == session.Connected }); err != nil {
		return
	}
	_, r := stripRun(boardLevel)
	if v, err := s.Submit(seat.Profile, r).Wait(ctx); err == nil && v.Ruling == action.RunEntered {
		c.count("runs entered", 1)
	}
	if board, err := s.Board(r.Level, seat.Profile, 0, action.MaxRows).Wait(ctx); err == nil && len(board.Entries) > 0 {
		if _, err := s.EntryRun(board.Entries[0].Run).Wait(ctx); err == nil {
			c.count("ghosts fetched", 1)
		}
	}
	_, _ = s.Ranking(seat.Profile, 0, action.MaxRows).Wait(ctx)
	if own, err := s.ServerLevels().Wait(ctx); err == nil && len(own.Levels) > 0 {
		s.FetchServerLevel(own.Levels[rand.N(len(own.Levels))].Level)
	}
	switch rand.N(4) {
	case 0:
		file, proof := stripRun("by_" + seat.Name)
		_, _ = s.OfferLevel(seat.Profile, file, proof).Wait(ctx)
	case 1:
		s.Send(&action.Part{Data: make([]byte, action.MaxPart)}) // an upload that is never finished
	}
	<-ctx.Done()
}
