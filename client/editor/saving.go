package editor

import (
	"errors"
	"time"

	"berm/assets/library"
	"berm/client/editor/draft"
	"berm/client/explain"
	"berm/client/window"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/plain"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/theme"
)

// backupEvery is the most work that a crash loses.
const backupEvery = 2 * time.Second

// files is what the editor knows of the disk.
type files struct {
	folders draft.Folders
	file    draft.File
	saved   *edit.Document // as it was opened or last saved; nil if it came from a backup
	saving  bool

	backup     *draft.Backup
	backedUp   draft.Draft // what the backup holds; the zero value if there is none
	backups    int         // how many writes have been begun
	nextBackup time.Duration
}

// openedFiles is a level that has just been read.
type openedFiles struct {
	files
	doc     *edit.Document
	problem error // with a backup, which does not keep the level from opening
}

func openFiles(folder string, folders draft.Folders, source Source, fresh draft.Draft) (openedFiles, error) {
	if source != nil {
		var err error
		fresh, err = source(folders)
		if err != nil {
			return openedFiles{}, err
		}
	}
	opened := openedFiles{files: files{folders: folders, file: fresh.File, saved: fresh.Doc}, doc: fresh.Doc}
	if source == nil || fresh.File.Path != "" {
		opened.backup, opened.backedUp, opened.problem = draft.Recover(folder, fresh.File.Path)
	}
	if opened.backup == nil {
		opened.backup = draft.NewBackup(folder)
	} else {
		opened.doc, opened.file, opened.saved = opened.backedUp.Doc, opened.backedUp.File, nil
	}
	return opened, nil
}

// release lets go of a level that the editor has not been opened on after all.
func (o openedFiles) release() {
	if o.backup != nil {
		o.backup.Close()
	}
}

func (e *Editor) unsaved() bool { return e.Doc() != e.files.saved }

// unsavedWork returns what the backup should hold.
func (e *Editor) unsavedWork() draft.Draft {
	if !e.unsaved() {
		return draft.Draft{}
	}
	return draft.Draft{Doc: e.Doc(), File: e.files.file}
}

// backupWriter returns a function that brings the backup up to date, for the background.
func (e *Editor) backupWriter() func() error {
	f, work := &e.files, e.unsavedWork()
	f.backups++
	f.backedUp = work
	number, backup := f.backups, f.backup
	return func() error { return backup.Write(number, work) }
}

func (e *Editor) backUp() {
	w := e.Window
	if w.Now < e.files.nextBackup || e.tools.Dragging() && w.Now < e.files.nextBackup+backupEvery {
		return
	}
	e.files.nextBackup = w.Now + backupEvery
	if e.unsavedWork() != e.files.backedUp {
		write := e.backupWriter()
		w.Background(func() func() {
			err := write()
			return func() {
				w.Complain(err)
				w.Log.Debug("backed up")
			}
		})
	}
}

// closeFiles leaves unsaved work in the backup: the window may have been closed, or a host may have called the player away.
func (e *Editor) closeFiles() {
	write, backup := e.backupWriter(), e.files.backup
	e.Window.Background(func() func() {
		err := write()
		backup.Close()
		return func() { e.Window.Complain(err) }
	})
}

// save saves the level, after asking for a name if it has none, and then calls done unless that is nil.
func (e *Editor) save(done func()) {
	e.tools.Finish()
	if e.files.file.Path != "" || e.Doc().Info().Name != e.Window.T(NewName) {
		e.write(e.files.file, done)
		return
	}
	e.Window.Ask(window.Question{Title: e.Window.T("Name your level"), Help: e.Window.T("It is saved among your own levels."), Limit: 60},
		func(name string) {
			if name != "" {
				e.setInfo(func(info *level.Info) { info.Name = name })
			}
			e.write(e.files.file, done)
		})
}

// saveCopy goes on with a copy of the level, in a new file.
func (e *Editor) saveCopy(done func()) {
	if e.files.saving {
		return
	}
	id := draft.NewID()
	e.tools.Amend(func(d *edit.Document) { draft.MakeCopy(d, id) })
	e.files.file = draft.File{}
	e.write(draft.File{}, done)
}

func (e *Editor) write(to draft.File, done func()) {
	w, f, doc, all := e.Window, &e.files, e.Doc(), e.Levels.Collection().Library
	if f.saving {
		return
	}
	f.saving = true
	folders := f.folders
	w.Background(func() func() {
		file, err := folders.Save(draft.Draft{Doc: doc, File: to})
		var ref level.Ref
		if err == nil {
			ref = list(all, file.Path)
		}
		return func() {
			f.saving = false
			switch {
			case !w.Has(e.screen):
				w.Complain(err)
			case errors.Is(err, draft.ErrChanged):
				e.openConflict(done)
			case err != nil:
				w.Tell(w.T("The level was not saved"), explain.Error(w.Translator, err))
			default:
				f.file, f.saved, f.nextBackup, e.shared = file, doc, 0, ref
				e.announceSave(done)
			}
		}
	})
}

// list has a saved level show among the others, from where friends can fetch it, and returns its version. It is slow.
func list(all *library.Library, path string) level.Ref {
	entry, err := all.AddSaved(path)
	if err != nil {
		return level.Ref{}
	}
	version, err := all.Version(entry.File)
	if err != nil {
		return level.Ref{}
	}
	return level.Ref{ID: entry.ID, Version: version}
}

func (e *Editor) announceSave(done func()) {
	text := e.Window.T("Saved %s", plain.Line(e.files.file.Path))
	if e.Game != nil && e.Game.Hosted != nil {
		text = e.Window.T("Saved. Your friends ride this version now.")
	}
	e.Window.Notices.Add(text, theme.Good)
	e.Window.Log.Debug("saved", "file", e.files.file.Path)
	if done != nil {
		done()
	}
}

func (e *Editor) openConflict(done func()) {
	w := e.Window
	const format locale.Text = "Another program has changed %s since it was opened here, so Berm leaves it as it is."
	text := w.T(format, plain.Line(e.files.file.Path))
	w.Dialog("conflict", func() screen.Dialog {
		return screen.Dialog{Title: w.T("The file has changed"), Width: 620, Rows: []screen.Row{
			screen.Note{Text: text, Colour: theme.Text},
			append(screen.Buttons{
				{ID: "save-copy", Label: w.T("Save mine as a copy"), Do: w.Closing(func() { e.saveCopy(done) })},
				{ID: "reload", Label: w.T("Open theirs"), Do: w.Closing(e.reload)},
			}, w.CancelButton()...),
		}}
	})
}

// reload takes the level from its file. Undo brings back what the editor had.
func (e *Editor) reload() {
	w, f := e.Window, &e.files
	folders, file := f.folders, library.NamedFile(f.file.Path)
	w.Background(func() func() {
		opened, err := folders.Open(file)
		return func() {
			w.Complain(err)
			if err == nil {
				e.tools.Load(opened.Doc)
				f.file, f.saved = opened.File, opened.Doc
			}
		}
	})
}
