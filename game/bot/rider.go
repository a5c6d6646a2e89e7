package bot

import (
	"math"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/run"
)

// settling is in how many ticks a rider means to put its bike's angle right.
const settling = 18

// rider works the controls so that a bike keeps to a line. It leaves nothing to chance,
// and holds no memory of its own, so a copy rides on just as it would.
type rider struct {
	line *Line
	at   int // the point that the bike is level with
	plan plan

	pace     float64 // how many times as long as the line's run it means to take
	late     float64 // ticks that it is behind that
	furthest int     // the point that late is counted up to
	stalled  int     // ticks since it got there

	flying   int     // ticks since a wheel touched the ground
	rested   int     // ticks since it leaned
	lastLean float64 // how hard, from −1 to 1
}

// plan is how a rider means to get past a place where it has failed, or expects to.
type plan struct {
	effort float64 // it keeps to this share of the line's speed
	dash   int     // up to this point,
	rush   float64 // and from there to this share
	until  int     // up to this one

	tilt     float64 // radians that it adds to the line's angle during the dash
	faithful bool    // it keeps to the line's angle then, even if it flies lower
}

// input returns the controls for the next tick.
func (r *rider) input(b *bike.Bike) run.Input {
	hooks := r.keepUp(b)
	p := r.line.at(r.at)
	speed, drive := r.speed(p), p.drive
	if drive < 0 && speed < 0.8*p.speed {
		drive = 0 // it has less reason to brake than the run had
	}
	miss := r.spinLacking(b, p)
	drive = r.steady(b, throttle(b, p, speed, drive), -miss*settling*b.Facing().Sign())
	in := run.Quantise(bike.Controls{Drive: float32(drive), Pull: float32(r.lean(b, miss)), Turn: b.Facing() != p.facing})
	in.Hooks = hooks
	return in
}

// keepUp notes where the bike has got to. It returns the script's keys that the run pressed on the way there.
func (r *rider) keepUp(b *bike.Bike) (hooks uint16) {
	r.at = r.line.follow(r.at, b.Frame().Pos)
	r.late, r.stalled, r.flying, r.rested = r.late+1, r.stalled+1, r.flying+1, r.rested+1
	if !airborne(b) {
		r.flying = 0
	}
	for ; r.furthest < r.at; r.furthest++ {
		hooks |= r.line.at(r.furthest).hooks
		r.late, r.stalled = r.late-r.pace, 0
	}
	return hooks
}

// speed returns how fast to ride at p.
func (r *rider) speed(p *point) float64 {
	const (
		hurry      = 300  // ticks of lateness for which it goes twice as fast
		overtaking = 1.06 // the most that it dares, against the run's speed
	)
	switch {
	case r.at >= r.plan.until && r.late < -hurry/2:
		return min(max(p.least, trot/2), p.speed)
	case r.at >= r.plan.until:
		return min(max(p.speed*(1+r.late/hurry)/r.pace, p.least, trot), p.speed*overtaking)
	case r.at < r.plan.dash:
		return min(max(p.speed*r.plan.effort, trot/2), p.speed)
	}
	return p.speed * r.plan.rush
}

// spinLacking returns how much faster the bike should turn, to come to the angle that it should have.
func (r *rider) spinLacking(b *bike.Bike, p *point) float64 {
	const (
		anticipation = 8    // ticks by which it leans before the run did
		sunk         = 0.25 // metres below the run's flight at which it flies a course of its own
	)
	// A slower bike passes through the same angles, and turns that much more slowly.
	ratio := max(-1, min(b.Velocity().Dot(p.along)/max(p.speed, crawl), 1.2))
	angle, spin := p.angle, r.line.at(r.at+int(anticipation*ratio)).spin*ratio
	dashing := r.at >= r.plan.dash && r.at < r.plan.until
	if p.flying && b.Frame().Pos.Sub(p.pos).Dot(p.gravity.Unit()) > sunk && (!dashing || !r.plan.faithful) {
		angle, spin = p.slope, 0 // it will land sooner than the run did
	}
	if dashing {
		angle += r.plan.tilt
	}
	return geom.WrapAngle(angle-b.Frame().Angle)/settling + spin - b.Spin()
}

// throttle returns the drive that brings a bike to a speed along the line, given the line's own drive.
func throttle(b *bike.Bike, p *point, speed, drive float64) float64 {
	const (
		eagerness = 150  // drive for each unit of speed that it lacks
		homing    = 0.01 // speed for each metre that it is off the point, which keeps it on a lift
		dab       = 0.1  // how much more gently it brakes of its own accord
	)
	nose := geom.Rot(b.Frame().Angle).Scale(b.Facing().Sign())
	lacking := eagerness * p.along.Scale(speed).Sub(b.Velocity()).Add(p.pos.Sub(b.Frame().Pos).Scale(homing)).Dot(nose)
	if b.Velocity().Dot(nose) < -crawl/4 { // rolling backwards, the brake pushes it forwards too
		if drive < 0 {
			return max(-1, min(drive-lacking, 0))
		}
		return max(0, min(drive+lacking, 1))
	}
	if drive >= 0 && drive+lacking < 0 {
		return max(-1, (drive+lacking)*dab)
	}
	return max(-1, min(drive+lacking, 1))
}

// steady lets go of a throttle that would loop the bike, or of a brake that would throw the rider.
// Rearing is how far the nose is above where it should be, in radians.
func (r *rider) steady(b *bike.Bike, drive, rearing float64) float64 {
	const tolerated = 0.45
	switch {
	case r.flying >= hop:
	case drive > 0 && rearing > tolerated && !b.Grounded(1-b.Driven()),
		drive < 0 && rearing < -tolerated && !b.Grounded(b.Driven()):
		return 0
	}
	return drive
}

// lean returns the pull that changes the bike's spin by miss, if that is worth a pull and the last has worn off.
func (r *rider) lean(b *bike.Bike, miss float64) float64 {
	const (
		fullSpin = 0.029 // radians a tick that a full pull adds
		reaction = 4     // ticks between any two pulls
		fullRest = 60    // ticks until it can be repeated
	)
	ignored := fullSpin / 15
	if b.Grounded(bike.Rear) && b.Grounded(bike.Front) {
		ignored = fullSpin / 2
	}
	spent := miss*r.lastLean > 0 && float64(r.rested) <= math.Abs(r.lastLean)*fullRest+1
	if math.Abs(miss) < ignored || spent || r.rested < reaction {
		return 0
	}
	r.lastLean, r.rested = max(-1, min(miss/fullSpin, 1)), 0
	return r.lastLean
}
