package bike

import "math"

// Controls is what a rider asks of the bike during one tick.
type Controls struct {
	Drive float32 // throttle up to 1, brake down to −1
	Pull  float32 // −1 to 1; positive leans counter-clockwise, whichever way the bike faces
	Turn  bool    // turn round at the end of this tick
}

// Pedals merges throttle and brake into one drive: of the two, the one pressed
// last wins, and releasing it hands over to the other.
type Pedals struct {
	throttle, brake float32
	braking         bool
}

// SetThrottle moves the throttle to a value from 0 to 1.
func (p *Pedals) SetThrottle(value float32) {
	if value > 0 && p.throttle == 0 {
		p.braking = false
	}
	p.throttle = value
}

// SetBrake moves the brake to a value from 0 to 1.
func (p *Pedals) SetBrake(value float32) {
	if value > 0 && p.brake == 0 {
		p.braking = true
	}
	p.brake = value
}

// Drive returns the value for [Controls].
func (p *Pedals) Drive() float32 {
	if p.brake > 0 && (p.braking || p.throttle == 0) {
		return -p.brake
	}
	return p.throttle
}

// heldControls remembers the last controls, so that a teleport can mute each until it changes.
type heldControls struct {
	drive, pull           float64
	driveMuted, pullMuted bool
}

// filter returns what c does to the bike. Any values are safe, since they may come from a peer.
func (h *heldControls) filter(c Controls) Controls {
	axis := func(value float32, last *float64, muted *bool) float32 {
		value = max(-1, min(value, 1))
		if math.IsNaN(float64(value)) {
			value = 0
		}
		*muted = *muted && float64(value) == *last
		*last = float64(value)
		if *muted {
			return 0
		}
		return value
	}
	return Controls{axis(c.Drive, &h.drive, &h.driveMuted), axis(c.Pull, &h.pull, &h.pullMuted), c.Turn}
}
