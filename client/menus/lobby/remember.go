package lobby

import (
	"slices"

	"berm/assets/campaign"
	"berm/config"
	"berm/netcode/protocol/action"
	"berm/netcode/race/referee"
)

// RestorePlan asks the server for the race that this machine's host planned last. Changes to it are remembered in turn.
func (l *Lobby) RestorePlan() {
	l.SetPlan(rememberedPlan(l.Prefs.Race))
	l.remembers = true
}

func rememberedPlan(settings config.Lobby) action.RacePlan {
	plan := referee.PlanFromSettings(settings.Plan)
	if len(plan.Levels) == 0 && !settings.AnyLevel {
		plan.Levels = campaign.Sprints().Levels
	}
	return plan
}

// editPlan changes the plan. The edit is also made to the settings, as a [prefs.Edit], and so must hold only values.
func (l *Lobby) editPlan(edit func(*action.RacePlan)) {
	edit(&l.plan)
	l.SetPlan(l.plan)
	if !l.remembers {
		return
	}
	l.Prefs.Change(func(g *config.Game) {
		plan := rememberedPlan(g.Race)
		edit(&plan)
		g.Race = config.Lobby{Plan: referee.SettingsFromPlan(plan), AnyLevel: len(plan.Levels) == 0}
		if slices.Equal(plan.Levels, campaign.Sprints().Levels) {
			g.Race.Levels = nil
		}
	})
}
