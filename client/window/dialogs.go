package window

import (
	"strings"
	"time"

	"berm/client/explain"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// patience is how long a player waits without being told for what.
const patience = 250 * time.Millisecond

// Dialog opens a box over the screens. Its content is made anew in each frame,
// and unless that says otherwise, cancelling closes it.
func (w *Window) Dialog(name string, content func() screen.Dialog) *Screen {
	return w.Push(&Screen{Name: name, Overlay: true, Draw: func(c *widget.Context) {
		box := content()
		if box.Cancel == nil {
			box.Cancel = w.Pop
		}
		box.Draw(c)
	}})
}

// CancelButton returns a row that closes the top screen.
func (w *Window) CancelButton() screen.Buttons {
	return screen.Buttons{{ID: "cancel", Label: w.T("Cancel"), Do: w.Pop}}
}

// Closing returns a function that closes the top screen and then does something.
func (w *Window) Closing(do func()) func() {
	return func() {
		w.Pop()
		do()
	}
}

// Wait holds the input until its screen is replaced. It shows only if that takes a while, and can be cancelled.
func (w *Window) Wait(text string) *Screen {
	began := w.Now
	return w.Push(&Screen{Name: "waiting", Overlay: true, Waiting: true, Draw: func(c *widget.Context) {
		if w.Now-began > patience {
			screen.Dialog{Title: c.T("One moment"), Rows: []screen.Row{screen.Busy{Text: text}, w.CancelButton()}, Cancel: w.Pop}.Draw(c)
		}
	}})
}

// Tell shows a message until the player has read it.
func (w *Window) Tell(title, text string) {
	w.Log.Debug("message", "title", title, "text", text)
	w.Dialog("message", func() screen.Dialog {
		return screen.Dialog{
			Title: title, Rows: []screen.Row{
				screen.Note{Text: text, Colour: theme.Text}, screen.Buttons{{ID: "ok", Label: w.T("OK"), Do: w.Pop}},
			},
		}
	})
}

// Confirm asks before doing something. The focus starts on not doing it.
func (w *Window) Confirm(title, text, verb string, do func()) {
	w.Dialog("confirm", func() screen.Dialog {
		return screen.Dialog{Title: title, Rows: []screen.Row{
			screen.Note{Text: text, Colour: theme.Text},
			append(w.CancelButton(), screen.Button{ID: "confirm", Label: verb, Do: w.Closing(do)}),
		}}
	})
}

// A Question is a line of text to ask for.
type Question struct {
	Title, Help, Answer string
	Limit               int // characters; 0 for a generous one
	Secret              bool
	Selected            bool // typing replaces the answer that is there
	// Check, if set, says why an answer will not do.
	Check func(answer string) error
	// Cancel, if set, is called in place of closing the dialog.
	Cancel func()
}

// Ask opens a dialog that stays until its answer will do, or it is cancelled.
func (w *Window) Ask(q Question, accept func(answer string)) *Screen {
	field := widget.Field{Limit: q.Limit, Secret: q.Secret}
	field.SetText(q.Answer)
	if q.Selected {
		field.SelectAll()
	}
	note := screen.Note{Text: q.Help}
	done := func() {
		answer := field.Text()
		if !q.Secret {
			answer = strings.TrimSpace(answer)
		}
		if q.Check != nil {
			if err := q.Check(answer); err != nil {
				note = screen.Note{Text: explain.Error(w.Translator, err), Colour: theme.Bad}
				return
			}
		}
		w.Pop()
		accept(answer)
	}
	if q.Cancel == nil {
		q.Cancel = w.Pop
	}
	return w.Dialog("question", func() screen.Dialog {
		return screen.Dialog{Title: q.Title, Cancel: q.Cancel, Rows: []screen.Row{
			screen.Entry{ID: "answer", Hint: q.Title, Field: &field, Confirm: done}, note,
			screen.Buttons{{ID: "ok", Label: w.T("OK"), Do: done}, {ID: "cancel", Label: w.T("Cancel"), Do: q.Cancel}},
		}}
	})
}

// Complain shows an error, if there is one, without stopping the game.
func (w *Window) Complain(err error) {
	if err != nil {
		w.Log.Warn("problem", "error", err)
		w.Notices.Add(explain.Error(w.Translator, err), theme.Bad)
	}
}
