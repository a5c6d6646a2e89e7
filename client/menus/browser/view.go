package browser

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"berm/assets/library"
	"berm/client/explain"
	"berm/client/records"
	"berm/game/plain"
	"berm/game/world"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

func (b *Browser) draw(c *widget.Context) {
	b.refresh()
	g, t := b.gallery, &b.finder.table
	rows := t.Rows
	screen.Levels{
		Title: b.purpose.Title, State: &b.state, Packs: b.finder.tallies, Table: t.Screen(screen.GridID), AsList: g.Prefs.Browser.List,
		Summary: b.summary(), Empty: b.whyEmpty(), About: about(c.Translator, t.Selected()),
		Scanning: !g.Levels.Index.Done, Seats: g.Seats.Strip(),
		Actions: b.actions(), Tools: b.tools(), Extra: b.extra(),
		Card: func(i int) screen.LevelCard {
			card := g.Card(rows[i].Entry)
			card.Badge = b.badge(rows[i].ID)
			return card
		},
		Marks:   func(i int) (bool, string) { return rows[i].Favourite, b.badge(rows[i].ID) },
		Pick:    func(i int) { b.purpose.Pick(rows[i].Entry) },
		Mark:    func(i int) { g.setMark(records.Favourite, rows[i].ID, !rows[i].Favourite) },
		Details: func(i int) { b.OpenPage(rows[i].ID) },
		Filter:  b.openFilter, Back: g.Window.Pop,
		ShowGrid: b.showGrid, ShowPacks: func() { b.Screen.Focus.On(screen.PacksID) },
	}.Draw(c)
}

func (b *Browser) badge(id string) string {
	if b.purpose.Badge == nil {
		return ""
	}
	return b.purpose.Badge(id)
}

func (b *Browser) actions() []screen.Button {
	if !b.purpose.Rides {
		return b.purpose.Actions
	}
	quick := screen.Button{ID: "quick-start", Label: b.finder.tr.T("Quick start"), Icon: paint.IconPlay, Do: b.openQuickStart}
	return append([]screen.Button{quick}, b.purpose.Actions...)
}

func (b *Browser) tools() (tools []screen.Button) {
	if b.filter != (filter{}) || b.finder.shuffled != nil {
		tools = append(tools, screen.Button{ID: "clear-filter", Label: b.finder.tr.T("filter|Clear"), Icon: paint.IconCross, Do: func() {
			b.clearFilter()
			b.showGrid()
		}})
	}
	asList := b.gallery.Prefs.Browser.List
	view := screen.Button{ID: "view", Label: b.finder.tr.T("List"), Icon: paint.IconList, Do: func() { b.setList(!asList) }}
	if asList {
		view.Label, view.Icon = b.finder.tr.T("Cards"), paint.IconCards
	}
	return append(tools, screen.Button{ID: "filter", Label: b.finder.tr.T("Filter and sort"), Icon: paint.IconFilter, Do: b.openFilter}, view)
}

func (b *Browser) extra() []screen.Button {
	problems := b.gallery.Levels.Index.Problems
	if len(problems) == 0 {
		return b.purpose.Buttons
	}
	broken := screen.Button{ID: "broken-files", Label: b.finder.tr.T("Broken files (%d)", len(problems)), Do: b.tellProblems}
	return append(slices.Clip(b.purpose.Buttons), broken)
}

// count says how many levels are listed.
func (b *Browser) count() string {
	switch listed := len(b.finder.table.Rows); {
	case listed < b.finder.among:
		return b.finder.tr.N("%d of %d level", "%d of %d levels", b.finder.among, listed, b.finder.among)
	default:
		return b.finder.tr.N("%d level", "%d levels", listed)
	}
}

func (b *Browser) summary() string {
	parts := []string{b.count()}
	for _, o := range b.finder.options(b.filter) {
		parts = append(parts, o.name)
	}
	if sort := b.sortChoice(); sort.Chosen > 0 && !b.gallery.Prefs.Browser.List || sort.Chosen == 0 && b.finder.shuffled != nil {
		parts = append(parts, b.finder.tr.T("Sorted by: %s", sort.Options[sort.Chosen]))
	}
	if unread := b.gallery.Levels.Unread(); unread > 0 {
		parts = append(parts, b.finder.tr.T("Still to read: %d", unread))
	}
	if t := b.finder.totals; t.best > 0 {
		best, record := theme.Clock(world.Duration(t.best)), theme.Clock(world.Duration(t.record))
		parts = append(parts, b.finder.tr.T("You %s, the records %s", best, record))
	}
	return strings.Join(parts, "  ·  ")
}

func (b *Browser) whyEmpty() string {
	switch chosen := b.finder.chosen; {
	case b.finder.among > 0:
		return b.finder.tr.T("No level here passes the filter.")
	case chosen.search != "":
		return b.finder.tr.T("No level has those words in its name, author or pack.")
	case chosen.pack == favouritesPack:
		return b.finder.tr.T("The star on a level, F2 or a gamepad's X puts it here.")
	}
	return b.finder.tr.T("No levels here.")
}

// about returns a line on a level, which may be nil.
func about(tr *locale.Translator, r *row) string {
	switch {
	case r == nil:
		return ""
	case r.Origin == library.Builtin && r.Targets.Gold > 0:
		return tr.T("Gold %s · %s", theme.Clock(world.Duration(r.Targets.Gold)), description(r))
	}
	return description(r)
}

func description(r *row) string {
	const most = 4000                                                          // bytes; the rest would only be laid out in every frame
	breaks := func(r rune) bool { return unicode.IsSpace(r) && r != '\u00a0' } // French keeps its colons by a no-break space
	return strings.Join(strings.FieldsFunc(plain.Cut(r.Description, most), breaks), " ")
}

func (b *Browser) tellProblems() {
	const most = 4
	problems := b.gallery.Levels.Index.Problems
	var lines []string
	for _, problem := range problems[:min(len(problems), most)] {
		lines = append(lines, fmt.Sprintf("%.200s", explain.Error(b.finder.tr, problem)))
	}
	if len(problems) > most {
		lines = append(lines, b.finder.tr.N("There is %d more. The command \"berm levels\" lists them all.",
			"There are %d more. The command \"berm levels\" lists them all.", len(problems)-most))
	}
	b.gallery.Window.Tell(b.finder.tr.T("These files could not be read"), strings.Join(lines, "\n\n"))
}
