package editor

import (
	"cmp"
	"os"
	"time"

	"berm/client/editor/draft"
	"berm/game/level/edit"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// scriptEvery is how often the script's file is looked at.
const scriptEvery = 400 * time.Millisecond

// scriptTemplate is what a level without a script offers to begin from.
//
// Untranslated: Lua, like the manual that explains it.
const scriptTemplate = `-- The level's script, in Lua. Save this file, and the level has it.

function OnLoad()
  -- Game.Message("Welcome!")
  return true
end

-- This is called when a rider enters the zone named zone1.
zone1 = {}
function zone1.OnEnter()
  -- Game.Message("Nearly there!")
end
`

// script is the level's script while a text editor has it.
type script struct {
	file draft.ScriptFile // the zero value until it is first asked for
	text string           // that the file had when it was last written or read
	busy bool
	next time.Duration
}

func (e *Editor) scriptButton() screen.Button {
	return screen.Button{ID: "script", Label: e.Window.T("Edit the script"), Icon: paint.IconKeyboard, Do: e.editScript}
}

// editScript hands the script to the maker's text editor.
func (e *Editor) editScript() {
	w, s := e.Window, &e.script
	if s.file.Path == "" {
		var err error
		s.file, err = draft.NewScriptFile(e.Folder)
		if err != nil {
			w.Complain(err)
			return
		}
	}
	file, code := s.file, cmp.Or(e.Doc().Script(), scriptTemplate)
	s.busy = true
	w.Background(func() func() {
		err := file.Write(code)
		return func() {
			s.busy, s.text = false, code
			w.Complain(err)
			if err == nil {
				e.launchTextEditor()
			}
		}
	})
}

func (e *Editor) launchTextEditor() {
	w, file := e.Window, e.script.file
	note := screen.Note{Text: w.T("Your text editor opens this file. Whenever you save it there, the level reloads it."), Colour: theme.Text}
	w.Dialog("script", func() screen.Dialog {
		return screen.Dialog{Title: w.T("The script"), Width: 620, Rows: []screen.Row{
			note, screen.Code{ID: "path", Text: file.Path, Copy: w.UI.Clipboard.Write}, screen.Buttons{{ID: "ok", Label: w.T("OK"), Do: w.Pop}},
		}}
	}).Focus.On("ok")
	w.Background(func() func() {
		err := file.Edit(w.Context())
		if err == nil {
			return nil
		}
		return func() {
			const format locale.Text = "No text editor could be started (%s). Open this file yourself: the level reloads it when you save it."
			note = screen.Note{Text: w.T(format, err), Colour: theme.Warn}
		}
	})
}

// followScript takes the script from its file whenever that has been saved.
func (e *Editor) followScript() {
	w, s := e.Window, &e.script
	if s.file.Path == "" || s.busy || w.Now < s.next {
		return
	}
	file, known := s.file, s.text
	s.busy, s.next = true, w.Now+scriptEvery
	w.Background(func() func() {
		text, err := file.Read() // it may be missing for a moment, while it is being saved
		return func() {
			s.busy = false
			if err != nil || text == known || s.text != known {
				return
			}
			s.text = text
			e.tools.Change(func(d *edit.Document) { d.SetScript(text) })
			w.Notices.Add(w.T("The script has been reloaded"), theme.Good)
			w.Log.Debug("script reloaded")
		}
	})
}

func (e *Editor) closeScript() {
	if path := e.script.file.Path; path != "" {
		e.Window.Background(func() func() {
			_ = os.Remove(path) // the level has all that it held
			return nil
		})
	}
}
