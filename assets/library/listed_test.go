package library_test

import (
	"context"
	"testing"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/assets/xmoto/lists"
	"berm/assets/xmoto/xmototest"
	"berm/e2e/testkit"
	"berm/game/worldtest"
)

func TestARecordCountsOnlyForTheCopyThatXMotoHasOrLists(t *testing.T) {
	file := func(id, elements string) string { return string(worldtest.Level(id, elements)) }
	box := worldtest.Box("box", 3, 3, "")
	listed := lists.Copy{}
	for _, id := range []string{"has", "lists", "edited"} {
		listed.Levels = append(listed.Levels, lists.Level{ID: id, Sum: lists.Sum([]byte(file(id, "")))})
		listed.Records = append(listed.Records, lists.Record{Level: id, Ticks: 100})
	}
	known := library.Open(library.Sources{
		Install: &xmoto.Install{User: xmototest.Files{"Levels/has.lvl": file("has", box)}.Write(t)},
		Folder:  xmototest.Files{"lists.lvl": file("lists", ""), "edited.lvl": file("edited", box)}.Write(t),
		Lists:   func(context.Context) lists.Lists { return lists.Merge(listed) },
	})
	defer known.Close()
	catalogue := testkit.Must(known.Wait(t.Context()))
	for id, want := range map[string]int{"has": 100, "lists": 100, "edited": 0} {
		loaded := testkit.Must(known.Load(t.Context(), id))
		_, rated := catalogue.Listing(&loaded.Entry)
		if catalogue.Record(&loaded.Entry).Ticks != want || known.Record(t.Context(), loaded.Track.Ref).Ticks != want ||
			rated != (want > 0) {
			t.Errorf("%q should have the record %d", id, want)
		}
	}
	for elements, want := range map[string]int{box + "<!-- saved again -->": 100, box + worldtest.Box("more", 9, 9, ""): 0} {
		other := testkit.Must(known.Prepare([]byte(file("has", elements))))
		if got := known.Record(t.Context(), other.Ref).Ticks; got != want {
			t.Errorf("a copy with %s has the record %d", elements, got)
		}
	}
}
