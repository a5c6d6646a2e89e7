package boards

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"berm/game/profile"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
)

const (
	// CheckTime is how long the server rides one run before it gives up.
	CheckTime = 10 * time.Second
	// yieldTime is how long a ride keeps the processor. On a machine with one core, frames wait for that long.
	yieldTime = 2 * time.Millisecond
	// commonHolds is how many holds a run may have for two players to arrive at the same by chance, as by full throttle all the way.
	commonHolds = 8
)

// Rider is a player as a server knows them.
type Rider struct {
	Key     identity.Fingerprint // of the installation
	Profile profile.ID
	Name    string
}

func (r Rider) isGuest() bool { return r.Key.IsZero() || r.Profile.IsZero() || r.Name == "" }

// refusal is a ruling as an error.
type refusal action.Ruling

func (r refusal) Error() string { return fmt.Sprintf("refused with ruling %d", r) }

// rule turns an error into a verdict's ruling, unless it is nil.
func (s *Store) rule(v *action.Verdict, err error) *action.Verdict {
	if err == nil {
		return v
	}
	ruling, ok := errors.AsType[refusal](err)
	if !ok {
		ruling = refusal(action.BoardsFailed)
		if !errors.Is(err, context.Canceled) {
			s.options.Log.Error("the boards have failed", "error", err)
		}
	}
	return &action.Verdict{Ruling: action.Ruling(ruling), Profile: v.Profile, Level: v.Level}
}

// proof is a run that the server has ridden to the finish.
type proof struct {
	level       action.ServerLevel
	ticks       int
	live        bool
	text        []byte
	digest      [sha256.Size]byte
	distinctive bool // nobody else would ride the same by chance
}

// Submit rides the text of a rider's run, and enters it. Any text is safe. What the verdict confirms is on the disk.
func (s *Store) Submit(ctx context.Context, who Rider, text []byte) *action.Verdict {
	v, _ := s.submit(ctx, who, text)
	return v
}

// submit also returns for how long it kept other runs waiting.
func (s *Store) submit(ctx context.Context, who Rider, text []byte) (*action.Verdict, time.Duration) {
	return s.judge(ctx, who, func(v *action.Verdict) error {
		r, err := parse(text, v)
		if err != nil {
			return err
		}
		loaded, err := s.load(ctx, r.Level)
		if err != nil {
			return err
		}
		p, err := prove(ctx, r, loaded.track)
		if err != nil {
			return err
		}
		return s.record(ctx, who, p, v)
	})
}

// enterLive enters a finish of a race, if its controls alone give the same time.
func (s *Store) enterLive(ctx context.Context, who Rider, r *run.Run, track *world.Track, ticks int) *action.Verdict {
	v, _ := s.judge(ctx, who, func(v *action.Verdict) error {
		v.Level = track.Ref
		p, err := prove(ctx, r, track)
		switch {
		case errors.Is(err, refusal(action.RunUnfinished)), err == nil && p.ticks != ticks:
			return refusal(action.RunAssisted)
		case err != nil:
			return err
		}
		p.live = true
		return s.record(ctx, who, p, v)
	})
	return v
}

// judge does a check when its turn has come, and says how long it took.
func (s *Store) judge(ctx context.Context, who Rider, check func(*action.Verdict) error) (*action.Verdict, time.Duration) {
	v := &action.Verdict{Profile: who.Profile}
	if who.isGuest() {
		return s.rule(v, refusal(action.RunGuest)), 0
	}
	if err := s.riding.take(ctx); err != nil {
		return s.rule(v, refusal(action.BoardsBusy)), 0
	}
	defer s.riding.release()
	began := time.Now()
	v = s.rule(v, check(v))
	return v, time.Since(began)
}

func (s *Store) record(ctx context.Context, who Rider, p *proof, v *action.Verdict) error {
	var fallen *action.Notice
	v.Ticks = p.ticks
	if err := s.write(ctx, func(t *tx) { fallen = t.enter(t.enrol(who), p, v) }); err != nil {
		return err
	}
	if fallen != nil {
		s.notify(fallen)
	}
	return nil
}

// parse reads a stranger's run, and notes its level in the verdict.
func parse(text []byte, v *action.Verdict) (*run.Run, error) {
	if len(text) > action.MaxRunBytes {
		return nil, refusal(action.RunTooLong)
	}
	r, err := run.Parse(text)
	switch {
	case errors.Is(err, run.ErrTooLarge):
		return nil, refusal(action.RunTooLong)
	case err != nil, action.CleanLevel(r.Level).Version.IsZero():
		return nil, refusal(action.RunMalformed)
	}
	v.Level = r.Level
	if !world.HasVersion(r.Simulation) {
		return nil, refusal(action.RunOtherSimulation)
	}
	return r, nil
}

// prove rides a run by the rules of a free ride, whatever those that it names.
func prove(ctx context.Context, r *run.Run, track *world.Track) (*proof, error) {
	switch {
	case r.Ticks() > action.MaxRunTicks:
		return nil, refusal(action.RunTooLong)
	case len(r.Takes) > 0:
		return nil, refusal(action.RunAssisted)
	}
	free := *r
	free.Respawn = 0
	outcome, ridden, err := ride(ctx, &free, track)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, refusal(action.RunTooSlow)
	case errors.Is(err, context.Canceled):
		return nil, err
	case !outcome.Finished && r.Respawn != 0:
		return nil, refusal(action.RunAssisted)
	case !outcome.Finished || outcome.Time < 0: // also if the level's script has failed
		return nil, refusal(action.RunUnfinished)
	}
	// One ride has one text, however it was written and whatever followed its finish.
	holds := r.Holds.First(ridden)
	free.Holds = make(run.Holds, 0, len(holds))
	for _, h := range holds {
		free.Holds = free.Holds.Add(h)
	}
	return newProof(describe(track), &free, outcome.Time)
}

func newProof(l action.ServerLevel, r *run.Run, ticks int) (*proof, error) {
	text, err := r.Encode()
	if err != nil || len(text) > action.MaxRunBytes {
		return nil, refusal(action.RunTooLong)
	}
	controls, _ := (&run.Run{Holds: r.Holds}).Encode() // it is shorter than the text
	return &proof{level: l, ticks: ticks, text: text, digest: sha256.Sum256(controls), distinctive: len(r.Holds) > commonHolds}, nil
}

// ride returns how a run ends, and after how many ticks.
func ride(ctx context.Context, r *run.Run, track *world.Track) (_ run.Outcome, ticks int, _ error) {
	ctx, cancel := context.WithTimeout(ctx, CheckTime)
	defer cancel()
	w, err := r.Start(track)
	if err != nil {
		return run.Outcome{}, 0, err
	}
	yielded := time.Now()
	err = r.Play(ctx, w, func() {
		ticks++
		if time.Since(yielded) > yieldTime {
			time.Sleep(time.Microsecond) // unlike runtime.Gosched, this lets the scheduler look at the network
			yielded = time.Now()
		}
	})
	if err != nil {
		return run.Outcome{}, 0, err
	}
	return run.OutcomeOf(w), ticks, nil
}
