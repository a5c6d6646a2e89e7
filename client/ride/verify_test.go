package ride_test

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"berm/client/ride"
	"berm/e2e/testkit"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/script"
	"berm/game/worldtest"
)

// Every way in which a script can make a ride differ from the next.
const fickle = `
	gust = {Tick = function() Game.AddForceToPlayer(math.random(60) ^ 1.1, 0, 0, 10, 0) end}
	berry = {Touch = function() Game.AddPenaltyTime(math.random(3) + #Game.GetKeyByAction("Drive")) end}
	function shove() Game.AddForceToPlayer(40, 0, 0, 5, 0) Game.AddPenaltyTime(0.1) end
	function OnLoad() Game.SetKeyHook("h", "shove") Game.StartTimer("gust", 30) return true end`

func TestEveryTryVerifies(t *testing.T) {
	base := worldtest.Entity("flag", "Checkpoint", 3, 0.5) + worldtest.Entity("berry", "Strawberry", 6, 0.5) +
		worldtest.Entity("end", "EndOfLevel", 12, 0.5)
	for name, elements := range map[string]string{
		"plain":    base,
		"scripted": base + worldtest.Script(fickle),
		"physics": base + `<block id="ball"><position x="8" y="1" physics="true"/><physics mass="1"/>` +
			`<collision type="circle" radius="0.5"/><vertex x="-0.5" y="0"/><vertex x="0" y="0.5"/><vertex x="0.5" y="0"/></block>`,
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { rideAndVerify(t, elements) })
		})
	}
}

// rideAndVerify finishes twice, with an unsteady hand and frame rate, and a crash on the way.
func rideAndVerify(t *testing.T, elements string) {
	track, dice := worldtest.Track(t, elements), rand.New(rand.NewPCG(1, 2))
	var finishes, crashes int
	r := ride.New(ride.Setup{
		Track: track,
		Keys:  func(script.Action, int) string { return "Up" },
		Ended: func(result ride.Result) {
			outcome, err := testkit.Must(replay.Parse(result.Replay.Encode())).Verify(t.Context(), track)
			if err != nil || outcome != (run.Outcome{Finished: result.Finished, Time: result.Ticks}) {
				t.Fatalf("%+v verifies as %v, %v", result, outcome, err)
			}
			if result.Finished {
				finishes++
			}
		},
	})
	for frames := 0; finishes < 2; frames++ {
		in := run.Input{Drive: int8(30 + dice.IntN(40)), Hooks: uint16(dice.IntN(20) / 19)}
		if crashes == finishes && r.Scene().Strawberries == 0 {
			in.Pull = run.Full
		}
		r.Advance(time.Duration(1+dice.IntN(40))*time.Millisecond, in)
		if r.Down() && dice.IntN(10) == 0 && r.Retry() {
			crashes++
		}
		if frames > 10_000 {
			t.Fatalf("only %d finishes, after %d crashes", finishes, crashes)
		}
	}
	if crashes == 0 {
		t.Error("no try went back to a checkpoint")
	}
}

func TestAScriptSetsTheLevelUpBeforeTheClockStarts(t *testing.T) {
	const setUp = `Game.Message("Press H") Game.SetBlockPos("gate", 2, 0) Game.CameraZoom(-0.08) Game.SetPlayerPosition(-9, 0, 1)
		Game.SetKeyHook("h", "open")`
	for name, code := range map[string]string{
		"OnLoad":         "function OnLoad() " + setUp + " return true end",
		"the first Tick": "function Tick() if not done then done = true " + setUp + " end return true end",
	} {
		synctest.Test(t, func(t *testing.T) {
			s := start(t, worldtest.Box("gate", 20, 0, `dynamic="true"`)+
				worldtest.Script(code+` function open() Game.MoveBlock("gate", 0, 3) end`))
			check := func(gateHeight float64) {
				t.Helper()
				scene := s.Scene()
				gate, _ := scene.Body(0)
				if len(scene.Messages) != 1 || gate.X != 2 || gate.Y != gateHeight || !scene.Camera.Manual || s.Pose().Frame.Pos.X > -8 {
					t.Fatalf("%s, at %d: messages %v, the gate at %v, the bike at %v",
						name, s.Clock(), scene.Messages, gate, s.Pose().Frame.Pos)
				}
			}
			s.Advance(time.Minute, run.Input{})
			check(0)
			if s.Clock() != 0 || len(s.KeyHooks()) != 1 {
				t.Fatalf("%s: the clock is %d, and the hooks are %v", name, s.Clock(), s.KeyHooks())
			}
			s.Advance(time.Millisecond, run.Input{Hooks: 1})
			check(0)
			s.Advance(100*time.Millisecond, run.Input{})
			check(3)
		})
	}
}
