package freeride

import (
	"slices"
	"time"

	"berm/client/input"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/ride"
	"berm/client/sound/synth"
	"berm/client/viewport"
	"berm/game/geom"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
	"berm/ui/theme"
)

const (
	// holdToRestart is how long the retry key is held to throw away a checkpoint.
	holdToRestart = 800 * time.Millisecond
	// reactionTime is how long after the end of a try the Turn key is still taken for a turn, and not for a retry.
	reactionTime = 600 * time.Millisecond
)

// seatRide is one seat's part in a free ride.
type seatRide struct {
	activity *Activity
	seat     int
	player   records.Profile
	ride     *ride.Ride

	outcome  hud.Banner     // of the last try
	endedAt  time.Duration  // when that ended
	heldAt   time.Duration  // when the retry key went down at a checkpoint, or under the guard; 0 once it is up
	returned bool           // that press has already gone back to the checkpoint
	finish   *replay.Replay // of the last try, if that finished
	rankedAt int            // the records' count of changes when that finish was last ranked
	words    words

	ghosts    ghosts
	nextGhost *replay.Ghost   // a new best run, which is the ghost from the next try on
	searches  int             // for ghosts, of which only the latest counts
	trail     []geom.Vec      // of the first ghost
	bikes     []viewport.Bike // of the ghosts, in the last frame
}

func newSeatRide(a *Activity, seat int) *seatRide {
	s := &seatRide{activity: a, seat: seat, player: a.Seats.Player(seat)}
	s.ride = ride.New(ride.Setup{Track: a.Level.Loaded.Track, Player: s.player.Name, Keys: a.Seats.Input.ScriptKeys(seat), Ended: s.ended})
	s.ride.SetPractice(a.practice)
	s.findGhost()
	return s
}

// rename follows a change to the player's profile. A try that is under way keeps the name that it began with.
func (s *seatRide) rename(player records.Profile) {
	if player == s.player {
		return
	}
	s.player, s.ride.Player = player, player.Name
	if !s.ride.Started {
		s.ride.Restart()
	}
}

// takeRetry acts on the retry key, the gamepad's, and the Turn key of a rider who is down.
func (s *seatRide) takeRetry(sharedKey bool) {
	a, now := s.activity, s.activity.Window.Now
	pressed, held := a.Seats.Input.PadRetry(s.seat)
	turnKey := s.ride.Down() && now-s.endedAt > reactionTime && a.Seats.Input.ControlHit(s.seat, input.Turn)
	switch {
	case turnKey && a.allFinished():
		a.NextLevel()
	case (pressed || sharedKey) && s.guarded():
		s.heldAt, s.returned = now, false
	case turnKey || pressed || sharedKey:
		s.heldAt = 0
		atCheckpoint := s.ride.Retry()
		if atCheckpoint && !turnKey {
			s.heldAt, s.returned = now, true
		}
	case !held && !a.Seats.Input.Held(input.Retry):
		s.heldAt = 0
	case s.heldAt > 0 && now-s.heldAt >= holdToRestart:
		s.retryHeld()
	}
}

// retryHeld acts on a retry key that has been held long enough. Under the guard that is what a press would be without it.
func (s *seatRide) retryHeld() {
	s.heldAt = 0
	if !s.guarded() || s.returned {
		s.ride.Restart()
	} else if s.ride.Retry() {
		s.heldAt, s.returned = s.activity.Window.Now, true
	}
}

// guarded reports whether the seat has a try under way that a slip of the finger must not end.
func (s *seatRide) guarded() bool {
	return s.activity.Prefs.Ride.GuardRestart && s.ride.Started && !s.ride.Down()
}

// mayWatch reports whether the seat has a finish to watch, and nobody who is still riding would have to stop for that.
func (s *seatRide) mayWatch() bool {
	return s.finish != nil && s.ride.Finished() && !slices.ContainsFunc(s.activity.seated, func(other *seatRide) bool {
		return other.ride.Started && !other.ride.Down()
	})
}

func (s *seatRide) takeWatch() {
	a := s.activity
	if s.mayWatch() && a.Window.Now-s.endedAt > reactionTime && a.Seats.Input.ControlHit(s.seat, input.Brake) {
		a.Watch(s.finish)
	}
}

func (s *seatRide) advance(elapsed time.Duration) {
	if s.nextGhost != nil && !s.ride.Down() {
		s.takeNextGhost()
	}
	if elapsed > 0 && s.ride.Practising() && s.activity.Seats.Input.Rewinds(s.seat) {
		s.ride.Rewind(elapsed)
		return
	}
	var in run.Input
	if elapsed > 0 && s.ride.Err == nil {
		in = run.Quantise(s.activity.Seats.Input.Controls(s.seat))
		in.Turn = in.Turn && !s.ride.Cut // that press was the retry
		in.Hooks = s.activity.Seats.Input.HookHits(s.seat, s.ride.KeyHooks())
	}
	s.ride.Advance(elapsed, in)
}

// ended shows how a try has ended, tells the others, and records it.
func (s *seatRide) ended(result ride.Result) {
	a := s.activity
	s.endedAt, s.outcome = a.Window.Now, hud.Banner{Title: a.Window.T("Crashed"), Colour: theme.Bad}
	s.finish = nil
	switch {
	case result.Finished:
		s.compareWithBest(result)
		if a.Boards != nil {
			a.Boards.Submit(s.player, result.Replay, &s.outcome.Finish.Board)
		}
	case result.Practised && s.ride.Finished():
		s.outcome = hud.Banner{Title: theme.Clock(world.Duration(result.Ticks)), Colour: theme.Text, Detail: a.Window.T("Practice sets no time")}
	}
	if a.Game != nil && !result.Practised && (result.Finished || result.Crashed) {
		a.Game.Session.SendOutcome(slices.Index(a.seated, s), action.Outcome{Finished: result.Finished, Ticks: int32(result.Ticks)})
	}
	a.Window.Log.Debug("try", "seat", s.seat+1, "finished", result.Finished, "crashed", result.Crashed, "ticks", result.Ticks)
	a.Records.Record(s.player, s.ride.Track, result)
}

// compareWithBest must see a finish before it is recorded.
func (s *seatRide) compareWithBest(finish ride.Result) {
	a, ref := s.activity, s.ride.Track.Ref
	book := a.Records.Book(s.player)
	best, known := book.Best(ref)
	s.outcome = progress.Banner(a.Window.Translator, ref, a.Level.Targets, finish.Ticks, book)
	s.finish, s.outcome.Finish = finish.Replay, s.finishPanel()
	if known && finish.Ticks < best {
		a.Sound.Play(synth.Record)
	}
	if finish.Replay != nil && (!known || finish.Ticks < best) {
		s.nextGhost = replay.NewGhost(finish.Replay)
	}
}
