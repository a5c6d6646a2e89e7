package app

import (
	"slices"
	"strconv"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/client/menus/browser"
	"berm/client/prefs"
	"berm/netcode/protocol/action"
	"berm/ui/paint"
	"berm/ui/screen"
)

// maxRoundsOffered is where the lobby's choice of rounds ends.
const maxRoundsOffered = 12

const ownCup = "Chosen by you"

func (r *racing) editPlan(edit func(*action.RacePlan)) {
	edit(&r.plan)
	r.racer.SetPlan(r.plan)
}

// levelsChoice offers the ready-made cups: each world of the campaign, and any level.
func (r *racing) levelsChoice() screen.Choice {
	cups := append(slices.Clip(campaign.Worlds()), campaign.World{Pack: "Any level"})
	at := slices.IndexFunc(cups, func(cup campaign.World) bool { return slices.Equal(cup.Levels, r.plan.Levels) })
	if at < 0 {
		at, cups = len(cups), append(cups, campaign.World{Pack: ownCup, Levels: r.plan.Levels})
	}
	choice := screen.Choice{ID: "cup", Label: "Levels", Chosen: at, Set: func(i int) { r.editPlan(func(p *action.RacePlan) { p.Levels = cups[i].Levels }) }}
	for _, cup := range cups {
		choice.Options = append(choice.Options, cup.Pack)
	}
	return choice
}

// chooseLevels opens the level browser, in which each press adds a level to the cup or takes it out.
func (r *racing) chooseLevels() {
	var picked []string // a ready-made cup is not added to
	if choice := r.levelsChoice(); choice.Options[choice.Chosen] == ownCup {
		picked = r.plan.Levels
	}
	r.gallery.Open(browser.Purpose{
		Title: "Levels of the cup",
		Pick: func(e *library.Entry) {
			picked = prefs.Marked(picked, e.ID, !slices.Contains(picked, e.ID) && len(picked) < action.MaxRounds)
			r.editPlan(func(p *action.RacePlan) { p.Levels = picked })
		},
		Badge: func(id string) string {
			if at := slices.Index(picked, id); at >= 0 {
				return strconv.Itoa(at + 1)
			}
			return ""
		},
		Buttons: []screen.Button{{ID: "done", Label: "Done", Icon: paint.IconCheck, Do: r.Pop}},
	}, "")
}

func ruleNames() []string {
	return []string{action.ByPlace: "Points by place", action.ForPot: "Shared strawberries"}
}

// planRows is the host's part of the lobby.
func (r *racing) planRows() []screen.Row {
	counts := []string{"One on each level"}
	for n := range maxRoundsOffered {
		counts = append(counts, strconv.Itoa(n+1))
	}
	return []screen.Row{
		append(r.readyButtons(), screen.Button{ID: "pick-levels", Label: "Pick levels", Do: r.chooseLevels}),
		r.levelsChoice(),
		screen.Choice{ID: "rounds", Label: "Rounds", Options: counts, Chosen: r.plan.Rounds, Set: func(n int) { r.editPlan(func(p *action.RacePlan) { p.Rounds = n }) }},
		screen.Choice{ID: "rules", Label: "Rules", Options: ruleNames(), Chosen: int(r.plan.Rules), Set: func(i int) { r.editPlan(func(p *action.RacePlan) { p.Rules = action.Rules(i) }) }},
		screen.Toggle{ID: "vote", Label: "Players vote on each level", On: r.plan.Vote, Set: func(on bool) { r.editPlan(func(p *action.RacePlan) { p.Vote = on }) }},
	}
}
