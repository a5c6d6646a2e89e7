package wreck_test

import (
	"math/rand/v2"
	"testing"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/client/render/terrain"
	"berm/client/render/triangulate"
	"berm/client/render/wreck"
	"berm/e2e/testkit"
	"berm/game/bike"
	"berm/game/frame"
	"berm/game/geom"
	"berm/game/world"
	wt "berm/game/worldtest"
)

// sent returns a pose as it comes from the network or a replay.
func sent(pose bike.Pose) bike.Pose {
	f := frame.FromPose(&pose, 0)
	return f.Pose()
}

// sunk reports whether a part of the bike lies well within a solid block.
func sunk(pose *bike.Pose, scene *world.Scene) bool {
	for i, block := range scene.Level().Blocks {
		if !block.Solid() {
			continue
		}
		area := triangulate.NewArea(triangulate.Trapezoids(terrain.Outline(&block, geom.Vec{})))
		for _, part := range []geom.Vec{
			pose.Frame.Pos, pose.Rear.Pos, pose.Front.Pos, pose.OnFrame(geom.V(0.4, 0.4)), pose.OnFrame(geom.V(-0.9, 0.25)),
		} {
			if area.Contains(scene.Block(i).Undo(part)) {
				return true
			}
		}
	}
	return false
}

// crash rides wildly, and returns the last pose as simulated and as drawn here, on the network, after a seek,
// and in a replay, which ends at the crash.
func crash(t *testing.T, w *world.World, seed uint64) (simulated bike.Pose, drawn [4]bike.Pose) {
	const longest, settling = 2000, 400
	random, rider := rand.New(rand.NewPCG(seed, 1)), &w.Riders[0]
	var wrecks [4]wreck.Simulation
	var controls bike.Controls
	var recorded bike.Pose
	for tick, end := 0, longest; tick < end; tick++ {
		controls.Turn = false
		if tick%60 == 0 {
			controls = bike.Controls{Drive: 1, Pull: float32(random.IntN(3) - 1), Turn: random.IntN(12) == 0}
		}
		wt.Ride(t, w, 1, controls)
		simulated = rider.Pose()
		if end == longest {
			recorded = sent(simulated)
		}
		for i, given := range map[int]bike.Pose{0: simulated, 1: sent(simulated), 3: recorded} {
			drawn[i] = given
			wrecks[i].Follow(&drawn[i], &w.Scene, world.TickTime)
			if !rider.Dead() && drawn[i] != given {
				t.Fatalf("seed %d: at tick %d a living rider is drawn elsewhere", seed, tick)
			}
		}
		if rider.Dead() {
			end = min(end, tick+settling)
		}
	}
	drawn[2] = sent(simulated)
	wrecks[2].Follow(&drawn[2], &w.Scene, 0)
	return simulated, drawn
}

func TestWrecksLieOnTheGroundOfEveryLevel(t *testing.T) {
	levels := library.Open(library.Sources{})
	defer levels.Close()
	mended := 0
	for _, id := range campaign.All() {
		track := testkit.Must(levels.Load(t.Context(), id)).Track
		for seed := range uint64(4) {
			w := testkit.Must(world.New(track, world.Options{}))
			simulated, drawn := crash(t, w, seed)
			if !w.Riders[0].Dead() {
				continue
			}
			if sunk(&simulated, &w.Scene) {
				mended++
			}
			for i := range drawn {
				if sunk(&drawn[i], &w.Scene) {
					t.Errorf("%s, seed %d: wreck %d is in the ground at %v", id, seed, i, drawn[i].Frame)
				}
			}
		}
	}
	if mended < len(campaign.All()) {
		t.Errorf("only %d crashes ended in the ground, so this shows little", mended)
	}
}

func TestAWreckComesToRestAndARetryEndsIt(t *testing.T) {
	w := wt.Start(t, "", world.Options{})
	var fallen wreck.Simulation
	var before, drawn bike.Pose
	for range 1500 {
		wt.Ride(t, w, 1, bike.Controls{Drive: 1, Pull: 1})
		before, drawn = drawn, w.Riders[0].Pose()
		fallen.Follow(&drawn, &w.Scene, world.TickTime)
	}
	if at := drawn.Frame.Pos; !w.Riders[0].Dead() || at.Y < 0.2 || at.Y > 1 || at.Sub(before.Frame.Pos).Len() > 1e-3 {
		t.Errorf("the frame has gone from %v to %v", before.Frame.Pos, at)
	}
	if head := drawn.Head(); head.Y < bike.HeadRadius/2 {
		t.Errorf("the head is at %v", head)
	}

	fresh := wt.Start(t, "", world.Options{}).Riders[0].Pose()
	drawn = fresh
	fallen.Follow(&drawn, &w.Scene, world.TickTime)
	if drawn != fresh {
		t.Errorf("after a retry the bike is drawn at %v", drawn.Frame)
	}
}
