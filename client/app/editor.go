package app

import (
	"berm/assets/library"
	"berm/client/editor"
	"berm/client/editor/draft"
	"berm/client/menus/browser"
)

// Edit opens the editor over the present screen. A nil source opens unsaved work if there is any, or else a new level.
func (a *App) Edit(source editor.Source) {
	e := &editor.Editor{
		Window: a.Window, Runner: a.Runner, Loader: a.Loader, Prefs: a.Prefs, Seats: a.Seats, Levels: a.Levels, Folder: a.dirs.Editor(),
		New: func() { a.editDraft(draft.New(a.Window.T(editor.NewName), a.Seats.FirstPlayer().Name)) },
		Browse: func() {
			a.goHome()
			a.Gallery.Open(browser.Purpose{Title: a.Window.T("Open in the editor"), Pick: a.editLevel}, "")
		},
	}
	if a.Online != nil {
		e.Game, e.Online, e.Boards = a.Online.Game, a.Online, a.boards
	}
	e.Open(source)
}

func (a *App) editDraft(d draft.Draft) {
	a.Edit(func(draft.Folders) (draft.Draft, error) { return d, nil })
}

func (a *App) editLevel(entry *library.Entry) {
	file := entry.File
	a.Edit(func(folders draft.Folders) (draft.Draft, error) { return folders.Open(file) })
}

// startEditor opens what the command line names: a file, an id, a file that is to be made, or nothing.
func (a *App) startEditor(name string) error {
	if name == "" {
		a.Edit(nil)
		return nil
	}
	collection := a.Levels.Collection()
	opened, err := editor.Folders(collection).OpenNamed(a.Window.Context(), collection.Library, name, a.Seats.FirstPlayer().Name)
	if err == nil {
		a.editDraft(opened)
	}
	return err
}
