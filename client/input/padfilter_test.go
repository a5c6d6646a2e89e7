package input_test

import (
	"testing"
	"time"

	"berm/client/input"
	"berm/ui/widget"
)

// lonePad is one device in front of a menu.
type lonePad struct {
	snapshot input.Snapshot
	devices  input.Devices
	now      time.Duration
}

type travels map[input.Button]float64

// hold keeps the device in a position for a time, and returns all that the menu was told.
func (p *lonePad) hold(position travels, focused bool, d time.Duration) (keys widget.Keys) {
	p.snapshot = input.Snapshot{Focused: focused, Pads: []input.Pad{{}}}
	for button, travel := range position {
		p.snapshot.Pads[0].Travel[button] = travel
	}
	menu := input.NewMenu(&p.devices, &input.Labels{}, nil)
	for end := p.now + d; p.now < end; p.now += 10 * time.Millisecond {
		p.devices.Update(p.now, &p.snapshot)
		keys |= menu.AddKeys(widget.Input{}, true).Keys
	}
	return keys
}

func TestAPadCountsOnlyForWhatAPlayerDoes(t *testing.T) {
	const brief, long = 100 * time.Millisecond, 2 * time.Second
	const up, left, a = input.StickUp, input.StickLeft, input.ButtonA
	type step struct {
		position   travels
		background bool
		time       time.Duration
		want       widget.Keys
	}
	for name, steps := range map[string][]step{
		"axes that rest at an end":      {{position: travels{up: 1, left: 1}, time: long}},
		"an axis that is reported late": {{time: brief}, {position: travels{up: 1}, time: long}},
		"a button that is always down":  {{position: travels{a: 1, up: 1}, time: long}},
		"a stick, after a button": {
			{time: brief}, {position: travels{up: 1}, time: brief}, {time: brief},
			{position: travels{a: 1}, time: brief, want: widget.Confirm}, {position: travels{up: 1}, time: brief, want: widget.Up},
		},
		"a trigger that is pulled slowly": {
			{time: brief}, {position: travels{input.ButtonRT: 0.3}, time: brief},
			{position: travels{input.ButtonRT: 1}, time: brief, want: widget.Details},
		},
		"a wheel with a pedal": {
			{position: travels{up: 1}, time: brief}, {position: travels{up: 1, a: 1}, time: long, want: widget.Confirm},
			{time: brief}, {position: travels{input.StickDown: 1}, time: long, want: widget.Down}, {time: brief},
			{position: travels{up: 1}, time: long}, {position: travels{up: 1, left: 1}, time: brief, want: widget.Left},
		},
		"a stick that was held at first": {
			{position: travels{up: 1}, time: brief}, {position: travels{up: 1, a: 1}, time: brief, want: widget.Confirm},
			{time: long}, {position: travels{up: 1}, time: brief, want: widget.Up},
		},
		"another window in front": {
			{time: brief}, {position: travels{a: 1}, time: brief, want: widget.Confirm}, {time: brief},
			{position: travels{a: 1, up: 1}, background: true, time: long}, {position: travels{a: 1}, time: brief},
			{time: brief}, {position: travels{a: 1}, time: brief, want: widget.Confirm},
		},
	} {
		var pad lonePad
		for i, step := range steps {
			if got := pad.hold(step.position, !step.background, step.time); got != step.want {
				t.Errorf("%s, step %d: the menu got %b, want %b", name, i+1, got, step.want)
			}
			if len(pad.devices.Pads) != 1 {
				t.Errorf("%s, step %d: the device is taken for unplugged", name, i+1)
			}
		}
	}
}

func TestTheNextDeviceWithAnIDStartsUnused(t *testing.T) {
	var pad lonePad
	pad.hold(nil, true, time.Second)
	pad.hold(travels{input.ButtonA: 1}, true, time.Second)
	pad.devices.Update(pad.now, &input.Snapshot{Focused: true})
	if keys := pad.hold(travels{input.StickUp: 1}, true, time.Second); keys != 0 || pad.devices.PadTouched() {
		t.Errorf("the menu got %b", keys)
	}
}
