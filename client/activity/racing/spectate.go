package racing

import (
	"slices"
	"time"

	"berm/client/input"
	"berm/client/menus/lobby"
	"berm/client/viewport"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/hud"
)

// spectateAfter is how long a rider who is out sees their own bike, before watching the others.
const spectateAfter = 2500 * time.Millisecond

// spectate turns the viewport of the i-th entered seat, once that is out, to a rider who is not. Leaning picks another.
func (a *Activity) spectate(i int, target *viewport.Target, bikes []viewport.Bike) {
	round := &a.rounds[i]
	dozes := round.fate == action.Idled && !a.view.OneLife // and is back in the race at a touch
	out := round.fate == action.Waiting || !round.riding && !dozes && a.Window.Now-round.since > spectateAfter
	if candidates := slices.DeleteFunc(slices.Clone(bikes), a.isOut); out && len(candidates) > 0 {
		target.Bike, target.Events = a.pickWatched(i, candidates), nil
		target.Display.Banner = hud.Banner{}
		target.Display.Status = a.Window.T("%s · Watching %s", a.Window.T(lobby.FateName(round.fate)), target.Name)
		if local := slices.Index(a.seatOf, int(target.ID.Seat)); target.ID.Client == viewport.Local && local >= 0 {
			watched := &a.view.Seats[local]
			target.Previous, target.Scene, target.Blend = watched.Previous, watched.Scene, watched.Blend
		}
	}
	target.Cut, round.watched = target.Cut || target.ID != round.watched, target.ID
}

func (a *Activity) pickWatched(i int, candidates []viewport.Bike) viewport.Bike {
	at := max(slices.IndexFunc(candidates, func(bike viewport.Bike) bool { return bike.ID == a.rounds[i].watched }), 0)
	if a.Seats.Input.ControlHit(a.seatOf[i], input.LeanRight) {
		at++
	} else if a.Seats.Input.ControlHit(a.seatOf[i], input.LeanLeft) {
		at += len(candidates) - 1
	}
	return candidates[at%len(candidates)]
}

func (a *Activity) isOut(bike viewport.Bike) bool {
	if bike.ID.Client == viewport.Local {
		return !a.rounds[slices.Index(a.seatOf, int(bike.ID.Seat))].riding
	}
	return slices.ContainsFunc(a.view.Entrants, func(e racer.Entrant) bool { return e.Rider == bike.ID && e.Fate > action.Riding })
}
