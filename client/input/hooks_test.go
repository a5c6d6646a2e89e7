package input_test

import (
	"slices"
	"strconv"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/input"
	"berm/game/script"
	"berm/ui/locale"
)

// hits asks about each hook, as a ride does in each frame, and returns the keys of those that fire.
func (d *fakeDevices) hits(seat int, keys ...string) (fired []string) {
	for _, key := range keys {
		if d.seats.HookHit(seat, script.Hook{Key: key}) {
			fired = append(fired, key)
		}
	}
	return fired
}

func TestScriptKeysWorkOnAnyLayout(t *testing.T) {
	type layout = map[ebiten.Key]string // where it differs from a US keyboard
	russian := layout{ebiten.KeyH: "р", ebiten.KeyA: "ф", ebiten.KeyComma: "б"}
	french := layout{ebiten.KeyDigit1: "&", ebiten.KeyQ: "a", ebiten.KeyA: "q", ebiten.KeyM: ",", ebiten.KeyComma: ";"}
	for _, test := range []struct {
		layout layout
		key    ebiten.Key
		want   []string
	}{
		{russian, ebiten.KeyH, []string{"h"}},
		{russian, ebiten.KeyA, []string{"a", "ф"}},
		{russian, ebiten.KeyComma, []string{","}},
		{french, ebiten.KeyDigit1, []string{"1"}},
		{french, ebiten.KeyQ, []string{"a"}},
		{french, ebiten.KeyA, []string{"q"}},
		{french, ebiten.KeyM, []string{","}},
		{french, ebiten.KeyComma, nil},
		{nil, ebiten.KeyEqual, []string{"+"}},
		{nil, ebiten.KeyNumpad1, []string{"1"}},
		{nil, ebiten.KeySpace, []string{"space"}},
		{nil, ebiten.KeyArrowUp, []string{"up"}},
	} {
		d := newFakeDevices(t)
		d.labels.Layout = func(key ebiten.Key) string { return test.layout[key] }
		d.hold(test.key)
		if got := d.hits(0, "h", "1", "a", "q", "ф", ",", "+", "space", "up", ""); !slices.Equal(got, test.want) {
			t.Errorf("with %v the key %v fires %q, want %q", test.layout, test.key, got, test.want)
		}
	}
}

func TestAGamepadHasAButtonAndAHintForEveryScriptKey(t *testing.T) {
	d := newFakeDevices(t)
	d.Pads = []input.Pad{{ID: 7}, {ID: 8}}
	d.tap(0, input.ButtonStart)
	d.tap(1, input.ButtonStart)
	d.seats.Bindings.Buttons[0][input.Turn] = input.ButtonX
	var keys []string
	for i := range script.MaxKeyHooks {
		keys = append(keys, strconv.Itoa(i))
	}

	fired := 0
	for button := range input.Button(len(d.Pads[0].Travel)) {
		if len(d.seats.Bindings.ButtonUses(locale.English(), 0, button)) > 0 {
			continue
		}
		d.Pads[0].Travel[button] = 1
		d.frame()
		got, other := d.hits(0, keys...), d.hits(1, keys...)
		if len(got) != 1 || len(other) > 0 {
			t.Fatalf("%v fires %q, and on the other seat %q", button, got, other)
		}
		if hint := d.seats.HookHints(0)[slices.Index(keys, got[0])]; hint.Key != button.Label(locale.English()) || hint.Meaning != "Key "+got[0] {
			t.Errorf("%v fires %q, whose hint is %v", button, got, hint)
		}
		fired++
	}
	if fired != len(keys) {
		t.Errorf("%d of %d keys have a button", fired, len(keys))
	}

	d.frame()
	d.hits(0, "h", "h")
	if hints := d.seats.HookHints(0); len(hints) != 1 || hints[0].Key != "B" {
		t.Errorf("on the next level, which hooks one key twice, the hints are %v", hints)
	}
}
