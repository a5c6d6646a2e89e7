package replay

import (
	"testing"

	"berm/game/world"
	wt "berm/game/worldtest"
)

// These were recorded with berm sim --record.
func TestReadsStoredRuns(t *testing.T) {
	for path, want := range map[string]struct {
		summary        string
		splits, tracks int
	}{
		"testdata/v1.rpl": {"level=berm_phys_pickups player=Berm finished=yes time=4.43", 3, 0},
		"testdata/v3.rpl": {"level=berm_crates player=Berm finished=yes time=3.62", 1, 1},
	} {
		r, err := ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if splits := NewGhost(r).Splits; r.Summary() != want.summary || len(splits) != want.splits || len(r.Tracks) != want.tracks {
			t.Errorf("%s: %s, with splits %v and %d tracks", path, r.Summary(), splits, len(r.Tracks))
		}
	}
}

func TestAKeyHooksMotionStartsOnTheSameTickInPlayback(t *testing.T) {
	w := wt.Start(t, wt.Box("lift", 0, 20, `dynamic="true"`)+wt.Script(`
		function lift() Game.SetDynamicBlockTranslation("lift", 3, 0, 100, 0, 0) end
		Game.SetKeyHook("g", "lift")`), world.Options{})
	recorder := NewRecorder(w, 0, "")
	for tick := range 20 {
		if tick == 10 {
			w.PressKeyHook(0)
		}
		wt.Ride(t, w, 1)
		recorder.Record()
	}
	r, err := recorder.Replay()
	if err != nil {
		t.Fatal(err)
	}
	p := NewPlayback(r, w.Scene.Track())
	p.Seek(r.End())
	if p.Scene.Block(0) != w.Scene.Block(0) || w.Scene.Block(0).Origin.X == 0 {
		t.Errorf("the lift is at %v, and was at %v", p.Scene.Block(0), w.Scene.Block(0))
	}
}
