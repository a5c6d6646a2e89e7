package actiontest

import (
	"math"

	"pgregory.net/rapid"

	"berm/game/level"
	"berm/game/profile"
	"berm/game/run"
	"berm/netcode/protocol/action"
)

// Race draws one valid action of each of the kinds that only races between Berm programs use.
func Race(t *rapid.T) []action.Action {
	upTo := func(most int) int { return rapid.IntRange(0, most).Draw(t, "number") }
	flag := func() bool { return rapid.Bool().Draw(t, "flag") }
	levelID := func() string { return rapid.StringN(0, -1, action.MaxLevelID).Draw(t, "level") }
	word := func() uint32 { return rapid.Uint32().Draw(t, "word") }
	axis := func() int8 { return int8(upTo(2*math.MaxInt8) - math.MaxInt8) }
	seat := func() action.Seat {
		return action.Seat{
			Profile: rapid.Make[profile.ID]().Draw(t, "profile"), Name: rapid.StringN(0, action.MaxName, -1).Draw(t, "name"),
			Livery: rapid.Uint8Range(0, action.Liveries-1).Draw(t, "livery"),
		}
	}
	mark := func() action.Mark {
		return action.Mark{Received: upTo(action.MaxTick), Tick: upTo(action.MaxTick), Edits: upTo(action.MaxTick), Checksum: word()}
	}
	hold := func() run.Hold {
		in := run.Input{Drive: axis(), Pull: axis(), Turn: flag(), Retry: flag(), Hooks: rapid.Uint16().Draw(t, "hooks")}
		return run.Hold{Input: in, Ticks: 1 + upTo(action.MaxHoldTicks-1)}
	}
	ref := level.Ref{ID: levelID(), Version: rapid.Make[level.Version]().Draw(t, "version")}
	plan := action.RacePlan{
		Levels: some(t, levelID), Rounds: upTo(action.MaxRounds), Rules: action.Rules(upTo(1)), Vote: flag(),
		Mode: action.GameMode(upTo(int(action.Knockout))), Minutes: upTo(action.MaxMinutes), OneLife: flag(),
		Bots: upTo(action.MaxBots), Strength: action.Strength(upTo(int(action.Hard))),
	}
	return []action.Action{
		&action.RaceEnter{Seats: some(t, seat), Round: word()}, &action.RaceLevels{Keys: some(t, word)},
		&action.RaceReady{Ready: flag()}, &action.RaceVote{Seat: uint8(upTo(action.MaxSeats - 1)), Level: levelID()},
		&plan, &action.RaceStart{}, &action.RaceLoaded{Round: word()},
		&action.RaceMode{Racing: flag()}, &action.RacePause{Paused: flag()},
		&action.RaceState{
			Phase: action.Phase(upTo(int(action.Standings))), Plan: plan, Host: id(t), Number: upTo(action.MaxRounds),
			Round: word(), Level: ref, Layout: word(), Clock: upTo(1e6) - 3000, Left: upTo(1e6), OneLife: flag(), Pausable: flag(),
			Candidates: some(t, func() action.Candidate { return action.Candidate{Level: levelID(), Votes: upTo(action.MaxEntrants)} }),
			Entrants: some(t, func() action.Entrant {
				return action.Entrant{
					Rider: Rider(t), Seat: seat(), Ready: flag(), Away: flag(), Fate: action.Fate(upTo(int(action.Retired))),
					Place: upTo(action.MaxEntrants), Ticks: upTo(1e9), Points: upTo(1e4), Gained: upTo(1e4) - 1000,
					Rank: upTo(action.MaxEntrants), Bot: flag(), Start: upTo(action.MaxTick), Crashes: upTo(100),
					Out: flag(), OutIn: upTo(action.MaxRounds), Danger: flag(), Vote: upTo(action.MaxCandidates),
				}
			}),
		},
		&action.RaceInput{Round: word(), Stamp: upTo(1e9), Seats: some(t, func() action.SeatInput {
			return action.SeatInput{From: upTo(action.MaxTick), Holds: some(t, hold), Lost: flag()}
		})},
		&action.RaceProgress{Round: word(), Stamp: upTo(1e9), Heard: upTo(1e6) - 3000, Seats: some(t, mark)},
		&action.RaceCorrection{
			Round: word(), Mark: mark(), Over: flag(), First: upTo(1e6), State: rapid.SliceOfN(rapid.Byte(), 1, 200).Draw(t, "state"),
			Edits: some(t, func() action.Edit {
				return action.Edit{Kind: action.EditKind(upTo(int(action.Crash))), Tick: upTo(action.MaxTick), Value: upTo(action.MaxTick)}
			}),
		},
	}
}

// some draws up to four items, which every list of a race has room for.
func some[T any](t *rapid.T, item func() T) (items []T) {
	for range rapid.IntRange(0, action.MaxSeats).Draw(t, "count") {
		items = append(items, item())
	}
	return items
}
