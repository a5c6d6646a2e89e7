package lobby

import (
	"cmp"
	"slices"
	"strconv"

	"berm/netcode/protocol/action"
	"berm/netcode/race/referee"
	"berm/ui/locale"
	"berm/ui/widget"
)

// mode is the words for one way to race.
type mode struct {
	name, meaning locale.Text
	won           locale.Text // with the winner's name
}

func modes() []mode {
	return []mode{
		action.Cup:        {"Cup", "Each round gives points, and the most points win.", "%s wins the cup"},
		action.TimeAttack: {"Time attack", "Retry as often as you like. The best time wins.", "%s wins the time attack"},
		action.Knockout:   {"Knockout", "Each round the last goes out, until one is left.", "%s wins the knockout"},
	}
}

// setting is one thing in a plan. The host chooses among its options, and the others see the chosen one.
type setting struct {
	id      widget.ID
	label   string
	options []string
	chosen  int
	set     func(p *action.RacePlan, option int)
}

// settingsOf returns the settings that matter to a plan, apart from its mode and its levels.
func settingsOf(tr *locale.Translator, plan action.RacePlan) (settings []setting) {
	if plan.Mode != action.Knockout {
		rounds, offered := plan.Rounds, []int{0, 1, 2, 3, 4, 5, 6, 8, 10, 12}
		if plan.Mode == action.TimeAttack {
			rounds, offered = max(rounds, 1), offered[1:]
		}
		settings = append(settings, number("rounds", tr.T("Rounds"), rounds, offered, tr.T("One on each level"),
			func(p *action.RacePlan, n int) { p.Rounds = n }))
	}
	if plan.Mode == action.TimeAttack {
		minutes := cmp.Or(plan.Minutes, referee.DefaultMinutes)
		settings = append(settings, number("minutes", tr.T("Minutes a round"), minutes, []int{1, 2, 3, 5, 7, 10, 15, 20}, "",
			func(p *action.RacePlan, n int) { p.Minutes = n }))
	} else {
		settings = append(settings, either("lives", tr.T("After a crash"), plan.OneLife, tr.T("Ride on"), tr.T("One life"),
			func(p *action.RacePlan, on bool) { p.OneLife = on }))
	}
	settings = append(settings,
		either("vote", tr.T("Next level"), plan.Vote, tr.T("In order"), tr.T("Players vote"), func(p *action.RacePlan, on bool) { p.Vote = on }),
		number("bots", tr.T("Bots"), plan.Bots, []int{0, 1, 2, 3, 4, 5, 7, 11, action.MaxBots}, tr.T("number of bots|None"),
			func(p *action.RacePlan, n int) { p.Bots = n }))
	if plan.Bots > 0 {
		strengths := []string{
			action.Matched: tr.T("Your pace"), action.Easy: tr.T("strength of bots|Easy"),
			action.Medium: tr.T("strength of bots|Medium"), action.Hard: tr.T("strength of bots|Hard"),
		}
		settings = append(settings, setting{
			"strength", tr.T("Bots' strength"), strengths, int(plan.Strength), func(p *action.RacePlan, i int) { p.Strength = action.Strength(i) },
		})
	}
	if plan.Mode == action.Cup {
		rules := []string{action.ByPlace: tr.T("Points by place"), action.ForPot: tr.T("Shared strawberries")}
		settings = append(settings, setting{
			"rules", tr.T("Rules"), rules, int(plan.Rules), func(p *action.RacePlan, i int) { p.Rules = action.Rules(i) },
		})
	}
	return settings
}

// number returns a setting that offers some numbers and the present one. Zero is shown as a text.
func number(id widget.ID, label string, now int, offered []int, zero string, set func(*action.RacePlan, int)) setting {
	at, found := slices.BinarySearch(offered, now)
	if !found {
		offered = slices.Insert(offered, at, now)
	}
	s := setting{id: id, label: label, chosen: at, set: func(p *action.RacePlan, i int) { set(p, offered[i]) }}
	for _, n := range offered {
		s.options = append(s.options, strconv.Itoa(n))
	}
	if offered[0] == 0 {
		s.options[0] = zero
	}
	return s
}

// either returns a setting that is off or on.
func either(id widget.ID, label string, now bool, off, on string, set func(*action.RacePlan, bool)) setting {
	s := setting{id: id, label: label, options: []string{off, on}, set: func(p *action.RacePlan, i int) { set(p, i == 1) }}
	if now {
		s.chosen = 1
	}
	return s
}
