package race

import (
	"hash/crc32"

	"berm/game/run"
	"berm/game/world"
)

// Limits on retrying, in ticks.
const (
	// retryGap is the least time from a start or a retry to the next retry, since each is much work.
	retryGap = world.TicksPerSecond / 2
	// lapPause is how long a rider stays at the finish in time attack, unless it asks to go on.
	lapPause = 2 * world.TicksPerSecond
)

// Rules say what follows a crash, a finish and a retry. The zero value has one life.
type Rules struct {
	Respawn bool // after a crash, and when the rider asks
	// TimeAttack starts the level again whenever the rider asks, or its try is over.
	TimeAttack bool
}

// Ride is one rider's round. It consists of tries, each of which is a run in a world of its own.
// A rider whose try is over may always ask for another: whether that counts is up to the referee.
type Ride struct {
	// World is that of the current try. It is another after a restart.
	*world.World
	// Tick counts the steps of all tries, and Began is its value at the start of this one.
	Tick, Began int

	round   uint32
	rules   Rules
	retried int // the Tick of the last retry, or else Began
	over    int // for how many ticks the try has been
	idle    idleness
	state   []byte
}

// NewRun returns a round's run before its first tick. Scripts are told the names of
// the actions rather than of a player's keys, which the server does not know.
func NewRun(track *world.Track, round uint32) *run.Run { return run.New(track, uint64(round), nil) }

// New starts a round's ride. It fails only if the level's script does.
func New(track *world.Track, round uint32) (*Ride, error) {
	w, err := NewRun(track, round).Start(track)
	if err != nil {
		return nil, err
	}
	return &Ride{World: w, round: round}, nil
}

// SetRules is to be called before the first tick.
func (r *Ride) SetRules(rules Rules) {
	r.rules = rules
	r.AllowRespawns(rules.Respawn)
}

// Rules returns what [Ride.SetRules] was given.
func (r *Ride) Rules() Rules { return r.rules }

// Rider returns the one rider.
func (r *Ride) Rider() *world.Rider { return &r.Riders[0] }

// TryTick returns how many ticks of the current try have been ridden.
func (r *Ride) TryTick() int { return r.Tick - r.Began }

// Time returns the finishing time from the start of the first try, in ticks. It means something only after a finish.
func (r *Ride) Time() int { return r.Began + r.Rider().Time }

// Step rides one tick. An error comes from the level's script, and stops the world for good.
func (r *Ride) Step(in run.Input) error {
	asked := in.Retry && r.Tick-r.retried >= retryGap
	if asked {
		r.retried = r.Tick
	}
	var err error
	if r.mustRestart(asked) {
		asked, err = false, r.restart()
	}
	r.Tick++
	if err != nil {
		return err
	}
	in.Retry = asked && r.rules.retryRespawns()
	err = run.Step(r.World, in)
	if !r.rules.TimeAttack {
		r.idle.count(r.World, in)
	}
	if r.Over() && !r.WillRespawn() {
		r.over++
	}
	return err
}

func (rules Rules) retryRespawns() bool { return rules.Respawn && !rules.TimeAttack }

func (r *Ride) mustRestart(asked bool) bool {
	switch {
	case r.Stranded(), asked && (r.rules.TimeAttack || r.over > 0):
		return true
	case r.Rider().Finished:
		return r.rules.TimeAttack && r.over >= lapPause
	}
	return r.rules.TimeAttack && r.over >= world.RespawnTicks
}

func (r *Ride) restart() error {
	fresh, err := New(r.Scene.Track(), r.round)
	if err != nil {
		return err
	}
	r.World, r.Began, r.retried, r.over = fresh.World, r.Tick, r.Tick, 0
	r.SetRules(r.rules)
	return nil
}

// Try returns the run of one try, from the inputs that [Ride.Step] was given for it.
func (rules Rules) Try(track *world.Track, round uint32, inputs []run.Input) *run.Run {
	try, retried := NewRun(track, round), 0
	if rules.Respawn {
		try.Respawn = world.RespawnRules
	}
	for tick, in := range inputs {
		in.Retry = in.Retry && tick-retried >= retryGap && rules.retryRespawns()
		if in.Retry {
			retried = tick
		}
		try.Add(in)
	}
	return try
}

// State returns the rider's whole state, which is valid until the next call of State or Checksum.
func (r *Ride) State() []byte {
	r.state, _ = r.Rider().AppendBinary(r.state[:0]) // it never fails
	return r.state
}

// Checksum returns the CRC-32 of [Ride.State].
func (r *Ride) Checksum() uint32 { return crc32.ChecksumIEEE(r.State()) }

// CopyTo makes dst, which may be a zero Ride, a copy within the limits of [world.World.CopyTo].
func (r *Ride) CopyTo(dst *Ride) {
	w, state := dst.World, dst.state
	if w == nil {
		w = new(world.World)
	}
	r.World.CopyTo(w)
	*dst = *r
	dst.World, dst.state = w, state
}
