package library

import (
	"fmt"
	"testing"
	"testing/synctest"

	"berm/e2e/testkit"
)

func TestADeferredScanGoesOnlyAsFarAsSomebodyWaitsFor(t *testing.T) {
	levels := files{}
	for i := range 200 {
		levels[fmt.Sprintf("%03d.lvl", i)] = named(fmt.Sprint(i), "Level")
	}
	folder := levels.Write(t)
	synctest.Test(t, func(t *testing.T) {
		l := Open(Sources{})
		defer l.Close()
		builtIn := len(testkit.Must(l.Wait(t.Context())).Entries)
		synctest.Wait()
		l.sources.Folder = folder
		l.Defer(true)
		l.Rescan()
		synctest.Wait()
		if l.Catalogue().Done {
			t.Fatal("the scan has gone on with nobody waiting")
		}
		if _, err := l.Find(t.Context(), "199"); err != nil {
			t.Fatal(err)
		}
		l.Rescan()
		synctest.Wait()
		l.Defer(false)
		synctest.Wait()
		if c := l.Catalogue(); !c.Done || len(c.Entries) != builtIn+len(levels) {
			t.Errorf("the scan has found %d levels, and is done: %v", len(c.Entries), c.Done)
		}
		l.Defer(true)
		l.Rescan() // which Close must end
	})
}
