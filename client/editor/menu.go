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
				{ID: "resume", Label: w.T("Keep editing"), Icon: paint.IconPencil, Do: w.Pop},
				e.scriptButton(),
				{ID: "keys", Label: w.T("Keys"), Icon: paint.IconKeyboard, Do: e.openKeys},
			},
			screen.Note{},
			e.infoRow("name", w.T("Name"), func(info *level.Info) *string { return &info.Name }),
			e.infoRow("author", w.T("Author"), func(info *level.Info) *string { return &info.Author }),
			e.infoRow("description", w.T("Description"), func(info *level.Info) *string { return &info.Description }),
			screen.Buttons{
				{ID: "save-copy", Label: w.T("Save a copy"), Icon: paint.IconCopy, Do: w.Closing(func() { e.saveCopy(nil) })},
				{ID: "new", Label: w.T("New level"), Icon: paint.IconPlus, Do: leaveFor(e.New)},
				{ID: "open", Label: w.T("Open a level"), Icon: paint.IconFlag, Do: leaveFor(e.Browse)},
				{ID: "leave", Label: w.T("Leave"), Icon: paint.IconCross, Do: leaveFor(func() {})},
			},
		}
		rows = append(rows, e.offerRows()...)
		if e.Online != nil {
			rows = append(rows, e.Online.PauseButtons())
		}
		return w.T("Level editor"), rows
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
		return screen.Dialog{Title: w.T("Save your changes?"), Rows: []screen.Row{
			screen.Note{Text: w.T("The level has changed since it was last saved."), Colour: theme.Text},
			append(screen.Buttons{
				{ID: "save", Label: w.T("Save"), Do: w.Closing(func() { e.save(func() { e.leave(next) }) })},
				{ID: "discard", Label: w.T("Discard them"), Do: leave},
			}, w.CancelButton()...),
		}}
	})
}
