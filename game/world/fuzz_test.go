package world_test

import (
	"testing"

	"berm/game/bike"
	"berm/game/level"
	"berm/game/world"
	wt "berm/game/worldtest"
)

// Whatever level parses may be refused or may fail, but never panics.
func FuzzRide(f *testing.F) {
	f.Add(wt.Level("fuzz", wt.Box("a", 1, 2, `physics="true"`)+wt.Box("b", 1, 3.5, `physics="true"`)+wt.Box("c", 0, -0.4, `dynamic="true"`)+
		`<entity typeid="Joint"><joint type="pin" connection-start="a" connection-end="b"/></entity><zone id="z"><box top="9" right="1"/></zone>`+
		wt.Entity("s", "Strawberry", 1, 0.5)+wt.Entity("k", "Checkpoint", 0, 1)+wt.Script(`
		Game.SetDynamicBlockRotation("c", 1, 0.2, 30, 0, 9) Game.SetPhysicsBlockTranslation("a", 1, 2, 10, 0, 0)
		z = {OnEnterBy = function(p) Game.AddForceToPlayer(1e3, 10, 0, 5, p) Game.SetGravity(1, -9) end}
		s = {Touch = function() Game.AddPenaltyTime(0.2) Game.SetPlayerPosition(1, 1, 0) Game.KillEntity("k") end}`)))
	f.Fuzz(func(_ *testing.T, data []byte) {
		l, err := level.Parse(data)
		if err != nil {
			return
		}
		track, err := world.NewTrack(l)
		if err != nil {
			return
		}
		w, err := world.New(track, world.Options{Riders: 2})
		for tick := 0; tick < 20 && err == nil; tick++ {
			err = w.Step([]bike.Controls{{Drive: 1, Pull: 1}})
			if tick == 10 {
				w.ReturnToCheckpoint()
			}
		}
	})
}
