package browser

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"berm/assets/library"
	"berm/assets/xmoto/lists"
	"berm/client/levels"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/config"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/ui/locale"
	"berm/ui/widget"
)

// collection is some levels of X-Moto's, and what one player has done with them.
type collection struct {
	entries []library.Entry
	listed  lists.Copy
	metres  map[string]int
	career  progress.Career
}

func newCollection() *collection {
	return &collection{metres: map[string]int{}, career: progress.Career{
		Player: "Ann", Book: records.NewGuestBook(),
		History: testkit.Must(records.OpenHistory(config.Dirs{}, records.Profile{Guest: true})),
		Ref:     func(e *library.Entry) (level.Ref, bool) { return level.Ref{ID: e.ID, Version: level.Version{1}}, true },
	}}
}

// add gives each level a record of 10 seconds.
func (c *collection) add(info level.Info, listed lists.Level, metres int) {
	listed.ID, c.metres[info.ID] = info.ID, metres
	c.entries = append(c.entries, library.Entry{Info: info, File: library.File{Origin: library.Packaged}})
	c.listed.Levels = append(c.listed.Levels, listed)
	c.listed.Records = append(c.listed.Records, lists.Record{Level: info.ID, Player: "Cy", Ticks: 1000})
}

// ride counts a try on a day, which is a finish on a version unless ticks is 0.
func (c *collection) ride(id string, day, ticks int, version byte) {
	c.career.History.Count(id, records.Stats{Tries: 1, Last: time.Date(2027, 1, day, 0, 0, 0, 0, time.UTC)})
	_ = c.career.Book.Submit(records.Time{Level: id, Version: level.Version{version}, Ticks: ticks}, nil) // a guest's needs no disk
}

func (c *collection) index() *levels.Index {
	return levels.NewIndex(locale.English(), library.Catalogue{Entries: c.entries, Lists: lists.Merge(c.listed)})
}

func (c *collection) finder() *finder {
	f := newFinder(locale.English(), func(l *levels.Level) int { return c.metres[l.ID] }, func(l *levels.Level) bool { return l.Listing.New })
	f.count(c.index(), c.career)
	f.list(choice{pack: levels.AllPack})
	return f
}

func sample() *finder {
	c := newCollection()
	c.add(level.Info{ID: "a", Author: "zed", Scripted: true}, lists.Level{Quality: 4.6, Difficulty: 1.2}, 50)
	c.add(level.Info{ID: "b", Author: "Ann", Physics: true}, lists.Level{Quality: 3.4, Difficulty: 2.5, New: true}, 100)
	c.add(level.Info{ID: "c", Author: "bob"}, lists.Level{Quality: 2, Difficulty: 5, Poor: true}, 800)
	c.add(level.Info{ID: "d"}, lists.Level{}, 0)
	c.add(level.Info{ID: "e"}, lists.Level{Quality: 4, Difficulty: 3}, 199)
	c.add(level.Info{ID: "x", Scripted: true}, lists.Level{Quality: 5, Difficulty: 1}, 20)
	c.ride("a", 1, 1200, 1)
	c.ride("b", 3, 1010, 1)
	c.ride("c", 2, 0, 1)
	c.ride("e", 4, 900, 2)
	c.career.History.SetMark(records.Blacklisted, "x", true)
	c.career.History.SetMark(records.Favourite, "c", true)
	c.career.History.SetMark(records.Favourite, "d", false)
	c.career.Favourites = []string{"a", "d", "x", "gone"}
	return c.finder()
}

func joined(rows []*row) string {
	var ids strings.Builder
	for _, r := range rows {
		ids.WriteString(r.ID)
	}
	return ids.String()
}

func TestEachOptionOfTheFilter(t *testing.T) {
	f := sample()
	want := map[string]string{
		"Any": "abcde", "Unfinished": "cde", "Never played": "d", "Finished": "ab", "Played recently": "ebca", "New": "b",
		"No medal yet": "cde", "Bronze": "a", "Silver": "", "Gold": "b", "Platinum": "", "No gold yet": "acde",
		"Under 100 m": "a", "100 to 200 m": "be", "Over 200 m": "c",
		"Scripted": "a", "Not scripted": "bcde", "With physics": "b", "Without physics": "acde",
	}
	for i, c := range f.criteria() {
		for at, o := range c.options {
			var chosen filter
			chosen[i] = at
			f.list(choice{pack: levels.AllPack, filter: chosen})
			if expected, ok := want[o.name]; !ok || joined(f.table.Rows) != expected {
				t.Errorf("%s: got %q, want %q", o.name, joined(f.table.Rows), expected)
			}
		}
	}
}

func TestPacksSearchesAndFiltersTogether(t *testing.T) {
	f := sample()
	for chosen, want := range map[choice]string{
		{pack: favouritesPack}:                                   "ac",
		{pack: favouritesPack, filter: filter{byProgress: 1}}:    "c",
		{pack: blacklistPack}:                                    "x",
		{pack: favouritesPack, search: "B"}:                      "bc",
		{pack: levels.AllPack, search: "x"}:                      "",
		{pack: levels.AllPack, filter: filter{1, 0, 0, 2, 2, 2}}: "e",
	} {
		f.list(chosen)
		if got := joined(f.table.Rows); got != want {
			t.Errorf("%+v: got %q, want %q", chosen, got, want)
		}
	}
	if tally := f.tallies[f.packAt(levels.AllPack)]; tally.Finished != 2 || tally.Count != 5 {
		t.Errorf("all levels are %+v", tally)
	}
}

