package replays

import (
	"fmt"
	"testing"

	"berm/assets/library"
	"berm/client/levels"
	"berm/client/records"
	"berm/game/replay"
	"berm/ui/locale"
)

// BenchmarkSearch times a letter that every replay matches, in a list that is sorted by text.
func BenchmarkSearch(b *testing.B) {
	for _, count := range []int{3500, 35000} {
		entries := make([]records.Entry, count)
		for i := range entries {
			header := replay.Header{Level: fmt.Sprint("level ", i*7919%count), Player: "Ann", Finished: true, Time: i}
			entries[i] = records.Entry{Header: header, Path: fmt.Sprintf("2027-01-31_%06d_Level_Ann.rpl", i)}
		}
		var m Menu
		m.list.table.Columns = m.columns()
		m.list.fill(entries, levels.NewIndex(locale.English(), library.Catalogue{}))
		m.list.table.Press("level")
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				m.list.show(choice{search: "a"})
			}
		})
	}
}
