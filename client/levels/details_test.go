package levels_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"berm/client/levels"
	"berm/config"
	"berm/e2e/testkit"
	"berm/game/worldtest"
	"berm/ui/locale"
)

// start returns a manager of a folder's levels that does its background work at once, after its scan.
func start(t *testing.T, dirs config.Dirs) *levels.Manager {
	t.Helper()
	m := levels.NewManager(t.Context(), locale.English(), dirs, func(work func() func()) { work()() })
	if err := m.Use(&config.Game{Levels: config.Levels{XMotoFolder: dirs.Data}}); err != nil {
		t.Log(err) // X-Moto is not there
	}
	testkit.Must(m.Collection().Library.Wait(t.Context()))
	m.Collection().Library.Close()
	settle(m)
	return m
}

func settle(m *levels.Manager) {
	for range 5 {
		m.Refresh()
	}
}

func TestDetailsAreReadOnceAndFollowTheFile(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	write := func(id string, finish float64) {
		testkit.Write(t, filepath.Join(dirs.Levels(), id+".lvl"), worldtest.Level(id, worldtest.Entity("end", "EndOfLevel", finish, 0.5)))
	}
	details := func(m *levels.Manager) (levels.Details, bool) { return m.Details(m.Index.Entry("hill")) }
	write("hill", 30)
	m := start(t, dirs)
	if _, known := details(m); known {
		t.Fatal("a level was read that nobody had asked about")
	}
	settle(m)
	first, _ := details(m)
	if loaded := testkit.Must(m.Index.Entry("hill").Load()); first.Metres != 30 || first.Version != loaded.Track.Ref.Version {
		t.Fatalf("got %+v", first)
	}

	write("dale", 10)
	m = start(t, dirs)
	if again, _ := details(m); again != first {
		t.Errorf("the next start has %+v at once", again)
	}
	hill, dale := m.Index.Level("hill"), m.Index.Level("dale")
	if now := time.Now(); m.IsNew(hill, now) || !m.IsNew(dale, now) || m.IsNew(dale, now.Add(levels.NewFor)) {
		t.Error("only the level that has just come is new, and not for ever")
	}

	write("hill", 140)
	for _, damage := range []bool{false, true} {
		if damage {
			if err := os.WriteFile(filepath.Join(dirs.Data, "level-details.json"), []byte(`{"version":1,"details":[`), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		m = start(t, dirs)
		details(m)
		settle(m)
		if edited, _ := details(m); edited.Metres != 140 || edited.Version == first.Version {
			t.Errorf("after the edit, got %+v", edited)
		}
	}
}
