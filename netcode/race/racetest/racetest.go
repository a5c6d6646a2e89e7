// Package racetest has levels and riders for the tests of races.
package racetest

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"berm/assets/campaign"
	"berm/assets/levels"
	"berm/game/level"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/race"
	"berm/netcode/race/racer"
)

// Strip returns the file of a flat level that full throttle finishes in about
// four seconds, with two strawberries on the way. Extra is more of its XML.
func Strip(id, extra string) []byte {
	return fmt.Appendf(nil, `<level id=%q><info><name>Strip</name></info><limits left="-40" right="60" top="20" bottom="0"/>
		<entity id="start" typeid="PlayerStart"><position x="0" y="0.1"/></entity>
		<entity id="first" typeid="Strawberry"><position x="4" y="0.6"/><size r="0.5"/></entity>
		<entity id="second" typeid="Strawberry"><position x="8" y="0.6"/><size r="0.5"/></entity>
		<entity id="flower" typeid="EndOfLevel"><position x="16" y="0.6"/><size r="0.5"/></entity>
		<entity id="wrecker" typeid="Wrecker"><position x="-5" y="0.6"/><size r="0.5"/></entity>
		%s</level>`, id, extra)
}

// Long returns a [Strip] whose flower is far enough away to crash and respawn before it.
func Long(id, extra string) []byte {
	return bytes.Replace(Strip(id, extra), []byte(`x="16"`), []byte(`x="55"`), 1)
}

// Levels is a [race.Levels] of files in memory, by id. X-Moto is taken to have
// those whose id starts with "stock".
type Levels map[string][]byte

// Strips returns a [Strip] for each id.
func Strips(ids ...string) Levels {
	all := Levels{}
	for _, id := range ids {
		all[id] = Strip(id, "")
	}
	return all
}

// Campaign returns one level of Berm's campaign.
func Campaign(t testing.TB, id string) Levels {
	t.Helper()
	file, err := fs.ReadFile(levels.FS(), id+".lvl")
	if err != nil {
		t.Fatal(err)
	}
	return Levels{id: file}
}

// List implements [race.Levels].
func (l Levels) List() (all []race.Listing) {
	for _, id := range slices.Sorted(maps.Keys(l)) {
		all = append(all, race.Listing{ID: id, Stock: strings.HasPrefix(id, "stock")})
	}
	return all
}

// Load implements [race.Levels]. It has one copy of each id.
func (l Levels) Load(ref level.Ref) (*world.Track, []byte, error) {
	file, ok := l[ref.ID]
	if !ok {
		return nil, nil, fs.ErrNotExist
	}
	track, err := l.Keep(ref, file)
	return track, file, err
}

// Keep implements [race.Levels], and stores nothing.
func (Levels) Keep(_ level.Ref, file []byte) (*world.Track, error) {
	parsed, err := level.Parse(file)
	if err != nil {
		return nil, err
	}
	return world.NewTrack(parsed)
}

// Pilot gives a rider's input for a tick of a round.
type Pilot func(tick int) run.Input

// After returns a pilot that opens the throttle so many ticks after its bike has
// settled. Before that, a later start may well be the quicker.
func After(wait int) Pilot {
	const settled = 100
	return func(tick int) run.Input {
		if tick < settled+wait {
			return run.Input{}
		}
		return run.Input{Drive: run.Full}
	}
}

// Idle touches nothing.
func Idle(int) run.Input { return run.Input{} }

// Dawdler holds the brake, so that it is not idle and gets nowhere.
func Dawdler(int) run.Input { return run.Input{Drive: -run.Full} }

// Reckless turns round, and rides into the wrecker of a [Strip].
func Reckless(tick int) run.Input { return run.Input{Drive: run.Full, Turn: tick == 10} }

// Recorded returns a pilot that repeats the recorded run of a campaign level, and its time in ticks.
func Recorded(t testing.TB, id string) (Pilot, int) {
	t.Helper()
	recorded, err := campaign.Run(id)
	if err != nil {
		t.Fatal(err)
	}
	return Follow(recorded.Holds), recorded.Ticks()
}

// Follow returns a pilot that repeats a run. It finishes only if it is asked for every tick.
func Follow(recorded run.Holds) Pilot {
	inputs := slices.Collect(recorded.Inputs())
	return func(tick int) run.Input { return inputs[min(tick, len(inputs)-1)] }
}

// Inputs asks each seat's pilot what to do in the frame after a view.
func Inputs(v *racer.View, pilots []Pilot) []run.Input {
	inputs := make([]run.Input, len(pilots))
	for seat := range min(len(pilots), len(v.Seats)) {
		inputs[seat] = pilots[seat](world.Ticks(v.Seats[seat].Time))
	}
	return inputs
}

// Verify does what the game and `berm verify` do with a ride: it makes the file of its replay, and rides the run in that.
func Verify(t testing.TB, ride racer.Ride) run.Outcome {
	t.Helper()
	recorded, err := ride.Replay(t.Context(), "racer")
	if err == nil {
		recorded, err = replay.Parse(recorded.Encode())
	}
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := recorded.Run.Verify(t.Context(), ride.Track)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}
