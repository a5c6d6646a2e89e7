package editor

import (
	"berm/client/menus/pause"
	"berm/client/window"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/plain"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

func (e *Editor) openMenu() {
	w := e.Window
	leaveFor := func(next func()) func() { return w.Closing(func() { e.leave(next) }) }
	pause.Open(w, func() (string, []screen.Row) {
		rows := []screen.Row{
			screen.Buttons{
				{ID: "resume", Label: "Keep editing", Icon: paint.IconPencil, Do: w.Pop},
				e.scriptButton(),
				{ID: "keys", Label: "Keys", Icon: paint.IconKeyboard, Do: e.openKeys},
			},
			screen.Note{},
			e.infoRow("name", "Name", func(info *level.Info) *string { return &info.Name }),
			e.infoRow("author", "Author", func(info *level.Info) *string { return &info.Author }),
			e.infoRow("description", "Description", func(info *level.Info) *string { return &info.Description }),
			screen.Buttons{
				{ID: "save-copy", Label: "Save a copy", Icon: paint.IconCopy, Do: w.Closing(func() { e.saveCopy(nil) })},
				{ID: "new", Label: "New level", Icon: paint.IconPlus, Do: leaveFor(e.New)},
				{ID: "open", Label: "Open a level", Icon: paint.IconFlag, Do: leaveFor(e.Browse)},
				{ID: "leave", Label: "Leave", Icon: paint.IconCross, Do: leaveFor(func() {})},
			},
		}
		rows = append(rows, e.offerRows()...)
		if e.Online != nil {
			rows = append(rows, e.Online.PauseButtons())
		}
		return "Level editor", rows
	})
}

func (e *Editor) infoRow(id widget.ID, label string, of func(*level.Info) *string) screen.Row {
	text := *of(new(e.Doc().Info()))
	return screen.Value{ID: id, Label: label, Value: plain.Line(text), Do: func() {
		e.Window.Ask(window.Question{Title: label, Answer: text, Limit: edit.MaxTextBytes}, func(answer string) {
			e.setInfo(func(info *level.Info) { *of(info) = answer })
		})
	}}
}

func (e *Editor) setInfo(change func(*level.Info)) {
	info := e.Doc().Info()
	change(&info)
	if info != e.Doc().Info() {
		e.tools.Change(func(d *edit.Document) { d.SetInfo(info) })
	}
}

// leave closes the editor and goes on to something else, after asking about unsaved work.
func (e *Editor) leave(next func()) {
	w := e.Window
	leave := func() {
		e.files.saved = e.Doc() // so that no backup stays
		w.Remove(e.screen)
		next()
	}
	if !e.unsaved() {
		leave()
		return
	}
	w.Dialog("unsaved", func() screen.Dialog {
		return screen.Dialog{Title: "Save your changes?", Rows: []screen.Row{
			screen.Note{Text: "The level has changed since it was last saved.", Colour: theme.Text},
			append(screen.Buttons{
				{ID: "save", Label: "Save", Do: w.Closing(func() { e.save(func() { e.leave(next) }) })},
				{ID: "discard", Label: "Discard them", Do: leave},
			}, w.CancelButton()...),
		}}
	})
}
