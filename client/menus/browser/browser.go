// Package browser is the screens on which levels are found and chosen, to ride or for a cup: the lists with their filters,
// quick start, and a page for each level.
package browser

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"berm/assets/library"
	"berm/assets/xmoto/lists"
	"berm/client/levels"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/window"
	"berm/game/level"
	"berm/ui/screen"
	"berm/ui/widget"
)

// Purpose is what a browser is opened for. All its functions but Pick may be nil, and then have no button.
type Purpose struct {
	Locked func(id string) bool // levels that a quick start leaves out; may be nil
	Title  string
	Pick   func(*library.Entry)
	// Rides is set if Pick rides the level, which a quick start needs.
	Rides   bool
	Badge   func(id string) string
	Actions []screen.Button // beside the title
	Buttons []screen.Button // under the packs

	// Where a level's page leads.
	Edit        func(*library.Entry)
	Watch       func(path string)
	Replays     func(id string)
	WatchRecord func(lists.Record)
	RaceRecord  func(*library.Entry, lists.Record)
	// Board returns the rows of a server's board for a level's page, or nil if there is no board.
	Board func(level.Ref) []screen.Row
}

// Browser is an open browser.
type Browser struct {
	Screen *window.Screen
	// Wanted is a level to select as soon as it is listed.
	Wanted string

	gallery *Gallery
	purpose Purpose
	state   screen.LevelsState
	filter  filter
	finder  *finder
	// What the finder's rows are of.
	counted progress.Edition
	marked  int
}

// Open opens a browser on a given level, or else on the next of the campaign.
func (g *Gallery) Open(purpose Purpose, level string) *Browser {
	if !g.Window.Opening() { // the first scan has only just been made
		g.Levels.Collection().Library.Rescan()
	}
	next, _ := g.Records.Progress(g.Seats.FirstPlayer())
	if blacklisted, _ := g.career().History.Marked(records.Blacklisted, next); blacklisted {
		next = ""
	}
	b, opened := &Browser{gallery: g, purpose: purpose, Wanted: cmp.Or(level, next)}, time.Now()
	b.finder = newFinder(g.Window.Translator, g.metres, func(l *levels.Level) bool { return g.Levels.IsNew(l, opened) })
	b.state.Search.Limit = 60
	b.Screen = g.Window.Push(&window.Screen{Name: "levels", Joinable: true, Draw: b.draw})
	b.showGrid()
	return b
}

func (g *Gallery) metres(l *levels.Level) int {
	details, _ := g.Levels.Details(l.Entry)
	return details.Metres
}

// Listed returns the ids of the levels in the list, in its order.
func (b *Browser) Listed() (ids []string) {
	for _, r := range b.finder.table.Rows {
		ids = append(ids, r.ID)
	}
	return ids
}

// After returns the level that follows one in the list as it was last shown, or else in its own pack.
// It passes over the blacklist, and returns nil at the end.
func (b *Browser) After(id string) *library.Entry { return b.neighbour(id, 1) }

// Before is like [Browser.After], in the other direction.
func (b *Browser) Before(id string) *library.Entry { return b.neighbour(id, -1) }

func (b *Browser) neighbour(id string, step int) *library.Entry {
	index, history, ids := b.gallery.Levels.Index, b.gallery.career().History, b.Listed()
	if !slices.Contains(ids, id) || b.finder.chosen.pack == blacklistPack {
		ids = nil
		for _, l := range index.PackOf(id).Levels {
			ids = append(ids, l.ID)
		}
	}
	for at := slices.Index(ids, id) + step; at >= 0 && at < len(ids); at += step {
		blacklisted, _ := history.Marked(records.Blacklisted, ids[at])
		if entry := index.Entry(ids[at]); entry != nil && !blacklisted {
			return entry
		}
	}
	return nil
}

func (b *Browser) showGrid() { b.Screen.Focus.On(screen.GridID) }

// refresh lists the levels anew if they, the player's records or the player's choice have changed.
func (b *Browser) refresh() {
	f := b.finder
	chosen := choice{f.chosen.pack, strings.TrimSpace(b.state.Search.Text()), b.filter}
	if at := b.state.Packs.Selected; at < len(f.packs) && f.packs[at].ID != chosen.pack {
		chosen.pack, chosen.search = f.packs[at].ID, ""
	}
	if chosen != f.chosen {
		b.show(chosen)
		b.Wanted = ""
	}
	if b.Wanted != "" && f.table.Select(hasID(b.Wanted)) {
		b.Wanted = "" // before counting, so that a level that no longer passes the filter does not clear that
	}
	b.recount()
	if b.Wanted != "" {
		b.selectWanted()
	}
}

// recount follows the records, and keeps the selection on its level or, if that is no longer listed, in its place.
func (b *Browser) recount() {
	f, g := b.finder, b.gallery
	selected, atTop := f.table.Selected(), f.table.List.Selected == 0
	edition := g.Records.Edition(g.Seats.FirstPlayer())
	switch {
	case edition != b.counted:
		f.count(g.Levels.Index, g.career())
	case g.Records.Marks != b.marked:
		f.mark(g.career())
	default:
		return
	}
	b.counted, b.marked = edition, g.Records.Marks
	f.list(f.chosen)
	b.state.Packs.Selected = f.packAt(f.chosen.pack)
	// While lengths come in, the top of a list that is sorted by them must stay in sight.
	if selected != nil && (!atTop || g.Levels.Unread() == 0) {
		f.table.Select(hasID(selected.ID))
	}
}

// show lists a choice from its top, and makes the controls agree with it.
func (b *Browser) show(chosen choice) {
	f := b.finder
	if f.index == nil {
		return
	}
	f.list(chosen)
	f.table.List, b.filter, b.state.Packs.Selected = widget.List{}, chosen.filter, f.packAt(chosen.pack)
	if chosen.search != strings.TrimSpace(b.state.Search.Text()) {
		b.state.Search.SetText(chosen.search)
	}
}

func (b *Browser) selectWanted() {
	f := b.finder
	if !slices.ContainsFunc(f.table.Rows, hasID(b.Wanted)) {
		if chosen, found := f.reveal(b.Wanted); found {
			b.show(chosen)
		}
	}
	if f.table.Select(hasID(b.Wanted)) {
		b.Wanted = ""
	}
}
