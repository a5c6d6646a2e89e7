package browser

import (
	"cmp"
	"hash/maphash"
	"slices"

	"berm/client/levels"
	"berm/client/menus/table"
	"berm/client/records/progress"
	"berm/ui/locale"
	"berm/ui/screen"
)

// The packs that are the player's own.
const (
	quickPack      levels.PackID = "quick start"
	favouritesPack levels.PackID = "favourites"
	blacklistPack  levels.PackID = "blacklist"
)

// row is a level in the browser.
type row = progress.Standing

// choice is what decides which levels are listed.
type choice struct {
	pack   levels.PackID
	search string // looks through all levels, whatever the pack
	filter filter
}

// finder works out which levels are listed, and in what order. It knows nothing of the window.
type finder struct {
	tr *locale.Translator
	// metres is a level's length, or 0 while that is not known.
	metres func(*levels.Level) int
	isNew  func(*levels.Level) bool
	quick  []string // the ids that the last quick start drew
	// shuffled is nil while packs are in their own order. A seed gives the same order each time that the levels are listed.
	shuffled *maphash.Seed

	index   *levels.Index
	rows    []row // of every level, by its Place
	packs   []levels.Pack
	tallies []screen.Pack // one for each of packs
	chosen  choice
	among   int // how many levels there are before the filter
	totals  totals
	table   table.Table[row]
}

// totals are sums of ticks, over the listed levels that the player has finished and that have a world record.
type totals struct{ best, record int }

func sum(rows []*row) (t totals) {
	for _, r := range rows {
		if r.Best.Finished() && r.Targets.Record.Ticks > 0 {
			t.best += r.Best.Ticks
			t.record += r.Targets.Record.Ticks
		}
	}
	return t
}

func newFinder(tr *locale.Translator, metres func(*levels.Level) int, isNew func(*levels.Level) bool) *finder {
	f := &finder{tr: tr, metres: metres, isNew: isNew}
	f.table.Columns = f.columns()
	return f
}

// count sets a player's career beside the levels. Call list afterwards.
func (f *finder) count(index *levels.Index, career progress.Career) {
	f.index, f.rows = index, career.Standings(index)
	f.table.Columns = f.columns() // a new language makes a new index
	f.makePacks()
}

// mark is count for when only the favourites or the blacklist have changed.
func (f *finder) mark(career progress.Career) {
	career.Mark(f.index, f.rows)
	f.makePacks()
}

func (f *finder) makePacks() {
	favourites, blacklist := levels.Pack{
		ID: favouritesPack, Name: f.tr.T("Favourites"),
	}, levels.Pack{ID: blacklistPack, Name: f.tr.T("Blacklist")}
	for i := range f.rows {
		if f.rows[i].Favourite {
			favourites.Levels = append(favourites.Levels, f.rows[i].Level)
		}
		if f.rows[i].Blacklisted {
			blacklist.Levels = append(blacklist.Levels, f.rows[i].Level)
		}
	}
	own := []levels.Pack{favourites}
	if len(f.quick) > 0 {
		own = append(own, f.index.Pick(quickPack, f.tr.T("Quick start"), f.quick))
	}
	if len(blacklist.Levels) > 0 || f.chosen.pack == blacklistPack {
		own = append(own, blacklist)
	}
	f.packs, f.tallies = slices.Concat(f.index.Packs[:1], own, f.index.Packs[1:]), nil
	for _, pack := range f.packs {
		f.tallies = append(f.tallies, f.tally(pack))
	}
}

func (f *finder) tally(pack levels.Pack) screen.Pack {
	tally := screen.Pack{Name: pack.Name}
	for _, l := range pack.Levels {
		if r := &f.rows[l.Place]; shows(pack.ID, r) {
			tally.Count++
			if r.Best.Finished() {
				tally.Finished++
			}
		}
	}
	return tally
}

// shows reports whether a pack lists one of its levels: only the blacklist has the blacklisted.
func shows(pack levels.PackID, r *row) bool { return !r.Blacklisted || pack == blacklistPack }

// packAt returns the place of a pack, or that of the first if it has gone.
func (f *finder) packAt(id levels.PackID) int {
	return max(slices.IndexFunc(f.packs, func(p levels.Pack) bool { return p.ID == id }), 0)
}

// list fills the table.
func (f *finder) list(chosen choice) {
	pack := f.packs[f.packAt(chosen.pack)]
	chosen.pack = pack.ID
	if query := levels.ParseQuery(chosen.search); len(query) > 0 {
		if pack.ID != blacklistPack {
			pack.Levels = f.index.Levels
		}
		pack.Levels = levels.Search(pack.Levels, query)
	}
	rows := make([]*row, 0, len(pack.Levels))
	for _, l := range pack.Levels {
		if r := &f.rows[l.Place]; shows(pack.ID, r) {
			rows = append(rows, r)
		}
	}
	f.chosen, f.among = chosen, len(rows)
	rows = f.narrow(rows, chosen.filter)
	if seed := f.shuffled; seed != nil {
		slices.SortFunc(rows, func(a, b *row) int { return cmp.Compare(maphash.String(*seed, a.ID), maphash.String(*seed, b.ID)) })
	}
	f.totals = sum(rows)
	f.table.Show(rows)
}

// shuffle ends any sorting, and lists the levels in a new random order or else in their pack's.
func (f *finder) shuffle(on bool) {
	f.shuffled = nil
	if on {
		seed := maphash.MakeSeed()
		f.shuffled = &seed
	}
	f.table.SortBy(screen.Sort{})
	f.list(f.chosen)
}

func hasID(id string) func(*row) bool { return func(r *row) bool { return r.ID == id } }

// reveal returns the choice that lists a level, or false if there is no such level.
func (f *finder) reveal(id string) (choice, bool) {
	l := f.index.Level(id)
	switch {
	case l == nil:
		return choice{}, false
	case f.rows[l.Place].Blacklisted:
		return choice{pack: blacklistPack}, true
	}
	at := slices.IndexFunc(f.index.Packs, func(p levels.Pack) bool { return slices.Contains(p.Levels, l) })
	return choice{pack: f.index.Packs[at].ID}, true
}
