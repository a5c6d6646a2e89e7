package referee

import (
	"cmp"
	"slices"

	"berm/config"
	"berm/netcode/protocol/action"
)

// PlanFromSettings returns the plan that a settings file describes.
func PlanFromSettings(s config.Plan) action.RacePlan {
	plan := action.RacePlan{
		Levels: s.Levels, Rounds: s.Rounds, Vote: s.Vote, Minutes: s.Minutes, OneLife: s.OneLife, Bots: s.Bots,
		Mode:     action.GameMode(max(slices.Index(config.Modes(), s.Mode), 0)),
		Strength: action.Strength(max(slices.Index(config.Strengths(), s.BotStrength), 0)),
	}
	if s.Rules == config.RulesPot {
		plan.Rules = action.ForPot
	}
	return plan
}

// SettingsFromPlan is the reverse of [PlanFromSettings].
func SettingsFromPlan(plan action.RacePlan) config.Plan {
	s := config.Plan{
		Levels: plan.Levels, Rounds: plan.Rounds, Vote: plan.Vote, Minutes: cmp.Or(plan.Minutes, DefaultMinutes), OneLife: plan.OneLife,
		Bots: plan.Bots, Mode: config.Modes()[plan.Mode], BotStrength: config.Strengths()[plan.Strength], Rules: config.RulesPlaces,
	}
	if plan.Rules == action.ForPot {
		s.Rules = config.RulesPot
	}
	return s
}
