package input_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/input"
	"berm/config"
	"berm/game/bike"
	"berm/ui/locale"
)

// fakeDevices is a keyboard and some gamepads that a test works by hand.
type fakeDevices struct {
	input.Snapshot
	devices input.Devices
	labels  input.Labels
	seats   *input.Seats
}

func newFakeDevices(t *testing.T) *fakeDevices {
	t.Helper()
	settings := config.Game{}.Defaults()
	bindings, err := input.ParseBindings(&settings)
	if err != nil {
		t.Fatal(err)
	}
	d := &fakeDevices{Snapshot: input.Snapshot{Focused: true}}
	d.seats = input.NewSeats(&d.devices, &d.labels)
	d.seats.Bindings = bindings
	return d
}

func (d *fakeDevices) frame() {
	d.devices.Update(0, &d.Snapshot)
	d.Pressed = input.KeySet{}
	if !d.seats.FollowPads() {
		d.seats.JoinAndLeave()
	}
}

func (d *fakeDevices) hold(key ebiten.Key) {
	d.Held[key], d.Pressed[key] = true, true
	d.frame()
}

func (d *fakeDevices) tap(pad int, button input.Button) {
	d.frame() // a button that is down as its pad is plugged in is taken for stuck
	d.Pads[pad].Travel[button] = 1
	d.frame()
	d.Pads[pad].Travel[button] = 0
	d.frame()
}

func (d *fakeDevices) want(t *testing.T, devices ...input.Device) {
	t.Helper()
	for i, want := range devices {
		if got := d.seats.Device(i); got != want {
			t.Fatalf("seat %d has device %d, want %d", i+1, got, want)
		}
	}
}

func TestGamepadsTakeLoseAndReclaimSeats(t *testing.T) {
	d := newFakeDevices(t)
	d.Pads = []input.Pad{{ID: 7}, {ID: 8}}
	d.tap(0, input.ButtonRT)
	d.want(t, input.Nobody, input.Nobody)

	d.hold(ebiten.KeySpace)
	d.tap(0, input.ButtonStart)
	d.tap(1, input.ButtonStart)
	d.want(t, input.Keyboard, input.Gamepad, input.Gamepad, input.Nobody)

	d.Pads = d.Pads[1:]
	d.tap(0, input.ButtonA)
	d.want(t, input.Keyboard, input.Unplugged, input.Gamepad, input.Nobody)

	d.Pads = append(d.Pads, input.Pad{ID: 9})
	d.tap(1, input.StickLeft)
	d.want(t, input.Keyboard, input.Unplugged)
	d.tap(1, input.ButtonB)
	d.want(t, input.Keyboard, input.Gamepad, input.Gamepad, input.Nobody)

	d.Pads[1].Travel[input.ButtonRT], d.Pads[1].Travel[input.StickRight] = 0.55, 0.35
	d.Pads[0].Travel[input.StickLeft] = 0.1
	d.frame()
	got, other := d.seats.Controls(1), d.seats.Controls(2)
	if got != (bike.Controls{Drive: 0.5, Pull: -0.25}) || other != (bike.Controls{}) {
		t.Errorf("analogue controls %+v, and at rest %+v", got, other)
	}
}

func TestLaterPedalWinsAndLosingFocusReleasesKeys(t *testing.T) {
	d := newFakeDevices(t)
	var drives []float32
	for _, change := range []func(){
		func() { d.hold(ebiten.KeyArrowUp) },
		func() { d.hold(ebiten.KeyArrowDown) },
		func() { d.Held[ebiten.KeyArrowDown] = false; d.frame() },
		func() { d.Focused = false; d.frame() },
		func() { d.Focused = true; d.frame() },
		func() { d.hold(ebiten.KeyArrowUp) },
	} {
		change()
		drives = append(drives, d.seats.Controls(0).Drive)
	}
	if want := []float32{1, -1, 1, 0, 0, 1}; !slices.Equal(drives, want) {
		t.Errorf("drives %v, want %v", drives, want)
	}
}

func TestBindingsReportConflictsAndBadNames(t *testing.T) {
	settings := config.Game{}.Defaults()
	settings.Seat2.Keys.Brake, settings.Seat2.Pad.Turn = "enter", "y"
	b, err := input.ParseBindings(&settings)
	if err != nil {
		t.Fatal(err)
	}
	if uses := b.KeyUses(locale.English(), b.Commands[input.Retry]); !slices.Equal(uses, []string{"Brake (seat 2)", "Retry"}) {
		t.Errorf("Enter is used for %q", uses)
	}
	if uses := b.ButtonUses(locale.English(), 1, input.ButtonY); !slices.Equal(uses, []string{"Turn round", "Retry"}) {
		t.Errorf("Y is used for %q", uses)
	}
	settings.Seat4.Keys.LeanLeft = "Any"
	if _, err := input.ParseBindings(&settings); err == nil || !strings.Contains(err.Error(), "seat4.keys.lean_left") {
		t.Errorf("error %v", err)
	}
}
