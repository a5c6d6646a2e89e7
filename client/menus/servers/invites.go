package servers

import (
	"strings"

	"berm/client/remote"
	"berm/client/window"
	"berm/game/plain"
	"berm/netcode/join"
	"berm/netcode/nat/invite"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/theme"
)

// Ask names where a link leads, and calls agreed if the player wants to go there. Current is the game that they are in, or nil.
func Ask(w *window.Window, to join.Destination, current *remote.Game, agreed func()) {
	rows := []screen.Row{screen.Note{Text: w.T("A link leads to the game at:")}, screen.Note{Text: place(to), Colour: theme.Text}}
	if to.Rendezvous != "" && len(to.Hosts) > 0 {
		rows = append(rows, screen.Note{Text: w.T("It also asks this server for the way: %s", plain.Line(to.Rendezvous))})
	}
	rows = append(rows, screen.Note{Text: w.T("Its host will see your name and your address.")})
	switch {
	case current == nil:
	case current.Hosted != nil && !current.Private:
		rows = append(rows, screen.Note{Text: w.T("Joining ends the game that you host, for everybody in it."), Colour: theme.Warn})
	default:
		rows = append(rows, screen.Note{Text: w.T("Joining leaves the game that you are in."), Colour: theme.Warn})
	}
	rows = append(rows, append(w.CancelButton(), screen.Button{ID: "join", Label: w.T("Join"), Do: w.Closing(agreed)}))
	w.Log.Debug("link", "to", place(to))
	w.Dialog("link", func() screen.Dialog { return screen.Dialog{Title: w.T("Join this game?"), Rows: rows} })
}

// place names the machines of a destination. An invite may know only the server that introduces its host.
func place(to join.Destination) string {
	if len(to.Hosts) == 0 {
		return plain.Line(to.Rendezvous)
	}
	return strings.Join(to.Hosts, ", ")
}

// clipboardOffer is the invite or link on the clipboard, as a game to pick.
type clipboardOffer struct {
	game    *screen.Game // nil while there is none
	reading chan string  // nil unless a read is under way
	focused bool         // the window had the focus in the last frame
}

// update reads the clipboard when the screen opens, and each time that the player comes back from another program.
// It reports whether a new invite has turned up.
func (o *clipboardOffer) update(tr *locale.Translator, focused bool, paste func() (string, error)) (isNew bool) {
	if focused && !o.focused {
		// The owner of the clipboard may never answer, so closing the window does not wait for this.
		reading := make(chan string, 1)
		go func() {
			text, _ := paste() // the player has not asked for it, so a failure is no news
			reading <- text
		}()
		o.reading = reading
	}
	o.focused = focused
	select {
	case text := <-o.reading:
		before := o.game
		o.game, o.reading = offered(tr, text), nil
		return o.game != nil && (before == nil || *before != *o.game)
	default:
		return false
	}
}

// offered returns the game that copied text leads to, or nil. Whatever else people copy is never taken for an address.
func offered(tr *locale.Translator, text string) *screen.Game {
	const longest = 4096
	if len(text) > longest || !invite.IsCode(text) && !invite.IsURL(text) {
		return nil
	}
	to, err := join.Locate(text)
	if err != nil {
		return nil
	}
	return &screen.Game{Name: tr.T("The invite on your clipboard"), Address: to.Target, LeadsTo: place(to)}
}
