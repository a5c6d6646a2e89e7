// Package lobby is a race's menus: the lobby, in which the host plans a cup and the players vote, and the results.
package lobby

import (
	"fmt"

	"berm/client/explain"
	"berm/client/levels"
	"berm/client/menus/browser"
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
	Seats   *seats.Seating
	Levels  *levels.Manager
	Gallery *browser.Gallery
	Game    *remote.Game
	View    *racer.View // kept up to date by the race

	Leave    func()
	OpenChat func() // not called in a private game

	state   screen.LobbyState
	results widget.List
	plan    action.RacePlan // what the host has asked for, which the view shows a round trip later
}

// Draw draws the lobby or the results, whichever the race has come to.
func (l *Lobby) Draw(c *widget.Context) {
	if l.View.Phase == action.Results || l.View.Phase == action.Standings {
		l.drawResults(c)
	} else {
		l.drawLobby(c)
	}
}

func (l *Lobby) drawLobby(c *widget.Context) {
	v := l.View
	page := screen.Lobby{State: &l.state, Status: l.status(), Entrants: l.entrants(), Seats: l.Seats.Strip(), Back: l.Leave}
	ids := v.Plan.Levels
	page.Heading = fmt.Sprintf("A cup of %s", rounds(v.Plan.Rounds))
	switch {
	case v.Level.ID != "" && v.Phase != action.Lobby:
		page.Heading, ids = l.roundName(), []string{v.Level.ID}
	case v.Classic:
		page.Heading = "X-Moto's race"
	case len(ids) == 0:
		page.Heading += ", on levels that the server picks"
	}
	page.Count, page.Card = len(ids), func(i int) screen.LevelCard { return l.levelCard(ids[i]) }
	if len(v.Candidates) > 0 {
		page.Heading, page.Count, page.Card, page.Vote = "Vote for the next level", len(v.Candidates), l.candidateCard, l.vote
	}
	page.Rows = l.rows()
	page.Draw(c)
}

func (l *Lobby) levelCard(id string) screen.LevelCard {
	if entry := l.Levels.Index.Entry(id); entry != nil {
		return l.Gallery.Card(entry)
	}
	return screen.LevelCard{Name: id, Author: "Not on this machine"}
}

func (l *Lobby) rows() []screen.Row {
	v := l.View
	switch {
	case v.Missing != nil:
		return []screen.Row{screen.Note{Text: "You sit this round out. " + explain.Error(v.Missing), Colour: theme.Warn}, l.leaveButton()}
	case v.Classic:
		const text = "This is X-Moto's server. It picks the levels, and lets only the first seat at each machine race."
		return []screen.Row{screen.Note{Text: text, Colour: theme.Text}, l.leaveButton()}
	case v.Phase != action.Lobby:
		return []screen.Row{screen.Busy{Text: "Getting the level ready"}}
	case !v.Host:
		return []screen.Row{l.readyButtons(), screen.Fact{Name: "Rules", Value: ruleNames()[v.Plan.Rules]}}
	}
	return l.planRows()
}

func (l *Lobby) leaveButton() screen.Buttons {
	return screen.Buttons{{ID: "leave-race", Label: "Leave the race", Do: l.Leave}}
}

// readyButtons move the race on. In a private game there is nobody to wait for.
func (l *Lobby) readyButtons() screen.Buttons {
	r := l.Game.Racer
	if l.Game.Private {
		label := map[action.Phase]string{action.Lobby: "Start", action.Results: "Go on", action.Standings: "New cup"}[l.View.Phase]
		return screen.Buttons{{ID: "start", Label: label, Icon: paint.IconPlay, Do: r.Start}}
	}
	buttons := screen.Buttons{{ID: "ready", Label: "Ready", Icon: paint.IconCheck, Do: func() { r.SetReady(true) }}}
	if l.View.Ready {
		buttons[0] = screen.Button{ID: "ready", Label: "Not ready", Icon: paint.IconCross, Do: func() { r.SetReady(false) }}
	}
	if l.View.Host {
		buttons = append(buttons, screen.Button{ID: "start-now", Label: "Start now", Icon: paint.IconPlay, Do: r.Start})
	}
	return append(buttons, screen.Button{ID: "chat", Label: "Chat", Icon: paint.IconPeople, Do: l.OpenChat})
}

func (l *Lobby) entrants() []screen.Entrant {
	entrants := make([]screen.Entrant, len(l.View.Entrants))
	for i, e := range l.View.Entrants {
		entrants[i] = screen.Entrant{
			Name: e.Name, Colour: l.Seats.Palette.Colour(l.Game.EntrantLivery(&e)), Own: e.Own, Ready: e.Ready, Place: e.Place,
			Gap: e.Gap, Fate: FateName(e.Fate), Gained: e.Gained, Points: e.Points,
		}
		if e.Fate == action.Finished {
			entrants[i].Time = e.Time
		}
		if e.Away {
			entrants[i].Name += " (away)"
		}
	}
	return entrants
}
