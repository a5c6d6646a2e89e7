package racing

import (
	"slices"
	"time"

	"berm/client/input"
	"berm/game/geom"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/hud"
)

const (
	// holdToRetry is how long a rider holds the Turn key to retry, which gives each seat at one keyboard a key of its own.
	holdToRetry = 700 * time.Millisecond
	// A rider who has stayed within stuckRadius metres for stuckTime is told how to get away.
	stuckRadius = 2
	stuckTime   = 3 * time.Second
	// standingSpeed is the most, in km/h, at which a key that several riders share is taken to be meant for a rider.
	standingSpeed = 5
)

// retrying is what it takes to tell whether a seat wants to retry, or may need to.
type retrying struct {
	turnHeld time.Duration // for so long; negative once that has counted
	place    geom.Vec
	stuck    time.Duration // near place for so long
}

// wantsRetry reports whether the i-th of the entered seats asks to respawn or to start again.
func (a *Activity) wantsRetry(i int) bool {
	in, index, r, seat := a.Seats.Input, a.seatOf[i], &a.rounds[i].retrying, &a.view.Seats[i]
	if seat.Rider == nil || a.phase != action.Racing {
		return false
	}
	r.stuck += a.Window.Elapsed
	if place := seat.Pose.Frame.Pos; place.Sub(r.place).Len() > stuckRadius || seat.PutBack {
		r.place, r.stuck = place, 0
	}

	switch {
	case in.Typing || !a.Window.Devices.Held[in.Bindings.Keys[index][input.Turn].Key]:
		r.turnHeld = 0
	case r.turnHeld >= holdToRetry:
		r.turnHeld = -1
		return true
	case r.turnHeld >= 0:
		r.turnHeld += a.Window.Elapsed
	}
	if pressed, _ := in.PadRetry(index); pressed {
		return true
	}
	stands := !seat.Rider.Riding() || seat.Rider.Bike.Speed() < standingSpeed
	return in.Hit(input.Retry) && (len(a.seatOf) == 1 || in.Device(index) != input.Gamepad && (stands || !a.sharesKeyboard(index)))
}

func (a *Activity) sharesKeyboard(index int) bool {
	return slices.ContainsFunc(a.seatOf, func(other int) bool { return other != index && a.Seats.Input.Device(other) != input.Gamepad })
}

// offerRetry tells a seat how to retry, at the moments when it may want to.
func (a *Activity) offerRetry(d *hud.Seat, i int, seat *racer.Seat) {
	r, meaning := &a.rounds[i].retrying, ""
	switch {
	case seat.Rider == nil || a.phase != action.Racing || a.countdown != "":
		return
	case r.stuck > stuckTime && rides(seat) && r.place.Sub(seat.Scene.Level().Start()).Len() < stuckRadius:
		d.Hints = a.Seats.Input.ControlHints(a.seatOf[i]) // whoever is still on the start line has not found the keys
	case a.view.Plan.Mode == action.TimeAttack:
		if r.stuck > stuckTime || !seat.Rider.Riding() {
			meaning = a.Window.T("Start again")
		}
	case seat.Fate == action.Finished || seat.Fate == action.Crashed:
		if !seat.Rider.Riding() && !seat.Respawning {
			meaning = a.Window.T("Ride again for fun")
		}
	case seat.Fate == action.Riding && !a.view.OneLife && r.stuck > stuckTime:
		meaning = a.Window.T("Stuck? Go back")
	}
	if meaning != "" {
		d.Hints = append(d.Hints, hud.Hint{Key: a.retryLabel(a.seatOf[i]), Meaning: meaning})
	}
	if r.turnHeld > holdToRetry/3 && (meaning != "" || !a.view.OneLife) { // a plain turn is shorter
		d.Hold = min(float64(r.turnHeld)/float64(holdToRetry), 1)
	}
}

func (a *Activity) retryLabel(index int) string {
	switch in := a.Seats.Input; {
	case in.Device(index) == input.Gamepad:
		return input.PadRetry.String()
	case a.sharesKeyboard(index):
		return a.Window.T("hold a key down|Hold %s", in.Label(index, input.Turn))
	default:
		return in.KeyLabel(input.Retry)
	}
}
