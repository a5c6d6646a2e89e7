package bot

import (
	"errors"
	"math"

	"berm/game/bike"
	"berm/game/geom"
	"berm/game/run"
	"berm/game/world"
)

// ErrUnfinished is the error for a run that does not show the way to the finish.
var ErrUnfinished = errors.New("the run does not finish")

// Speeds in this package are in metres a tick.
const (
	crawl = 0.012 // below which a bike has no direction to speak of
	trot  = 0.025 // at which it gets over bumps and gentle hills
)

// hop is how many ticks off the ground are not yet a flight.
const hop = 12

// Line is the way through a level, as a good run took it. It never changes, so any number of bots may share it.
type Line struct {
	points []point // one for each tick of the run
}

// point is how the run's bike stood before one of its ticks.
type point struct {
	pos, along   geom.Vec // along is the direction of travel
	speed        float64
	angle, spin  float64
	facing       bike.Facing
	airborne     bool
	strawberries int // that were left
	gravity      geom.Vec
	drive        float64
	hooks        uint16

	slope   float64 // the angle of a bike that stood on the ground below, or else the run's own
	flying  bool    // for longer than a hop
	trigger int     // the point that set off a countdown which is still running, as of a gate; 0 for none
	risky   bool    // a slower bike might not get through here
	least   float64 // the speed that it takes to get through what lies ahead
}

// NewLine rides a run that finishes a level.
func NewLine(track *world.Track, recorded *run.Run) (*Line, error) {
	w, err := recorded.Start(track)
	if err != nil {
		return nil, err
	}
	l := &Line{points: make([]point, 0, recorded.Ticks())}
	var s survey
	for in := range recorded.Holds.Inputs() {
		b := &w.Riders[0].Bike
		p := point{
			pos: b.Frame().Pos, along: b.Velocity().Unit(), speed: b.Velocity().Len(), angle: b.Frame().Angle, spin: b.Spin(),
			facing: b.Facing(), airborne: airborne(b), strawberries: w.Scene.Strawberries, gravity: w.Scene.Gravity,
			drive: float64(in.Drive) / run.Full, hooks: in.Hooks,
		}
		if err := run.Step(w, in); err != nil {
			return nil, err
		}
		s.inspect(&w.Scene, &p)
		p.risky = p.risky || p.airborne && w.Riders[0].Finished
		l.points = append(l.points, p)
	}
	if !w.Riders[0].Finished {
		return nil, ErrUnfinished
	}
	l.markFlights()
	l.planRunUps()
	return l, nil
}

// Ticks returns how long the line's run took.
func (l *Line) Ticks() int { return len(l.points) }

// at returns the point of a tick, or the first or the last.
func (l *Line) at(tick int) *point { return &l.points[max(0, min(tick, len(l.points)-1))] }

// follow returns the point that a bike at pos is level with, given the one that it was level with a tick ago.
func (l *Line) follow(at int, pos geom.Vec) int {
	const stride, slack, astray = 8, 0.3, 4
	for range stride {
		p := l.at(at)
		switch past := pos.Sub(p.pos).Dot(p.along); {
		case at == len(l.points)-1, past > 0 && pos.Sub(p.pos).Len() > astray:
			return at
		case p.speed < crawl: // where the run waits or turns, only time moves it on
			return at + 1
		case past > 0:
			at++
		case past < -slack && at > 0 && l.at(at-1).speed >= crawl:
			at--
		default:
			return at
		}
	}
	return at
}

// Locate returns the tick at which the line's run was where w's rider is. Where the run passed more
// than once, the strawberries and the way that the bike faces tell which time, or else a guess does.
func (l *Line) Locate(w *world.World, guess int) int {
	const perStrawberry, perTurn, perTick = 1.5, 1.0, 0.001 // what each difference counts as, in metres
	b := &w.Riders[0].Bike
	best, lowest := 0, math.Inf(1)
	for i := 0; i < len(l.points); i += 4 {
		p := &l.points[i]
		cost := p.pos.Sub(b.Frame().Pos).Len() + perTick*math.Abs(float64(i-guess)) +
			perStrawberry*math.Abs(float64(p.strawberries-w.Scene.Strawberries))
		if p.facing != b.Facing() {
			cost += perTurn
		}
		if cost < lowest {
			best, lowest = i, cost
		}
	}
	return best
}

func airborne(b *bike.Bike) bool { return !b.Grounded(bike.Rear) && !b.Grounded(bike.Front) }
