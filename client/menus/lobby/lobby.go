// Package lobby is a race's menus: the lobby, in which the host plans a race and the players vote, and the results.
package lobby

import (
	"time"

	"berm/client/explain"
	"berm/client/levels"
	"berm/client/menus/browser"
	"berm/client/prefs"
	"berm/client/remote"
	"berm/client/seats"
	"berm/client/window"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Lobby draws the menus of one race. Fill in its exported fields.
type Lobby struct {
	Window  *window.Window
	Prefs   *prefs.Store
	Seats   *seats.Seating
	Levels  *levels.Manager
	Gallery *browser.Gallery
	Game    *remote.Game
	View    *racer.View // kept up to date by the race

	Leave    func()
	OpenChat func() // not called in a private game

	// Replaying is the name of the rider whose finish is shown behind the results, or empty.
	Replaying string

	riders, cards, table widget.List
	plan                 action.RacePlan // what the host has asked for, which the view shows a round trip later
	remembers            bool            // changes to the plan are kept for next time
	again                bool            // the host has asked for the same race once more

	// Of the results on screen.
	shown   results
	since   time.Duration
	counted int
}

// Draw draws the lobby or the results, whichever the race has come to.
func (l *Lobby) Draw(c *widget.Context) {
	if l.View.Phase == action.Results || l.View.Phase == action.Standings {
		l.drawResults(c)
		return
	}
	l.shown = results{}
	if l.again {
		l.again = false
		l.Game.Racer.Start()
	}
	l.drawLobby(c)
}

func (l *Lobby) drawLobby(c *widget.Context) {
	page := screen.Lobby{
		Status: l.status(), Tools: l.tools(), Plan: l.rows(), Entrants: l.entrants(), Riders: &l.riders,
		Levels: l.plannedLevels(), Seats: l.Seats.Strip(), Back: l.Leave,
	}
	switch {
	case l.View.Missing != nil, l.View.Classic:
		page.Main = l.leaveButton()
	case l.View.Phase == action.Lobby && l.Game.Private:
		page.Main = screen.Button{ID: "start", Label: c.T("Start"), Icon: paint.IconPlay, Do: l.Game.Racer.Start}
	case l.View.Phase == action.Lobby:
		page.Main = l.readyButton(c.T("Ready"))
	}
	if len(l.View.Candidates) > 0 {
		page.Levels = l.ballot(c, page.Main.ID)
	}
	for seat := range page.Seats.Seats {
		page.Keys = append(page.Keys, l.Seats.Input.ControlHints(seat))
	}
	page.Draw(c)
}

func (l *Lobby) tools() (tools []screen.Button) {
	planning := l.View.Host && l.View.Phase == action.Lobby
	if planning && !l.Game.Private {
		tools = append(tools, screen.Button{ID: "start-now", Label: l.Window.T("Start now"), Icon: paint.IconPlay, Do: l.Game.Racer.Start})
	}
	if planning {
		tools = append(tools, screen.Button{ID: "pick-levels", Label: l.Window.T("Pick levels"), Icon: paint.IconFlag, Do: l.pickLevels})
	}
	if l.View.Phase == action.Lobby && !l.View.Classic {
		tools = append(tools, l.Seats.PhoneButton())
	}
	if !l.Game.Private {
		tools = append(tools, l.chatButton())
	}
	return tools
}

func (l *Lobby) rows() []screen.Row {
	v := l.View
	switch {
	case v.Classic && v.Missing == nil:
		text := l.Window.T("This is X-Moto's server. It picks the levels, and lets only the first seat at each machine race.")
		return []screen.Row{screen.Note{Text: text, Colour: theme.Text}}
	case v.Missing != nil:
		return []screen.Row{
			screen.Note{
				Text: l.Window.Sentences(l.Window.T("You sit this round out."), explain.Error(l.Window.Translator, v.Missing)), Colour: theme.Warn,
			},
		}
	case v.Phase != action.Lobby:
		return append([]screen.Row{screen.Busy{Text: l.Window.T("Getting the level ready")}}, l.planSummary()...)
	case !v.Host:
		return l.planSummary()
	}
	return l.planRows()
}

func (l *Lobby) leaveButton() screen.Button {
	return screen.Button{ID: "leave-race", Label: l.Window.T("Leave the race"), Icon: paint.IconCross, Do: l.Leave}
}

func (l *Lobby) chatButton() screen.Button {
	return screen.Button{ID: "chat", Label: l.Window.T("Chat"), Icon: paint.IconPeople, Do: l.OpenChat}
}

// readyButton says that this machine is ready, with a label, or takes that back.
func (l *Lobby) readyButton(label string) screen.Button {
	r := l.Game.Racer
	if l.View.Ready {
		return screen.Button{ID: "ready", Label: l.Window.T("Wait for me"), Icon: paint.IconCross, Do: func() { r.SetReady(false) }}
	}
	return screen.Button{ID: "ready", Label: label, Icon: paint.IconCheck, Do: func() { r.SetReady(true) }}
}
