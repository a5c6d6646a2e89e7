package lobby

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

// maxRoundsOffered is where the choice of rounds ends.
const maxRoundsOffered = 12

// SetPlan asks the server for a cup.
func (l *Lobby) SetPlan(plan action.RacePlan) {
	l.plan = plan
	l.Game.Racer.SetPlan(plan)
}

func (l *Lobby) editPlan(edit func(*action.RacePlan)) {
	edit(&l.plan)
	l.SetPlan(l.plan)
}

// planRows is the host's part of the lobby.
func (l *Lobby) planRows() []screen.Row {
	counts := []string{"One on each level"}
	for n := range maxRoundsOffered {
		counts = append(counts, strconv.Itoa(n+1))
	}
	return []screen.Row{
		append(l.readyButtons(), screen.Button{ID: "pick-levels", Label: "Pick levels", Do: l.pickLevels}),
		l.levelsChoice(),
		screen.Choice{ID: "rounds", Label: "Rounds", Options: counts, Chosen: l.plan.Rounds, Set: func(n int) {
			l.editPlan(func(p *action.RacePlan) { p.Rounds = n })
		}},
		screen.Choice{ID: "rules", Label: "Rules", Options: ruleNames(), Chosen: int(l.plan.Rules), Set: func(i int) {
			l.editPlan(func(p *action.RacePlan) { p.Rules = action.Rules(i) })
		}},
		screen.Toggle{ID: "vote", Label: "Players vote on each level", On: l.plan.Vote, Set: func(on bool) {
			l.editPlan(func(p *action.RacePlan) { p.Vote = on })
		}},
	}
}

// readyMadeCups returns each world of the campaign, and a cup on any level. Chosen is the one that is planned, or -1.
func (l *Lobby) readyMadeCups() (cups []campaign.World, chosen int) {
	cups = append(slices.Clip(campaign.Worlds()), campaign.World{Pack: "Any level"})
	return cups, slices.IndexFunc(cups, func(cup campaign.World) bool { return slices.Equal(cup.Levels, l.plan.Levels) })
}

func (l *Lobby) levelsChoice() screen.Choice {
	cups, chosen := l.readyMadeCups()
	if chosen < 0 {
		chosen, cups = len(cups), append(cups, campaign.World{Pack: "Chosen by you", Levels: l.plan.Levels})
	}
	choice := screen.Choice{ID: "cup", Label: "Levels", Chosen: chosen, Set: func(i int) {
		l.editPlan(func(p *action.RacePlan) { p.Levels = cups[i].Levels })
	}}
	for _, cup := range cups {
		choice.Options = append(choice.Options, cup.Pack)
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
		Title: "Levels of the cup",
		Pick: func(e *library.Entry) {
			picked = prefs.Marked(picked, e.ID, !slices.Contains(picked, e.ID) && len(picked) < action.MaxRounds)
			l.editPlan(func(p *action.RacePlan) { p.Levels = picked })
		},
		Badge: func(id string) string {
			if at := slices.Index(picked, id); at >= 0 {
				return strconv.Itoa(at + 1)
			}
			return ""
		},
		Buttons: []screen.Button{{ID: "done", Label: "Done", Icon: paint.IconCheck, Do: l.Window.Pop}},
	}, "")
}
