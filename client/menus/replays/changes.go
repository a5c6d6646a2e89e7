package replays

import (
	"slices"

	"berm/client/records"
	"berm/client/window"
)

func (m *Menu) askName(e records.Entry) {
	if !e.Own {
		m.Window.Complain(records.ErrNotOwnReplay)
		return
	}
	question := window.Question{
		Title: m.Window.T("Rename the replay"), Help: m.Window.T("A replay that you have named is kept for good."), Answer: e.Name(),
		Limit: records.MaxReplayName, Selected: true,
		Check: func(name string) error {
			hasName := func(other records.Entry) bool { return other.Own && other.Path != e.Path && other.Name() == name }
			if slices.ContainsFunc(m.entries, hasName) {
				return records.ErrNameTaken
			}
			return records.CheckReplayName(name)
		},
	}
	m.Window.Ask(question, func(name string) { m.change(e, func() (string, error) { return m.Archive.Rename(e, name) }) })
}

func (m *Menu) confirmDeleting(e records.Entry) {
	if !e.Own {
		m.Window.Complain(records.ErrNotOwnReplay)
		return
	}
	text := m.Window.T("This deletes %s, and cannot be undone. Best times and their ghosts stay.", e.Name())
	m.Window.Confirm(m.Window.T("Delete this replay?"), text, m.Window.T("Delete"), func() {
		m.change(e, func() (string, error) { return "", m.Archive.Delete(e) })
	})
}

// change does something to a replay's file in the background. That returns where the file is now, or "" if it has gone.
func (m *Menu) change(e records.Entry, do func() (path string, err error)) {
	m.Window.Background(func() func() {
		path, err := do()
		return func() {
			m.Window.Complain(err)
			at := slices.IndexFunc(m.entries, func(other records.Entry) bool { return other.Path == e.Path })
			if err != nil || at < 0 {
				return
			}
			m.entries[at].Path = path
			if path == "" {
				m.entries = slices.Delete(m.entries, at, at+1)
			}
			m.fill()
			m.list.table.Select(func(r *row) bool { return r.Path == path })
			m.Window.Log.Debug("replay changed", "from", e.Path, "to", path)
		}
	})
}
