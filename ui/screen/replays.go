package screen

import (
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// ReplaysID is the list of replays.
const ReplaysID widget.ID = "replays"

// Replays lists the recorded runs.
type Replays struct {
	Title    string
	Search   *widget.Field
	Tabs     []string
	Tab      *int
	Table    Table
	Empty    string // why nothing is listed
	About    Note   // of the selected replay
	Scanning bool

	Watch, Options, Rename, Delete func(index int)
	ShowList, Back                 func()
}

// Draw draws the screen.
func (p Replays) Draw(c *widget.Context) {
	header, area := page(c, p.Title, p.Back)
	tabs := area.CutTop(36, theme.Gap)
	footer := area.CutBottom(22, 8)
	list := c.Panel(area).Inset(-8, -10)
	if p.Table.draw(c, list, rowEnd{28, p.rowButton(c)}) {
		p.Watch(p.Table.List.Selected)
	}
	if selected := min(p.Table.List.Selected, p.Table.Count-1); selected >= 0 {
		drawShortcuts(c, &footer,
			shortcut{favouriteKeys, c.T("Rename"), func() { p.Rename(selected) }},
			shortcut{c.T("key|Del"), c.T("Delete"), func() { p.Delete(selected) }},
			shortcut{detailsKeys, c.T("More"), func() { p.Options(selected) }})
	} else {
		placeholder(c, list, p.Empty, p.Scanning)
	}
	if p.Scanning && p.Table.Count == 0 {
		c.Focusable(ReplaysID, list) // so that the focus is there when the replays come
	}
	c.Canvas.Text(footer, p.About.Text, p.About.style().Sized(14))
	c.Tabs("tabs", tabs, p.Tab, p.Tabs...)
	if c.Field(SearchID, header.CutRight(min(header.W, 340), 0).Inset(0, 2), p.Search, c.T("Search by level, player or name")) {
		p.ShowList()
	}
}

func (p Replays) rowButton(c *widget.Context) func(int, paint.Rect, bool) {
	return func(i int, r paint.Rect, focused bool) {
		switch {
		case detailsButton(c, r, focused):
			p.Options(i)
		case focused && c.Take(widget.Mark):
			p.Rename(i)
		case focused && c.Take(widget.Delete):
			p.Delete(i)
		}
	}
}
