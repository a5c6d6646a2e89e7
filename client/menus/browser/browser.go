// Package browser is the screen on which levels are chosen, to ride or for a cup.
package browser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"berm/assets/library"
	"berm/client/levels"
	"berm/client/prefs"
	"berm/client/records"
	"berm/client/window"
	"berm/config"
	"berm/game/level"
	"berm/ui/screen"
	"berm/ui/widget"
)

// Purpose is what a browser is opened for.
type Purpose struct {
	Title   string
	Pick    func(*library.Entry)
	Badge   func(id string) string // may be nil
	Buttons []screen.Button
}

// Browser is an open browser.
type Browser struct {
	Screen *window.Screen
	// Wanted is a level to select as soon as it is listed.
	Wanted string

	gallery  *Gallery
	purpose  Purpose
	state    screen.LevelsState
	packs    []levels.Pack
	progress []screen.Pack
	shown    []*library.Entry
	// What packs and shown were made from.
	counted counting
	listed  listing
}

type counting struct {
	index                        *levels.Index
	book                         *records.Book
	changes, checked, favourites int
}

type listing struct {
	pack  int
	query string
}

// Open opens a browser on a given level, or else on the next of the campaign.
func (g *Gallery) Open(purpose Purpose, level string) *Browser {
	g.Levels.Collection().Library.Rescan()
	next, _ := g.Records.Progress(g.Seats.FirstPlayer())
	b := &Browser{gallery: g, purpose: purpose, Wanted: cmp.Or(level, next)}
	b.state.Search.Limit = 60
	b.Screen = g.Window.Push(&window.Screen{Name: "levels", Joinable: true, Draw: b.draw})
	b.showGrid()
	return b
}

// After returns the level that follows one in the list that is shown, or else in
// its own pack. At the end of either it returns nil.
func (b *Browser) After(id string) *library.Entry {
	switch at := slices.IndexFunc(b.shown, func(e *library.Entry) bool { return e.ID == id }); {
	case at < 0:
		return b.gallery.Levels.Index.After(id)
	case at+1 < len(b.shown):
		return b.shown[at+1]
	}
	return nil
}

func (b *Browser) showGrid() { b.Screen.Focus.On(screen.GridID) }

func (b *Browser) refresh() {
	g := b.gallery
	now := counting{g.Levels.Index, g.book(), g.Records.Changes, g.Levels.Checked, len(g.Prefs.Levels.Favourites)}
	recount := now != b.counted
	if recount {
		if b.Wanted == "" && now.index != b.counted.index && b.selected() != nil {
			b.Wanted = b.selected().ID // the scan must not move the selection
		}
		b.counted = now
		b.count()
	}
	list := listing{min(b.state.Packs.Selected, len(b.packs)-1), strings.TrimSpace(b.state.Search.Text())}
	if list != b.listed {
		if list.pack != b.listed.pack {
			list.query = ""
			b.state.Search.SetText("")
		}
		b.state.Grid, b.Wanted = widget.List{}, ""
	}
	if recount || list != b.listed {
		b.list(list)
	}
	if b.Wanted != "" {
		b.selectWanted()
	}
}

func (b *Browser) count() {
	b.packs, b.progress = b.gallery.Levels.Index.Packs(b.gallery.Prefs.Levels.Favourites), b.progress[:0]
	for _, pack := range b.packs {
		tally := screen.Pack{Name: pack.Name, Count: len(pack.Levels)}
		for _, e := range pack.Levels {
			if _, current, ok := b.gallery.best(e); ok && current {
				tally.Finished++
			}
		}
		b.progress = append(b.progress, tally)
	}
}

func (b *Browser) list(list listing) {
	b.listed, b.state.Packs.Selected, b.shown = list, list.pack, b.packs[list.pack].Levels
	if list.query != "" {
		b.shown = b.gallery.Levels.Index.Search(list.query)
	}
}

func (b *Browser) selectWanted() {
	isWanted := func(e *library.Entry) bool { return e.ID == b.Wanted }
	if !slices.ContainsFunc(b.shown, isWanted) && b.gallery.Levels.Index.Entry(b.Wanted) != nil {
		b.state.Search.SetText("")
		b.list(listing{pack: slices.IndexFunc(b.packs, func(p levels.Pack) bool { return slices.ContainsFunc(p.Levels, isWanted) })})
	}
	if at := slices.IndexFunc(b.shown, isWanted); at >= 0 {
		b.state.Grid.Selected, b.Wanted = at, ""
	}
}

func (b *Browser) selected() *library.Entry {
	if at := b.state.Grid.Selected; at < len(b.shown) {
		return b.shown[at]
	}
	return nil
}

func (b *Browser) draw(c *widget.Context) {
	b.refresh()
	buttons := b.purpose.Buttons
	if problems := b.gallery.Levels.Index.Problems; len(problems) > 0 {
		buttons = append(slices.Clip(buttons), screen.Button{
			ID: "broken-files", Label: fmt.Sprintf("Broken files (%d)", len(problems)), Do: b.tellProblems,
		})
	}
	screen.Levels{
		Title: b.purpose.Title, State: &b.state, Packs: b.progress, Count: len(b.shown), About: about(b.selected()),
		Scanning: !b.gallery.Levels.Index.Done, Seats: b.gallery.Seats.Strip(), Extra: buttons,
		Card: func(i int) screen.LevelCard {
			card := b.gallery.Card(b.shown[i])
			if b.purpose.Badge != nil {
				card.Badge = b.purpose.Badge(b.shown[i].ID)
			}
			return card
		},
		Pick: func(i int) { b.purpose.Pick(b.shown[i]) }, Mark: b.mark, Times: b.openTimes, ShowGrid: b.showGrid,
		Back: b.gallery.Window.Pop,
	}.Draw(c)
}

func (b *Browser) mark(i int) {
	id := b.shown[i].ID
	marked := !slices.Contains(b.gallery.Prefs.Levels.Favourites, id)
	b.gallery.Prefs.Change(func(g *config.Game) { g.Levels.Favourites = prefs.Marked(g.Levels.Favourites, id, marked) })
}

func (b *Browser) openTimes(i int) {
	entry, levels, waiting := b.shown[i], b.gallery.Levels.Collection(), b.gallery.Window.Wait("Reading the level")
	b.gallery.Window.Background(func() func() {
		version, _ := levels.Library.Version(entry.File) // if it is broken, no time is marked as older
		return func() {
			b.gallery.Window.Replace(waiting, func() { b.gallery.OpenTimes(level.Ref{ID: entry.ID, Version: version}, nil) })
		}
	})
}

func (b *Browser) tellProblems() {
	const most = 4
	problems := b.gallery.Levels.Index.Problems
	var lines []string
	for _, problem := range problems[:min(len(problems), most)] {
		lines = append(lines, fmt.Sprintf("%.200s", problem))
	}
	if len(problems) > most {
		lines = append(lines, fmt.Sprintf("There are %d more. The command \"berm levels\" lists them all.", len(problems)-most))
	}
	b.gallery.Window.Tell("These files could not be read", strings.Join(lines, "\n\n"))
}
