// Package replays is the screen on which replays are found, watched, renamed and deleted.
package replays

import (
	"slices"

	"berm/client/explain"
	"berm/client/levels"
	"berm/client/records"
	"berm/client/window"
	"berm/game/plain"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Menu is the screen. Fill in its exported fields, and call Open.
type Menu struct {
	Window  *window.Window
	Levels  *levels.Manager
	Archive records.Archive
	// Level, if set, is the id of the only level whose replays are listed.
	Level string
	// Watch is given the file of a replay.
	Watch func(path string)

	screen   *window.Screen
	search   widget.Field
	tab      int
	list     list
	entries  []records.Entry
	named    *levels.Index // that the list has its levels' names from
	scanning bool
}

// Open opens a list of the recorded runs, and X-Moto's.
func (m *Menu) Open() {
	m.search.Limit, m.scanning, m.list.table.Columns = 60, true, m.columns()
	m.list.table.Sort = screen.Sort{Column: "date", Descending: true}
	m.screen = m.Window.Push(&window.Screen{Name: "replays", Draw: m.draw})
	m.showList()
	xmoto := m.Levels.Collection().Install.User
	m.Window.Background(func() func() {
		found := slices.DeleteFunc(m.Archive.List(xmoto), func(e records.Entry) bool { return m.Level != "" && e.Level != m.Level })
		return func() {
			m.entries, m.scanning = found, false
			m.fill()
			m.tab = max(slices.IndexFunc(m.list.counts[:], func(count int) bool { return count > 0 }), 0)
			m.Window.Log.Debug("replays listed", "count", len(found))
		}
	})
}

func (m *Menu) showList() { m.screen.Focus.On(screen.ReplaysID) }

// fill makes the list anew from the entries.
func (m *Menu) fill() {
	m.named = m.Levels.Index
	m.list.fill(m.entries, m.named)
}

func (m *Menu) draw(c *widget.Context) {
	if m.named != m.Levels.Index {
		m.fill()
	}
	tabs := m.tabs()
	m.tab = min(m.tab, len(tabs)-1)
	if chosen := (choice{group(m.tab), m.search.Text()}); chosen != m.list.chosen {
		m.list.table.List = widget.List{}
		m.list.show(chosen)
	}
	rows, title := m.list.table.Rows, c.T("Replays")
	if m.Level != "" {
		title = c.T("Replays of %s", plain.Label(m.Levels.Index.Name(m.Level), 24))
	}
	on := func(do func(records.Entry)) func(int) { return func(i int) { do(rows[i].Entry) } }
	screen.Replays{
		Title: title, Search: &m.search, Tabs: tabs, Tab: &m.tab, Table: m.list.table.Screen(screen.ReplaysID),
		Empty: m.whyEmpty(), About: m.about(m.list.table.Selected()), Scanning: m.scanning, ShowList: m.showList, Back: m.Window.Pop,
		Watch: on(func(e records.Entry) { m.Watch(e.Path) }), Options: on(m.openOptions),
		Rename: on(m.askName), Delete: on(m.confirmDeleting),
	}.Draw(c)
}

func (m *Menu) tabs() []string {
	counts := m.list.counts
	tabs := []string{m.Window.T("replays|Finished (%d)", counts[finished]), m.Window.T("replays|Unfinished (%d)", counts[unfinished])}
	if slices.ContainsFunc(m.entries, func(e records.Entry) bool { return e.Err != nil }) {
		tabs = append(tabs, m.Window.T("Unreadable (%d)", counts[unreadable]))
	}
	return tabs
}

func (m *Menu) whyEmpty() string {
	if len(m.entries) > 0 {
		return m.Window.T("No replay here matches.")
	}
	return m.Window.T("Every run is recorded and listed here, beside X-Moto's replays. You can also drop a .rpl file on the window.")
}

// about says what there is to know of a replay, which may be nil.
func (m *Menu) about(r *row) screen.Note {
	switch {
	case r == nil:
		return screen.Note{}
	case r.Err != nil:
		return screen.Note{Text: explain.Error(m.Window.Translator, r.Err), Colour: theme.Bad}
	case m.Levels.Index.Done && m.Levels.Index.Entry(r.Level) == nil:
		return screen.Note{Text: m.Window.T("Its level is not installed."), Colour: theme.Warn}
	case m.onOtherVersion(r):
		return screen.Note{Text: m.Window.T("It was ridden on another version of the level."), Colour: theme.Warn}
	case !r.Own:
		return screen.Note{Text: m.Window.T("It is in X-Moto's folder, which Berm only reads.")}
	case r.Temporary():
		const text locale.Text = "The latest %d unfinished runs are kept. Rename one to keep it for good."
		return screen.Note{Text: m.Window.T(text, records.MaxUnfinished)}
	}
	return screen.Note{}
}

func (m *Menu) onOtherVersion(r *row) bool {
	entry := m.Levels.Index.Entry(r.Level)
	if entry == nil || r.Version.IsZero() {
		return false
	}
	present, known := m.Levels.Ref(entry)
	return known && present.Version != r.Version
}

func (m *Menu) openOptions(e records.Entry) {
	w := m.Window
	buttons := screen.Buttons{{ID: "watch", Label: w.T("Watch"), Icon: paint.IconPlay, Do: w.Closing(func() { m.Watch(e.Path) })}}
	if e.Own {
		buttons = append(buttons,
			screen.Button{ID: "rename", Label: w.T("Rename"), Icon: paint.IconPencil, Do: w.Closing(func() { m.askName(e) })},
			screen.Button{ID: "delete", Label: w.T("Delete"), Icon: paint.IconBin, Do: w.Closing(func() { m.confirmDeleting(e) })})
	}
	rows := []screen.Row{screen.Note{Text: e.Path}, append(buttons, w.CancelButton()...)}
	w.Dialog("replay-options", func() screen.Dialog {
		return screen.Dialog{Title: e.Name(), Width: 600, Rows: rows}
	})
}
