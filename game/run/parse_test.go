package run

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/script"
	wt "berm/game/worldtest"
)

const stored = `berm-run 1
level "a \"hill\"\n" ab00000000000000000000000000000000000000000000000000000000000000
simulation 1
seed 18446744073709551615
key "Brake 2" "Left Shift"
key "Drive" "↑"
take 7 0
take 7 3
320D 16D64L1 8 1B126RT 1C 2K1K16
`

func TestReadsAndWritesVersion1(t *testing.T) {
	want := &Run{
		Level: level.Ref{ID: "a \"hill\"\n", Version: level.Version{0xab}}, Simulation: 1, Seed: 1<<64 - 1,
		KeyNames: script.KeyNames{"Drive": "↑", "Brake 2": "Left Shift"}, Takes: []Take{{7, 0}, {7, 3}},
		Holds: Holds{
			{Input{Drive: Full}, 320}, {Input{Drive: 64, Pull: 1}, 16}, {Input{}, 8},
			{Input{Drive: -126, Pull: -Full, Turn: true}, 1}, {Input{Retry: true}, 1}, {Input{Hooks: 1<<15 | 1}, 2},
		},
	}
	for _, saved := range []string{stored, "\ufeff\r\n" + strings.ReplaceAll(stored, "\n", " \r\n\r\n")} {
		if diff := cmp.Diff(want, testkit.Must(Parse([]byte(saved)))); diff != "" || !IsText([]byte(saved)) {
			t.Errorf("%q: %s", saved, diff)
		}
	}
	if got := string(testkit.Must(want.Encode())); got != stored {
		t.Errorf("wrote %q", got)
	}
}

func TestReadsInputsOfVersion1(t *testing.T) {
	want := &Run{Simulation: 1, Holds: Holds{
		{Input{Drive: Full}, 320}, {Input{Drive: Full, Pull: Full}, 16}, {Input{}, 8}, {Input{Drive: -Full, Pull: -Full, Turn: true}, 1},
	}}
	for _, saved := range []string{"berm-inputs 1\n320D 16DL 8 1BRT\n", "\ufeffberm-inputs 1\r\n\r\n320D\t16LD\r\n8DBLR  1TRB"} {
		if diff := cmp.Diff(want, testkit.Must(Parse([]byte(saved)))); diff != "" {
			t.Errorf("%q: %s", saved, diff)
		}
	}
}

func TestErrorsQuoteTheFault(t *testing.T) {
	for _, fault := range []string{
		"D", "0D", "-5", "5X", "5D0", "5D128", "5T2", "5K", "5K17", "99999999999999999999D",
		"speed 9", "seed -1", "seed 1 2", `level "a" 12`, "level a", `key "Jump" "J"`, "take -1 0", "take 1",
	} {
		if _, err := Parse([]byte(header + "\n5D\n" + fault)); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("%q", fault)) {
			t.Errorf("%s: %v", fault, err)
		}
	}
	if _, err := Parse([]byte("berm-run 2\n5D")); err == nil || !strings.Contains(err.Error(), "berm-run 2") {
		t.Errorf("a later version: %v", err)
	}
}

func TestLimits(t *testing.T) {
	for name, text := range map[string]string{
		"ticks": fmt.Sprint(MaxTicks, " 1"),
		"holds": strings.Repeat("1 ", MaxHolds+1),
		"takes": strings.Repeat("take 0 0\n", MaxTakes+1),
		"bytes": strings.Repeat(" ", MaxBytes),
	} {
		if _, err := Parse([]byte(header + "\n" + text)); !errors.Is(err, ErrTooLarge) {
			t.Errorf("too many %s: %v", name, err)
		}
	}
	if _, err := (&Run{Holds: Holds{{Ticks: MaxTicks + 1}}}).Encode(); !errors.Is(err, ErrTooLarge) {
		t.Errorf("what cannot be read back is written: %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(stored))
	f.Add([]byte("berm-inputs 1\n32D 16DL 8 1BRT"))
	track := wt.Track(f, wt.Entity("flag", "Checkpoint", 0, 0.5)+wt.Entity("berry", "Strawberry", 1, 0.5)+
		wt.Script(`function say() Game.Message(Game.GetKeyByAction("Drive")) end Game.SetKeyHook("h", "say")`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse(data)
		if err != nil {
			return
		}
		if diff := cmp.Diff(r, testkit.Must(Parse(testkit.Must(r.Encode())))); diff != "" {
			t.Error(diff)
		}
		r.Level, r.Simulation, r.Holds = track.Ref, 1, r.Holds.First(400)
		if _, err := r.Verify(t.Context(), track); err != nil {
			t.Error(err)
		}
	})
}
