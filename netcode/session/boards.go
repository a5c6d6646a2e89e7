package session

import (
	"errors"
	"fmt"
	"slices"

	"berm/game/level"
	"berm/game/plain"
	"berm/game/profile"
	"berm/game/run"
	"berm/netcode/protocol/action"
)

// RefusedError is why a server has not answered a question about its boards.
type RefusedError struct{ Ruling action.Ruling }

func (e RefusedError) Error() string {
	return fmt.Sprintf("the server has refused, with ruling %d", e.Ruling)
}

// HasBoards reports whether the session is connected to a server that speaks of boards, which X-Moto's does not.
func (s *Session) HasBoards() bool { return s.Can(action.KindSubmit) }

// Submit sends a seated profile's finished run, which must not change afterwards. Any number may be submitted at once: they go
// one at a time, in order. A refusal is a verdict, not an error. The server enters the finishes of races by itself.
func (s *Session) Submit(player profile.ID, r *run.Run) *Pending[*action.Verdict] {
	return s.upload(player, nil, r)
}

// OfferLevel is like [Session.Submit] for a level's file and a run that finishes it.
func (s *Session) OfferLevel(player profile.ID, file []byte, r *run.Run) *Pending[*action.Verdict] {
	return s.upload(player, append([]byte{}, file...), r)
}

// upload submits a run, as the proof of a level's file unless that is nil.
func (s *Session) upload(player profile.ID, file []byte, r *run.Run) *Pending[*action.Verdict] {
	return enqueue(s, &s.uploads, func(c *connection) (*action.Verdict, error) {
		text, err := r.Encode()
		switch {
		case errors.Is(err, run.ErrTooLarge), len(text) > action.MaxRunBytes:
			return &action.Verdict{Ruling: action.RunTooLong, Profile: player, Level: r.Level}, nil
		case err != nil:
			return nil, err
		case len(file) > action.MaxOfferBytes:
			return &action.Verdict{Ruling: action.OfferTooLarge, Profile: player, Level: r.Level}, nil
		case file != nil:
			return ask[*action.Verdict](c, &action.Offer{Profile: player, FileSize: len(file)}, slices.Concat(file, text))
		}
		return ask[*action.Verdict](c, &action.Submit{Profile: player}, text)
	})
}

// Board asks for count entries of a level's board after the first skip, and for a profile's own place.
func (s *Session) Board(ref level.Ref, player profile.ID, skip, count int) *Pending[*action.Board] {
	return enqueue(s, &s.queries, func(c *connection) (*action.Board, error) {
		return ask[*action.Board](c, &action.BoardQuery{Level: ref, Profile: player, Skip: skip, Count: min(count, action.MaxRows)}, nil)
	})
}

// Ranking is like [Session.Board] for the ranking over all levels.
func (s *Session) Ranking(player profile.ID, skip, count int) *Pending[*action.Ranking] {
	return enqueue(s, &s.queries, func(c *connection) (*action.Ranking, error) {
		return ask[*action.Ranking](c, &action.RankingQuery{Profile: player, Skip: skip, Count: min(count, action.MaxRows)}, nil)
	})
}

// EntryRun fetches the run of an entry. It is a stranger's, so ride it under a deadline.
func (s *Session) EntryRun(id action.RunID) *Pending[*run.Run] {
	return enqueue(s, &s.queries, func(c *connection) (*run.Run, error) {
		file, err := ask[*runFile](c, &action.RunQuery{Run: id}, nil)
		if err != nil {
			return nil, err
		}
		return run.Parse(file.text)
	})
}

// maxServerLevels bounds what a server can make a session list.
const maxServerLevels = 10_000

// ServerLevels asks for all of the server's own levels, and its level of the week.
func (s *Session) ServerLevels() *Pending[*action.Levels] {
	return enqueue(s, &s.queries, func(c *connection) (*action.Levels, error) {
		all := &action.Levels{}
		for {
			page, err := ask[*action.Levels](c, &action.LevelsQuery{Skip: len(all.Levels)}, nil)
			if err != nil {
				return nil, err
			}
			all.Total, all.Week, all.Levels = page.Total, page.Week, append(all.Levels, page.Levels...)
			if len(page.Levels) < action.MaxRows || len(all.Levels) >= min(all.Total, maxServerLevels) {
				return all, nil
			}
		}
	})
}

// FetchServerLevel is like [Session.Fetch] for one of [Session.ServerLevels]. It does not work in race mode.
func (s *Session) FetchServerLevel(ref level.Ref) *Download {
	ctx, d := s.startDownload()
	go func() {
		defer d.Cancel()
		file, err := d.fetch(ctx, s, action.Server, ref)
		d.report(Progress{Got: len(file), Size: len(file), Done: true, File: file, Err: err})
	}()
	return d
}

// cleanAnswer makes an answer's texts safe to show.
func cleanAnswer(answer action.Numbered) {
	switch a := answer.(type) {
	case *action.Verdict:
		a.Level = action.CleanLevel(a.Level)
		cleanNames(&a.Best.Name, &a.Above.Name)
	case *action.Board:
		a.Level = action.CleanLevel(a.Level)
		cleanNames(&a.Above.Name, &a.Own.Name, &a.Below.Name)
		for i := range a.Entries {
			cleanNames(&a.Entries[i].Name)
		}
	case *action.Ranking:
		cleanNames(&a.Own.Name)
		for i := range a.Standings {
			cleanNames(&a.Standings[i].Name)
		}
	case *action.Levels:
		cleanServerLevel(&a.Week)
		for i := range a.Levels {
			cleanServerLevel(&a.Levels[i])
		}
	}
}

func cleanNames(names ...*string) {
	for _, name := range names {
		*name = action.CleanName(*name)
	}
}

func cleanServerLevel(l *action.ServerLevel) {
	l.Level, l.Name, l.Author = action.CleanLevel(l.Level), plain.Label(l.Name, action.MaxTitle), plain.Label(l.Author, action.MaxTitle)
	cleanNames(&l.Record.Name)
}
