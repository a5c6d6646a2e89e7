package compact_test

import (
	"bytes"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"berm/game/level"
	"berm/game/run"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/action/actiontest"
	"berm/netcode/protocol/compact"
)

func TestRaceActionsComeBackTheSame(t *testing.T) {
	for seed := range 200 {
		for _, a := range rapid.Custom(actiontest.Race).Example(seed) {
			sent := action.Packet{From: action.Rider{Client: action.Server, Seat: 3}, Action: a}
			data, err := compact.Append(nil, sent)
			if err != nil {
				t.Fatalf("%#v: %v", a, err)
			}
			if got, err := new(compact.Decoder).Read(bytes.NewReader(data)); err != nil || !reflect.DeepEqual(got, sent) {
				t.Fatalf("sent %#v, got %#v, %v", a, got.Action, err)
			}
		}
	}
}

func TestTheLargestRaceActionsFit(t *testing.T) {
	id, most := strings.Repeat("x", action.MaxLevelID), math.MaxInt32
	seat := action.Seat{Name: strings.Repeat("🏁", action.MaxName)}
	mark := action.Mark{Received: action.MaxTick, Tick: action.MaxTick, Edits: most}
	holds := slices.Repeat(run.Holds{{Input: run.Input{Drive: -127, Turn: true, Hooks: 1}, Ticks: action.MaxHoldTicks}}, action.MaxHolds)
	for _, a := range []action.Action{
		&action.RaceEnter{Seats: slices.Repeat([]action.Seat{seat}, action.MaxSeats)},
		&action.RaceLevels{Keys: make([]uint32, action.MaxKnownLevels)},
		&action.RaceState{
			Plan:       action.RacePlan{Levels: slices.Repeat([]string{id}, action.MaxRounds)},
			Level:      level.Ref{ID: id, Version: level.Version{1}},
			Candidates: slices.Repeat([]action.Candidate{{Level: id}}, action.MaxCandidates),
			Entrants: slices.Repeat([]action.Entrant{
				{
					Rider: action.Rider{Client: action.ID(most)}, Seat: seat,
					Place: action.MaxEntrants, Ticks: most, Points: most, Gained: most,
				},
			}, action.MaxEntrants),
		},
		&action.RaceInput{Stamp: most, Seats: slices.Repeat([]action.SeatInput{{From: action.MaxTick, Holds: holds}}, action.MaxSeats)},
		&action.RaceProgress{Stamp: most, Heard: most, Seats: slices.Repeat([]action.Mark{mark}, action.MaxSeats)},
		&action.RaceCorrection{
			Mark: mark, State: make([]byte, action.MaxRiderData),
			Edits: slices.Repeat([]action.Edit{{Tick: action.MaxTick, Value: action.MaxTick}}, action.MaxEdits),
		},
	} {
		data, err := compact.Append(nil, action.FromServer(a))
		lossy := a.Kind() == action.KindRaceInput || a.Kind() == action.KindRaceProgress
		if err != nil || lossy && len(data) > link.MaxDatagram-compact.SealOverhead {
			t.Errorf("%T: %d bytes, %v", a, len(data), err)
		}
	}
}

func TestAnInputIsLaidOutAsSpecifiedAndHeldToItsRanges(t *testing.T) {
	const packet = "\x48\x00\x12\x00\x00\x00" + "\x00\x00" + "\x04\x03\x02\x01" + "\xd0\x0f" + "\x02" + "\x90\x03" + "\x02" +
		"\x7f\x81\xc5\x02\x00" + "\x00"
	want := &action.RaceInput{Round: 0x01020304, Stamp: 1000, Seats: []action.SeatInput{
		{From: 200, Holds: run.Holds{{Input: run.Input{Drive: 127, Pull: -127, Turn: true, Hooks: 2}, Ticks: 5}}},
	}}
	if got, err := new(compact.Decoder).Read(strings.NewReader(packet)); err != nil || !reflect.DeepEqual(got.Action, want) {
		t.Errorf("got %#v, %v", got.Action, err)
	}
	for name, change := range map[string][2]string{
		"more than full brake": {"\x7f\x81", "\x80\x81"},
		"more than full lean":  {"\x7f\x81", "\x7f\x80"},
		"a hold of no ticks":   {"\xc5", "\xc0"},
		"keys that are none":   {"\xc5\x02", "\xc5\x00"},
		"a negative tick":      {"\x90\x03", "\x91\x03"},
		"five seats":           {"\x0f\x02", "\x0f\x0a"},
	} {
		bad := strings.Replace(packet, change[0], change[1], 1)
		if _, err := new(compact.Decoder).Read(strings.NewReader(bad)); !errors.Is(err, action.ErrContent) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
