// Package predict rides a racer's own bike at once, ahead of the server, and
// corrects it when the server's state differs.
//
// A world is the same everywhere, given the same inputs. So a [Bike] keeps two:
// the one that is shown, and one that follows behind with only what the server
// has confirmed. A checksum shows that the second is the server's; if it is
// not, the server sends the whole state. The first is corrected from the second.
package predict

import (
	"cmp"
	"math"
	"slices"
	"time"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/run"
	"berm/game/script"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

// maxSteps is how many ticks a world catches up on in one drawn frame.
const maxSteps = 100

// Bike is one seat's bike for one round.
type Bike struct {
	Stats Stats

	round     uint32
	record    record
	shown     *race.Ride
	checksums []uint32  // the checksum that was predicted after each number of ticks
	pressed   run.Input // in frames that rode no tick

	confirmed    *race.Ride
	mark         action.Mark // the newest that the record is complete for
	checked      bool        // confirmed has been compared with mark
	lost         bool        // and was not the same
	mispredicted bool        // shown has ridden inputs that the server did not
	ended        bool        // the server has no more to say
	scratch      race.Ride

	// For drawing.
	preview  *world.World // the level as its script sets it up, until shown has passed that; or nil
	clock    time.Duration
	before   world.Scene // a tick before shown
	lastPose bike.Pose   // likewise
	events   []event.Event
	error    easing
	putBack  bool
}

// New returns a bike at the start of a round. It fails only if the level's script does.
func New(track *world.Track, round uint32) (*Bike, error) {
	shown, err := race.New(track, round)
	if err != nil {
		return nil, err
	}
	confirmed, err := race.New(track, round)
	if err != nil {
		return nil, err
	}
	b := &Bike{round: round, shown: shown, confirmed: confirmed, checksums: []uint32{shown.Checksum()}, checked: true}
	b.preview = race.NewRun(track, round).Preview(track)
	b.remember()
	return b, nil
}

// SetRules is to be called before the first tick.
func (b *Bike) SetRules(rules race.Rules) {
	b.shown.SetRules(rules)
	b.confirmed.SetRules(rules)
}

// Advance rides up to a time on the round's clock, with an input for the new
// ticks. Call it once for each drawn frame.
func (b *Bike) Advance(clock time.Duration, in run.Input) {
	b.error.fade(clock - b.clock)
	b.clock, b.events, b.putBack = clock, b.events[:0], false
	if !b.ended {
		b.reconcile()
	}
	b.pressed.Turn = (b.pressed.Turn || in.Turn) && clock > 0
	b.pressed.Retry = (b.pressed.Retry || in.Retry) && clock > 0
	b.pressed.Hooks |= in.Hooks // a key that a message asks for during the countdown acts at the go
	last := min(world.Ticks(clock+world.TickTime-1), b.shown.Tick+maxSteps, action.MaxTick)
	for b.shown.Tick < last {
		if b.shown.Tick == len(b.record.inputs) {
			b.record.inputs = append(b.record.inputs, b.takePresses(in))
		}
		if b.shown.Tick == last-1 {
			b.remember()
		}
		b.predict(b.shown)
		if b.wasPutBack() {
			b.remember()
			b.error, b.putBack = easing{}, true
		}
		b.events = append(b.events, b.shown.Scene.Events...)
	}
	if b.shown.Tick > run.PreviewTicks {
		b.preview = nil
	}
}

// wasPutBack reports whether the last tick began with a respawn or a restart.
func (b *Bike) wasPutBack() bool {
	return b.shown.Began > 0 && b.shown.TryTick() == 1 ||
		slices.ContainsFunc(b.shown.Scene.Events, func(e event.Event) bool { return e.Kind == event.Return })
}

// PutBack reports whether the bike has respawned or restarted during the last Advance.
func (b *Bike) PutBack() bool { return b.putBack }

// takePresses returns the input of the next tick. The press of a key that only the preview listens for yet waits.
func (b *Bike) takePresses(in run.Input) run.Input {
	hooked := uint16(1<<len(b.shown.KeyHooks()) - 1)
	in = run.Input{Drive: in.Drive, Pull: in.Pull, Turn: b.pressed.Turn, Retry: b.pressed.Retry, Hooks: b.pressed.Hooks & hooked}
	b.pressed = run.Input{Hooks: b.pressed.Hooks &^ hooked}
	return in
}

// predict rides one unconfirmed tick, and notes the outcome to check it later.
func (b *Bike) predict(r *race.Ride) {
	b.record.step(r)
	b.checksums = append(b.checksums[:r.Tick], r.Checksum())
}

func (b *Bike) remember() {
	b.shown.Scene.CopyTo(&b.before)
	b.lastPose = b.shown.Rider().Pose()
}

// Retire makes the rider fall, because the server has put it out.
func (b *Bike) Retire() {
	if !b.ended {
		b.ended = true
		b.shown.SetRules(race.Rules{})
		b.shown.Queue(event.Event{Kind: event.Die})
	}
}

// Input returns what to tell the server.
func (b *Bike) Input() action.SeatInput {
	return action.SeatInput{From: b.record.received, Holds: b.record.unsent(), Lost: b.lost}
}

// Rider returns the rider as predicted.
func (b *Bike) Rider() *world.Rider { return b.shown.Rider() }

// Alert returns in how many seconds the server will put the rider out for standing still, or 0 if that is not near.
func (b *Bike) Alert() int { return b.shown.Alert() }

// KeyHooks returns the keys that the level's script listens for, as [run.Input] numbers them.
func (b *Bike) KeyHooks() []script.Hook { return cmp.Or(b.preview, b.shown.World).KeyHooks() }

// Scenes returns the level as predicted, and as it was a tick earlier.
func (b *Bike) Scenes() (before, now *world.Scene) {
	if b.preview != nil {
		return &b.preview.Scene, &b.preview.Scene
	}
	return &b.before, &b.shown.Scene
}

// Clock returns the try's time in ticks, which stands at 0 until the go.
func (b *Bike) Clock() int { return b.shown.Scene.Clock }

// Began returns the tick at which the current try did.
func (b *Bike) Began() int { return b.shown.Began }

// WillRespawn reports whether the rider is down, and about to be put back.
func (b *Bike) WillRespawn() bool { return b.shown.Rider().Dead() && b.shown.Rules() != race.Rules{} }

// Fraction returns how far the frame's time is from the earlier scene to the later.
func (b *Bike) Fraction() float64 {
	return math.Max(0, math.Min(float64(b.clock)/float64(world.TickTime)-float64(b.shown.Tick-1), 1))
}

// Events returns what happened during the last Advance.
func (b *Bike) Events() []event.Event { return b.events }

// Pose returns the bike as it is to be drawn.
func (b *Bike) Pose() bike.Pose {
	if b.preview != nil {
		return b.preview.Riders[0].Pose()
	}
	pose := b.shown.Rider().Pose()
	if pose.Frame.Pos.Sub(b.lastPose.Frame.Pos).Len() < maxEased { // or else it was teleported
		pose = b.lastPose.Lerp(&pose, b.Fraction())
	}
	b.error.apply(&pose)
	return pose
}
