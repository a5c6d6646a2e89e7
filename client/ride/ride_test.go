package ride_test

import (
	"testing"
	"testing/synctest"
	"time"

	"berm/client/ride"
	"berm/game/bike"
	"berm/game/event"
	"berm/game/frame"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
	"berm/game/worldtest"
)

const frameTime = 16 * time.Millisecond

type session struct {
	*ride.Ride
	results []ride.Result
}

func start(t *testing.T, elements string) *session {
	s := &session{}
	s.Ride = ride.New(ride.Setup{
		Track: worldtest.Track(t, elements), Player: "Ann", Ended: func(r ride.Result) { s.results = append(s.results, r) },
	})
	return s
}

// driveUntil holds half throttle, which never tips the bike over.
func (s *session) driveUntil(t *testing.T, frame time.Duration, done func() bool) {
	t.Helper()
	for ridden := time.Duration(0); !done(); ridden += frame {
		s.Advance(frame, run.Input{Drive: run.Full / 2})
		if ridden > time.Minute {
			t.Fatal("the ride never got there")
		}
	}
}

func testLevel() string {
	return worldtest.Entity("berry", "Strawberry", 6, 0.5) + worldtest.Entity("end", "EndOfLevel", 12, 0.5)
}

func TestTimeDoesNotDependOnTheFrameRate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var times []int
		for _, frame := range []time.Duration{time.Millisecond * 3, frameTime, time.Millisecond * 77} {
			s := start(t, testLevel())
			s.driveUntil(t, frame, s.Down)
			if len(s.results) != 1 || !s.results[0].Finished || s.results[0].Replay.Time != s.Clock() {
				t.Fatalf("at %v a frame the results are %+v", frame, s.results)
			}
			times = append(times, s.Clock())
		}
		if times[0] != times[1] || times[0] != times[2] {
			t.Errorf("the times differ: %v", times)
		}
	})
}

func TestClockWaitsForTheFirstMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, testLevel())
		s.Advance(time.Minute, run.Input{})
		s.Restart()
		if len(s.results) > 0 {
			t.Errorf("a try that never began was recorded: %+v", s.results)
		}
		for _, controls := range []run.Input{{}, {Drive: -run.Full}, {}} {
			s.Advance(10*world.TickTime, controls)
		}
		if s.Clock() != 20 {
			t.Errorf("20 ticks after the first move the clock is %d", s.Clock())
		}
	})
}

func TestTurnBetweenTicksIsNotLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, testLevel())
		s.Advance(time.Millisecond, run.Input{Turn: true})
		s.Advance(5*world.TickTime, run.Input{})
		if s.Pose().Facing != bike.Left {
			t.Error("the bike has not turned exactly once")
		}
	})
}

func TestRetryKeepsACheckpointAndRestartDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, worldtest.Entity("flag", "Checkpoint", 8, 0.5)+worldtest.Entity("spike", "Wrecker", 16, 0.5))
		s.driveUntil(t, frameTime, s.Down)
		crashed := s.Clock()
		if !s.Retry() || s.Down() || s.Pose().Frame.Pos.X < 7 || s.Clock() < crashed {
			t.Fatalf("after a retry the bike is at %v at %d", s.Pose().Frame.Pos, s.Clock())
		}
		s.driveUntil(t, frameTime, s.Down)
		if len(s.results) != 2 || !s.results[1].Crashed || s.results[0].Replay == nil || s.results[1].Replay.End() != s.Clock() {
			t.Errorf("the results are %+v", s.results)
		}
		s.Restart()
		if s.HasCheckpoint() || s.Clock() != 0 {
			t.Error("a restart kept some progress")
		}
	})
}

func TestSplitIsAgainstTheGhost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const late = 30
		s := start(t, testLevel())
		s.driveUntil(t, world.TickTime, s.Down)
		s.Ghost = replay.NewGhost(s.results[0].Replay)
		s.Restart()
		s.Advance(late/2*world.TickTime, run.Input{Drive: -run.Full})
		s.Advance(late/2*world.TickTime, run.Input{Drive: -run.Full})
		s.driveUntil(t, world.TickTime, func() bool { return s.World.Scene.Strawberries == 0 })
		if behind, fresh := s.Split(); !fresh || behind < late-10 || behind > late+10 {
			t.Errorf("after starting %d ticks late the split is %d, fresh: %t", late, behind, fresh)
		}
	})
}

func TestFailingScriptEndsOnlyTheTry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, worldtest.Script(`function Tick() if Game.GetTime() > 0.2 then error("oops") end return true end`))
		s.driveUntil(t, frameTime, s.Down)
		if s.Err == nil {
			t.Fatal("the error was lost")
		}
		s.Retry()
		if s.Down() {
			t.Errorf("no new try: %v", s.Err)
		}
	})
}

func TestViewingSeeksAndChangesSpeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, testLevel())
		s.driveUntil(t, frameTime, s.Down)
		v := ride.Watch(s.results[0].Replay, s.Track)
		v.ChangeSpeed(1)
		v.Advance(100 * time.Millisecond)
		if v.Playback.Scene.Clock != 20 {
			t.Errorf("a tenth of a second at double speed reached tick %d", v.Playback.Scene.Clock)
		}
		v.SeekTo(time.Hour)
		if !v.Playback.Over() || v.Playback.Scene.Strawberries != 0 {
			t.Error("seeking past the end did not reach it")
		}
		v.Toggle()
		if v.Paused || v.Playback.Scene.Strawberries != 1 {
			t.Error("playing at the end did not start again")
		}
	})
}

func TestALongSeekIsSpreadOverFrames(t *testing.T) {
	const ticks, motions = 3000, 1000
	run := &replay.Replay{Frames: []frame.Frame{{}, {Time: float32(event.Seconds(ticks))}}}
	for range motions {
		run.Events = event.Append(run.Events, &event.Event{Kind: event.SpinBlock, ID: "wheel", Period: 99})
	}
	v := ride.Watch(run, worldtest.Track(t, worldtest.Box("wheel", 0, 5, `dynamic="true"`)))
	v.Paused = true
	v.SeekTo(world.Duration(ticks - 1))
	if v.Playback.Scene.Clock == 0 || v.Playback.Scene.Clock > ticks/2 {
		t.Errorf("the first frame of the seek reached tick %d", v.Playback.Scene.Clock)
	}
	for range 10 {
		v.Advance(frameTime)
	}
	if v.Playback.Scene.Clock != ticks-1 {
		t.Errorf("the seek ended at tick %d", v.Playback.Scene.Clock)
	}
}
