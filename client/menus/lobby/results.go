package lobby

import (
	"slices"

	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/widget"
)

// results tells one table from the next.
type results struct {
	phase action.Phase
	round int
}

func (l *Lobby) drawResults(c *widget.Context) {
	v := l.View
	if now := (results{v.Phase, v.Round}); now != l.shown {
		l.shown, l.since = now, l.Window.Now
		l.table = widget.List{Selected: max(slices.IndexFunc(v.Entrants, func(e racer.Entrant) bool { return e.Own }), 0)}
	}
	page := l.roundResults()
	if v.Phase == action.Standings {
		page = l.standings()
	}
	page.Status, page.Age, page.List, page.Back = l.status(), l.Window.Now-l.since, &l.table, l.Leave
	page.Main, page.Buttons = l.resultButtons()
	if l.Replaying != "" {
		page.Replay = c.T("Replay: %s", l.Replaying)
	}
	if len(v.Candidates) > 0 {
		page.Ballot = l.ballot(c, page.Main.ID)
	}
	if page.Points && len(page.Entrants) > 0 {
		counted := screen.Counted(page.Entrants[0].Gained, page.Age)
		c.Feedback.Moved = c.Feedback.Moved || counted > l.counted // which ticks
		l.counted = counted
	}
	page.Draw(c)
}

func (l *Lobby) roundResults() screen.Results {
	v := l.View
	page := screen.Results{Title: l.roundName(), Entrants: l.entrants(), Times: true, Points: l.countsPoints()}
	winners := names(v.Entrants, func(e racer.Entrant) bool { return e.Place == 1 && e.Time > 0 })
	losers := names(v.Entrants, func(e racer.Entrant) bool { return e.OutIn > 0 && e.OutIn == v.Round })
	page.Celebrate = len(winners) > 0
	switch {
	case len(losers) == 1:
		page.Headline = l.Window.T("%s is out", losers[0])
	case len(losers) > 1:
		page.Headline = l.Window.N("%d rider is out", "%d riders are out", len(losers))
	case len(winners) == 0:
		page.Headline = l.Window.T("Nobody finished")
	case len(winners) > 1:
		page.Headline = l.Window.T("A dead heat")
	case len(v.Entrants) == 1:
		page.Headline = l.Window.T("%s made it", winners[0])
	case v.Plan.Mode == action.TimeAttack:
		page.Headline = l.Window.T("%s set the best time", winners[0])
	default:
		page.Headline = l.Window.T("%s wins the round", winners[0])
	}
	return page
}

// countsPoints reports whether the race is decided by points, and not by who lasts or by one round's times.
func (l *Lobby) countsPoints() bool {
	plan := l.View.Plan
	return plan.Mode == action.Cup || plan.Mode == action.TimeAttack && plan.Rounds > 1
}

func (l *Lobby) standings() screen.Results {
	v := l.View
	page := screen.Results{Title: l.Window.T("Final standings"), Entrants: l.entrants(), Points: l.countsPoints()}
	page.Times = !page.Points && v.Plan.Mode == action.TimeAttack
	for i := range page.Entrants {
		e, outIn := &page.Entrants[i], v.Entrants[i].OutIn
		e.Gained = e.Points // so that the whole total counts up
		switch {
		case page.Points && e.Points == 0, page.Times && e.Time == 0:
			e.Place = 0
		case v.Plan.Mode == action.Knockout && outIn > 0:
			e.Note, e.Fate = "", l.Window.T("Out in round %d", outIn)
		case v.Plan.Mode == action.Knockout && e.Out:
			e.Note, e.Fate, e.Place = "", l.Window.T("Rode for fun"), 0
		case v.Plan.Mode == action.Knockout:
			e.Fate = l.Window.T("Never out")
		}
	}
	winners := slices.DeleteFunc(slices.Clone(page.Entrants), func(e screen.Entrant) bool { return e.Place != 1 })
	switch len(winners) {
	case 0:
		page.Headline = l.Window.T("Nobody scored")
	case 1:
		page.Headline = l.Window.T(modes()[v.Plan.Mode].won, winners[0].Name)
	default:
		page.Headline = l.Window.N("%d rider has the win", "%d riders share the win", len(winners))
	}
	page.Celebrate = len(winners) > 0
	return page
}

func names(entrants []racer.Entrant, wanted func(racer.Entrant) bool) (found []string) {
	for _, e := range entrants {
		if wanted(e) {
			found = append(found, e.Name)
		}
	}
	return found
}

// resultButtons returns the button that goes on, and the others. After the last round, going on is the same race again.
func (l *Lobby) resultButtons() (main screen.Button, others screen.Buttons) {
	v, start := l.View, l.Game.Racer.Start
	switch {
	case v.Classic:
		return l.leaveButton(), screen.Buttons{l.chatButton()}
	case v.Phase == action.Standings && v.Host:
		main = screen.Button{ID: "start", Label: l.Window.T("Again"), Icon: paint.IconReplay, Do: func() {
			l.again = true
			start()
		}}
		others = screen.Buttons{{ID: "change-race", Label: l.Window.T("Change the race"), Icon: paint.IconSliders, Do: start}}
	case v.Phase == action.Standings:
		main = l.readyButton(l.Window.T("Again"))
	case l.Game.Private:
		main = screen.Button{ID: "start", Label: l.Window.T("Go on"), Icon: paint.IconPlay, Do: start}
	case v.Host:
		main, others = l.readyButton(l.Window.T("Ready")), screen.Buttons{
			{ID: "start-now", Label: l.Window.T("Go on now"), Icon: paint.IconPlay, Do: start},
		}
	default:
		main = l.readyButton(l.Window.T("Ready"))
	}
	if !l.Game.Private {
		others = append(others, l.chatButton())
	}
	leave := l.leaveButton()
	leave.Label = l.Window.T("Leave")
	return main, append(others, leave)
}
