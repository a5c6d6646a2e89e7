package lobby

import (
	"slices"
	"strconv"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/client/menus/browser"
	"berm/client/prefs"
	"berm/netcode/protocol/action"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// SetPlan asks the server for a race.
func (l *Lobby) SetPlan(plan action.RacePlan) {
	l.plan = plan
	l.Game.Racer.SetPlan(plan)
}

// planRows is the host's part of the lobby.
func (l *Lobby) planRows() []screen.Row {
	tabs := screen.Tabs{ID: "mode", Chosen: int(l.plan.Mode), Set: func(i int) {
		l.editPlan(func(p *action.RacePlan) { p.Mode = action.GameMode(i) })
	}}
	for _, mode := range modes() {
		tabs.Names = append(tabs.Names, l.Window.T(mode.name))
	}
	rows := []screen.Row{tabs, screen.Note{Text: l.Window.T(modes()[l.plan.Mode].meaning)}, l.levelsChoice()}
	for _, setting := range settingsOf(l.Window.Translator, l.plan) {
		rows = append(rows, screen.Choice{
			ID: setting.id, Label: setting.label, Options: setting.options, Chosen: setting.chosen,
			Set: func(i int) { l.editPlan(func(p *action.RacePlan) { setting.set(p, i) }) },
		})
	}
	return append(rows, botsNote(l.Window.Translator, l.plan)...)
}

// planSummary is the plan for those who cannot change it.
func (l *Lobby) planSummary() []screen.Row {
	plan := l.View.Plan
	rows := []screen.Row{
		screen.Heading(l.Window.T(modes()[plan.Mode].name)), screen.Note{Text: l.Window.T(modes()[plan.Mode].meaning), Colour: theme.Text},
	}
	for _, setting := range settingsOf(l.Window.Translator, plan) {
		rows = append(rows, screen.Setting{Label: setting.label, Value: setting.options[setting.chosen]})
	}
	return append(rows, botsNote(l.Window.Translator, plan)...)
}

// botsNote warns of levels that the bots do not know.
func botsNote(tr *locale.Translator, plan action.RacePlan) []screen.Row {
	unknown := func(id string) bool { return campaign.Ref(id).Version.IsZero() }
	if plan.Bots > 0 && (len(plan.Levels) == 0 || slices.ContainsFunc(plan.Levels, unknown)) {
		return []screen.Row{screen.Note{Text: tr.T("Bots ride only Berm's own levels, and sit the others out.")}}
	}
	return nil
}

// readyMadeCups returns the sprints, each world of the campaign, and a cup on any level. Chosen is the one planned, or -1.
func (l *Lobby) readyMadeCups() (cups []campaign.World, chosen int) {
	cups = slices.Concat([]campaign.World{campaign.Sprints()}, campaign.Worlds(), []campaign.World{{Pack: l.Window.T("Any level")}})
	return cups, slices.IndexFunc(cups, func(cup campaign.World) bool { return slices.Equal(cup.Levels, l.plan.Levels) })
}

func (l *Lobby) levelsChoice() screen.Choice {
	cups, chosen := l.readyMadeCups()
	if chosen < 0 {
		chosen, cups = len(cups), append(cups, campaign.World{Pack: l.Window.T("Chosen by you"), Levels: l.plan.Levels})
	}
	choice := screen.Choice{ID: "cup", Label: l.Window.T("Levels"), Chosen: chosen, Set: func(i int) {
		l.editPlan(func(p *action.RacePlan) { p.Levels = cups[i].Levels })
	}}
	for _, cup := range cups {
		choice.Options = append(choice.Options, l.Window.Content(locale.LevelContext, cup.Pack))
	}
	return choice
}

// pickLevels opens the level browser, in which each press adds a level to the cup or takes it out.
func (l *Lobby) pickLevels() {
	var picked []string // a ready-made cup is replaced, and the host's own is added to
	if _, chosen := l.readyMadeCups(); chosen < 0 {
		picked = l.plan.Levels
	}
	l.Gallery.Open(browser.Purpose{
		Title: l.Window.T("Levels of the race"),
		Pick: func(e *library.Entry) {
			picked = prefs.Marked(picked, e.ID, !slices.Contains(picked, e.ID) && len(picked) < action.MaxRounds)
			ids := picked // which the next pick replaces
			l.editPlan(func(p *action.RacePlan) { p.Levels = ids })
		},
		Badge: func(id string) string {
			if at := slices.Index(picked, id); at >= 0 {
				return strconv.Itoa(at + 1)
			}
			return ""
		},
		Buttons: []screen.Button{{ID: "done", Label: l.Window.T("Done"), Icon: paint.IconCheck, Do: l.Window.Pop}},
	}, "")
}
