package rigid_test

import (
	"fmt"
	"testing"

	"berm/e2e/testkit"
	"berm/game/bike"
	"berm/game/geom"
	"berm/game/rigid"
	"berm/game/run"
	"berm/game/world"
	wt "berm/game/worldtest"
)

// crates returns enough blocks to sleep: stacks of two, far enough apart not to touch. Block 1 lies on block 0, at x = 6.
func crates() (elements string) {
	for i := range rigid.MinSleepers {
		elements += wt.Box(fmt.Sprint("crate", i), float64(6+i/2*2), 0.5+float64(i%2), physics)
	}
	return elements
}

func TestSleepersWake(t *testing.T) {
	last := rigid.MinSleepers - 1
	for name, c := range map[string]struct {
		script string // which runs once all are asleep
		drive  float32
		block  int // that must then move
	}{
		"a bike":               {drive: 0.6},
		"a shove":              {script: `Game.SetPhysicsBlockTranslation("crate1", 5, 0, 20, 0, 50)`, block: 1},
		"losing their support": {script: `Game.SetPhysicsBlockPos("crate0", -10, 5)`, block: 1},
		"a falling block":      {script: fmt.Sprintf(`Game.SetPhysicsBlockPos("crate%d", 5.2, 8)`, last), block: 1},
		"gravity, the first":   {script: `Game.SetGravity(0, 3)`},
		"gravity, the last":    {script: `Game.SetGravity(0, 3)`, block: last},
	} {
		script := wt.Script(`function Tick() if Game.GetTime() > 3 and not done then done = true ` + c.script + ` end return true end`)
		w := wt.Start(t, crates()+script, world.Options{})
		wt.Ride(t, w, 200)
		asleep := w.Scene.Block(c.block)
		wt.Ride(t, w, 90)
		if w.Scene.Block(c.block) != asleep {
			t.Fatalf("%s: the block does not sleep", name)
		}
		var furthest float64
		for range 400 {
			wt.Ride(t, w, 1, bike.Controls{Drive: c.drive})
			furthest = max(furthest, w.Scene.Block(c.block).Origin.Sub(asleep.Origin).Len())
		}
		if furthest < 0.02 {
			t.Errorf("%s: the block has moved only %.3f m", name, furthest)
		}
	}
}

func TestABlockDriftsOnWithoutGravity(t *testing.T) {
	script := wt.Script(`Game.SetGravity(0, 0) Game.SetPhysicsBlockTranslation("drifter", 0.01, 0, 100, 0, 2)`)
	w := wt.Start(t, wt.Box("drifter", 0, 10, physics)+crates()+script, world.Options{})
	wt.Ride(t, w, 200)
	before := centre(w, 0)
	wt.Ride(t, w, 100)
	if moved := centre(w, 0).Sub(before); moved == (geom.Vec{}) || moved.Len() > 0.01 {
		t.Errorf("it has moved by %v in a second, want a little", moved)
	}
}

func TestARunIsRiddenInItsOwnVersion(t *testing.T) {
	track := wt.Track(t, crates())
	var ends [2][2]geom.Transform // by version, and then of the run and of a plain world
	for i := range ends {
		recorded := run.Run{Simulation: i + 1}
		for j, w := range []*world.World{testkit.Must(recorded.Start(track)), testkit.Must(world.New(track, world.Options{Version: i + 1}))} {
			wt.Ride(t, w, 300, bike.Controls{Drive: 0.5})
			ends[i][j] = w.Scene.Block(1)
		}
	}
	if ends[0][0] != ends[0][1] || ends[1][0] != ends[1][1] || ends[0][0] == ends[1][0] {
		t.Errorf("a block ends at %v", ends)
	}
}