func TestAColumnSortsBothWaysWithTheBlanksLast(t *testing.T) {
	f := sample()
	for column, orders := range map[widget.ID][]string{
		"name": {"abcde", "edcba"}, "author": {"bcade", "acbde"}, "quality": {"aebcd", "cbead"}, "difficulty": {"abecd", "cebad"},
		"length": {"abecd", "cebad"}, "played": {"ebcad", "acbed"}, "best": {"ebacd", "abecd"},
	} {
		for press, want := range append(orders, "abcde") {
			f.table.Press(column)
			if got := joined(f.table.Rows); got != want {
				t.Errorf("%s, press %d: got %q, want %q", column, press+1, got, want)
			}
		}
	}
}

func TestQuickStartKeepsToItsRatings(t *testing.T) {
	f := sample()
	ratings := func(quality, from, to int) config.Browser {
		return config.Browser{MinQuality: quality, MaxQuality: 5, MinDifficulty: from, MaxDifficulty: to}
	}
	for wanted, want := range map[config.Browser]string{
		ratings(1, 1, 5): "abde", ratings(4, 1, 5): "ae", ratings(5, 1, 5): "a", ratings(1, 1, 2): "a", ratings(1, 3, 3): "be",
		ratings(1, 5, 5): "", {MinQuality: 1, MaxQuality: 4, MinDifficulty: 1, MaxDifficulty: 5}: "be",
	} {
		if got := joined(f.suitable(wanted)); got != want {
			t.Errorf("%+v: got %q, want %q", wanted, got, want)
		}
	}
	drawn := draw(f.suitable(ratings(1, 1, 5)))
	slices.Sort(drawn[:2])
	slices.Sort(drawn[2:])
	if !slices.Equal(drawn, []string{"d", "e", "a", "b"}) {
		t.Errorf("the unfinished do not come first: %q", drawn)
	}
}

func TestRecordsSortByHolderAndByAgeAndLevelsByTries(t *testing.T) {
	c := newCollection()
	for _, id := range []string{"a", "b", "c", "d"} {
		c.add(level.Info{ID: id}, lists.Level{}, 0)
	}
	c.listed.Records = []lists.Record{
		{Level: "a", Player: "Zed", Ticks: 1, Date: "2011-05-01 10:00:00"},
		{Level: "b", Player: "Mo", Ticks: 1, Date: "0000-00-00 00:00:00"},
		{Level: "c", Player: "al", Ticks: 1, Date: "2013-01-01 10:00:00"},
	}
	for _, id := range []string{"b", "d", "d"} {
		c.ride(id, 1, 0, 1)
	}
	f := c.finder()
	for column, want := range map[widget.ID]string{"holder": "cbad", "record-date": "cabd", "tries": "dbac"} {
		f.table.Press(column)
		if got := joined(f.table.Rows); got != want {
			t.Errorf("%s: got %q, want %q", column, got, want)
		}
	}
}

func TestAShuffledListKeepsItsOrderWhileItIsRidden(t *testing.T) {
	c := newCollection()
	for i := range 40 {
		c.add(level.Info{ID: fmt.Sprint(i, ";")}, lists.Level{}, 0)
	}
	f := c.finder()
	inOrder := joined(f.table.Rows)
	f.shuffle(true)
	shuffled := joined(f.table.Rows)
	c.ride("7;", 1, 1200, 1)
	f.count(c.index(), c.career)
	f.list(f.chosen)
	if got := joined(f.table.Rows); shuffled == inOrder || len(shuffled) != len(inOrder) || got != shuffled {
		t.Errorf("shuffled to %q, and then to %q", shuffled, got)
	}
	f.shuffle(false)
	if got := joined(f.table.Rows); got != inOrder {
		t.Errorf("the pack's order is now %q", got)
	}
}

func TestTotalsCountTheFinishedLevelsThatHaveARecord(t *testing.T) {
	if got, want := sample().totals, (totals{best: 1200 + 1010, record: 2000}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// BenchmarkFinder has a player who has played every level and finished half, and times what one key makes the browser do.
func BenchmarkFinder(b *testing.B) {
	for _, count := range []int{3500, 35000} {
		c := newCollection()
		for i := range count {
			mixed := i * 7919 % count
			info := level.Info{ID: fmt.Sprint("id", i), Name: fmt.Sprint("Level ", mixed), Author: fmt.Sprint("Author ", i%300)}
			c.add(info, lists.Level{Quality: 1 + float64(i%40)/10, Pack: fmt.Sprint("Pack ", i%90)}, i%900)
			c.ride(info.ID, 1+i%28, i%2*(1000+mixed), 1)
		}
		f := c.finder()
		measure := func(name string, do func()) {
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					do()
				}
			})
		}
		measure("index", func() { c.index() })
		measure("search", func() { f.list(choice{pack: levels.AllPack, search: "author 1"}) })
		measure("filter", func() { f.list(choice{pack: levels.AllPack, filter: filter{1, playedRecently, 1, 3, 2, 2}}) })
		for _, column := range []widget.ID{"length", "author"} {
			f.table.Press(column)
			measure("sort-"+string(column), func() { f.list(choice{pack: levels.AllPack}) })
		}
		measure("favourite", func() {
			f.mark(c.career)
			f.list(f.chosen)
		})
		measure("after-a-ride", func() {
			f.count(f.index, c.career)
			f.list(f.chosen)
		})
	}
}
