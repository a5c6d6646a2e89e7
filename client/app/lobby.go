package app

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"berm/client/explain"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/netcode/session"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// lobby is the state of a race's menus.
type lobby struct {
	state   screen.LobbyState
	results widget.List
	plan    action.RacePlan // the host's wish, which the view shows a round trip later
}

func (r *racing) drawLobby(c *widget.Context) {
	v := r.view
	page := screen.Lobby{State: &r.state, Status: r.status(), Entrants: r.entrants(), Seats: r.seats.Strip(), Back: r.confirmRetiring}
	levels := v.Plan.Levels
	page.Heading = fmt.Sprintf("A cup of %s", rounds(v.Plan.Rounds))
	switch {
	case v.Level.ID != "" && r.phase != action.Lobby:
		page.Heading, levels = r.roundName(), []string{v.Level.ID}
	case v.Classic:
		page.Heading = "X-Moto's race"
	case len(levels) == 0:
		page.Heading += ", on levels that the server picks"
	}
	page.Count, page.Card = len(levels), func(i int) screen.LevelCard { return r.cardOf(levels[i]) }
	if len(v.Candidates) > 0 {
		page.Heading, page.Count, page.Card, page.Vote = "Vote for the next level", len(v.Candidates), r.ballot, r.vote
	}
	page.Rows = r.lobbyRows()
	page.Draw(c)
}

func rounds(n int) string {
	if n == 1 {
		return "one round"
	}
	return fmt.Sprint(n, " rounds")
}

func (r *racing) roundName() string {
	if r.view.Round == 0 {
		return r.levels.Index.Name(r.view.Level.ID)
	}
	return fmt.Sprintf("Round %d of %d: %s", r.view.Round, r.view.Plan.Rounds, r.levels.Index.Name(r.view.Level.ID))
}

func (r *racing) cardOf(level string) screen.LevelCard {
	if entry := r.levels.Index.Entry(level); entry != nil {
		return r.gallery.Card(entry)
	}
	return screen.LevelCard{Name: level, Author: "Not on this machine"}
}

func (r *racing) ballot(i int) screen.LevelCard {
	candidate := r.view.Candidates[i]
	card := r.cardOf(candidate.Level)
	if candidate.Votes > 0 {
		card.Badge = strconv.Itoa(candidate.Votes)
	}
	if slices.Contains(r.view.Votes[:], candidate.Level) {
		card.Badge = strings.TrimSpace(card.Badge + " yours")
	}
	return card
}

// vote backs a level for everybody at this machine, since they share the lobby's menu.
func (r *racing) vote(i int) {
	for seat := range r.riding {
		r.racer.Vote(seat, r.view.Candidates[i].Level)
	}
}

func (r *racing) lobbyRows() []screen.Row {
	v := r.view
	switch {
	case v.Missing != nil:
		return []screen.Row{screen.Note{Text: "You sit this round out. " + explain.Error(v.Missing), Colour: theme.Warn}, r.leaveButton()}
	case v.Classic:
		return []screen.Row{
			screen.Note{Text: "This is X-Moto's server. It picks the levels, and lets only the first seat at each machine race.", Colour: theme.Text},
			r.leaveButton(),
		}
	case r.phase != action.Lobby:
		return []screen.Row{screen.Busy{Text: "Getting the level ready"}}
	case !v.Host:
		return []screen.Row{r.readyButtons(), screen.Fact{Name: "Rules", Value: ruleNames()[v.Plan.Rules]}}
	}
	return r.planRows()
}

func (r *racing) leaveButton() screen.Buttons {
	return screen.Buttons{{ID: "leave-race", Label: "Leave the race", Do: r.confirmRetiring}}
}

// readyButtons move the race on. At a private server there is nobody to wait for.
func (r *racing) readyButtons() screen.Buttons {
	if r.private {
		label := map[action.Phase]string{action.Lobby: "Start", action.Results: "Go on", action.Standings: "New cup"}[r.phase]
		return screen.Buttons{{ID: "start", Label: label, Icon: paint.IconPlay, Do: r.racer.Start}}
	}
	buttons := screen.Buttons{{ID: "ready", Label: "Ready", Icon: paint.IconCheck, Do: func() { r.racer.SetReady(true) }}}
	if r.view.Ready {
		buttons[0] = screen.Button{ID: "ready", Label: "Not ready", Icon: paint.IconCross, Do: func() { r.racer.SetReady(false) }}
	}
	if r.view.Host {
		buttons = append(buttons, screen.Button{ID: "start-now", Label: "Start now", Icon: paint.IconPlay, Do: r.racer.Start})
	}
	return append(buttons, screen.Button{ID: "chat", Label: "Chat", Icon: paint.IconPeople, Do: r.openChat})
}

func (r *racing) status() string {
	switch v := r.view; {
	case r.company.Status().State != session.Connected:
		return "Connecting"
	case v.Left > 0 && (r.phase == action.Lobby || r.phase >= action.Results):
		return fmt.Sprintf("Going on in %d s", seconds(v.Left))
	case r.phase == action.Lobby && (v.Ready || v.Classic):
		return "Waiting for the others"
	}
	return ""
}

func (r *racing) entrants() []screen.Entrant {
	entrants := make([]screen.Entrant, len(r.view.Entrants))
	for i, e := range r.view.Entrants {
		entrants[i] = screen.Entrant{
			Name: e.Name, Colour: r.colourOf(&e), Own: e.Own, Ready: e.Ready, Place: e.Place,
			Gap: e.Gap, Fate: fateName(e.Fate), Gained: e.Gained, Points: e.Points,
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

func (r *racing) colourOf(e *racer.Entrant) paint.Colour {
	return r.seats.Palette.Colour(r.company.EntrantLivery(e))
}

func (r *racing) drawResults(c *widget.Context) {
	page := screen.Results{
		Title: r.roundName(), Status: r.status(), List: &r.results, Entrants: r.entrants(),
		Buttons: r.leaveButton(), Back: r.confirmRetiring,
		Count: len(r.view.Candidates), Card: r.ballot, Vote: r.vote, Ballot: &r.state.Levels,
	}
	if !r.view.Classic {
		page.Buttons = append(r.readyButtons(), page.Buttons...)
	}
	page.Final = r.phase == action.Standings
	if page.Final {
		page.Title = "Final standings"
	}
	page.Draw(c)
}
