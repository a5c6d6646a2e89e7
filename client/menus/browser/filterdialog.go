package browser

import (
	"berm/config"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// openFilter opens the dialog in which the list is narrowed, sorted and laid out. Each change shows at once behind it.
func (b *Browser) openFilter() {
	w := b.gallery.Window
	done := w.Closing(b.showGrid)
	w.Dialog("filter", func() screen.Dialog {
		var rows []screen.Row
		for i, c := range b.finder.criteria() {
			row := screen.Choice{ID: c.id, Label: c.label, Chosen: b.filter[i], Set: func(chosen int) { b.filter[i] = chosen }}
			for _, o := range c.options {
				row.Options = append(row.Options, o.name)
			}
			rows = append(rows, row)
		}
		return screen.Dialog{Title: w.T("Filter and sort"), Cancel: done, Rows: append(rows,
			b.sortChoice(),
			screen.Toggle{ID: "as-list", Label: w.T("Show as a list"), On: b.gallery.Prefs.Browser.List, Set: b.setList},
			screen.Note{Text: b.count(), Colour: theme.Accent},
			screen.Buttons{
				{ID: "done", Label: w.T("Done"), Icon: paint.IconCheck, Do: done},
				{ID: "reverse", Label: w.T("Reverse"), Do: b.reverse},
				{ID: "shuffle", Label: w.T("Shuffle"), Do: func() { b.finder.shuffle(true) }},
				{ID: "clear", Label: w.T("filter|Clear"), Icon: paint.IconCross, Do: b.clearFilter},
			},
		)}
	})
}

func (b *Browser) sortChoice() screen.Choice {
	t := &b.finder.table
	choice := screen.Choice{ID: "sort-by", Label: b.finder.tr.T("Sort by"), Options: []string{b.finder.tr.T("The pack's order")}}
	if b.finder.shuffled != nil {
		choice.Options[0] = b.finder.tr.T("random order|Chance")
	}
	for i, column := range t.Columns {
		choice.Options = append(choice.Options, column.Title)
		if column.ID == t.Sort.Column {
			choice.Chosen = i + 1
		}
	}
	choice.Set = func(chosen int) {
		if chosen == 0 {
			t.SortBy(screen.Sort{})
		} else {
			t.Press(t.Columns[chosen-1].ID)
		}
	}
	return choice
}

// reverse turns the order round. A pack's own order has no reverse, so that sorts by name.
func (b *Browser) reverse() {
	t := &b.finder.table
	sort := screen.Sort{Column: t.Sort.Column, Descending: !t.Sort.Descending}
	if sort.Column == "" {
		sort.Column = t.Columns[0].ID
	}
	t.SortBy(sort)
}

func (b *Browser) clearFilter() {
	b.filter = filter{}
	b.finder.shuffle(false)
}

func (b *Browser) setList(on bool) {
	b.gallery.Prefs.Change(func(g *config.Game) { g.Browser.List = on })
	list := &b.finder.table.List
	*list = widget.List{Selected: list.Selected} // the other view has not scrolled to it yet
}
