package racing

import (
	"cmp"
	"time"

	"berm/client/menus/lobby"
	"berm/client/viewport"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/hud"
	"berm/ui/locale"
	"berm/ui/theme"
)

// describe fills a frame with the track, this machine's seats and the remote riders.
func (a *Activity) describe(f *viewport.Frame, racing []racer.Seat, now time.Time) {
	f.Level, f.Elapsed = a.level, a.Window.Elapsed
	if a.view.Paused {
		f.Elapsed = 0
	}
	for i := range racing {
		target := a.target(i, &racing[i])
		f.Targets, f.Bikes = append(f.Targets, target), append(f.Bikes, target.Bike)
	}
	f.Bikes = a.Game.AppendBikes(f.Bikes, a.view.Entrants, now)
	for i := range racing {
		a.spectate(i, &f.Targets[i], f.Bikes)
	}
}

// target returns what a seat's viewport shows while it follows the seat's own bike.
func (a *Activity) target(i int, seat *racer.Seat) viewport.Target {
	index := a.seatOf[i]
	target := viewport.Target{
		Bike: a.Seats.Bike(index), Display: a.Seats.Display(index),
		Previous: seat.Previous, Scene: seat.Scene, Blend: seat.Blend, Events: seat.Events,
		Cut: a.phase == action.Countdown || seat.PutBack, Running: rides(seat) && !seat.Respawning && !a.view.Paused,
	}
	target.Pose = seat.Pose
	if seat.Fate != action.Waiting {
		target.Opacity = 1
	}
	d := &target.Display
	d.Clock, d.Big, d.Board, d.Banner = seat.Time, a.countdown, a.board(i), a.banner(i, seat)
	d.Status = cmp.Or(d.Status, a.status(i, seat))
	a.offerRetry(d, i, seat)
	if a.countdown != "" && seat.Fate != action.Waiting {
		target.Display.Hints = a.Seats.Input.ControlHints(index)
	}
	return target
}

// rides reports whether a seat is on its way to the finish, be it only for fun.
func rides(seat *racer.Seat) bool {
	return seat.Fate == action.Riding || seat.ForFun && (seat.Rider.Riding() || seat.Respawning)
}

// status returns a few words on where the i-th of the entered seats stands.
func (a *Activity) status(i int, seat *racer.Seat) string {
	switch e := a.entrant(i); {
	case e.Out && a.phase != action.Results:
		return a.Window.T("Out: riding for fun")
	case seat.ForFun:
		return a.Window.T("Riding for fun")
	case a.phase == action.Countdown:
		return a.goal()
	case e.Danger:
		return a.Window.T("Last: about to go out")
	case seat.Place > 0:
		return a.Window.T("place, among so many|%s of %d", a.Window.Ordinal(seat.Place), a.rivals())
	}
	return ""
}

// goal says during the countdown what the round is about.
func (a *Activity) goal() string {
	switch v := &a.view; {
	case v.Plan.Mode == action.TimeAttack:
		return a.Window.T("The best time wins")
	case v.Plan.Mode == action.Knockout && v.OneLife:
		return a.Window.T("One life, and the last goes out")
	case v.Plan.Mode == action.Knockout:
		return a.Window.T("The last goes out")
	case v.OneLife:
		return a.Window.T("One life")
	}
	return ""
}

// rivals returns how many ride for a place in this round.
func (a *Activity) rivals() (n int) {
	for _, e := range a.view.Entrants {
		if e.Fate != action.Waiting && (!e.Out || e.OutIn == a.view.Round) {
			n++
		}
	}
	return n
}

func (a *Activity) banner(i int, seat *racer.Seat) hud.Banner {
	e, finished := a.entrant(i), seat.Rider != nil && seat.Rider.Finished
	switch {
	case a.phase == action.Results && e.Out && e.OutIn == a.view.Round:
		return hud.Banner{Title: a.Window.T("Knocked out"), Colour: theme.Bad}
	case seat.Alert > 0 && a.view.OneLife:
		return hud.Banner{Title: a.Window.T("Ride on!"), Colour: theme.Warn, Detail: a.Window.T("Or you are out in %d s", seat.Alert)}
	case seat.Alert > 0, seat.Fate == action.Idled && !a.view.OneLife && a.phase == action.Racing:
		return hud.Banner{Title: a.Window.T("Ride on!"), Colour: theme.Warn, Detail: a.Window.T("The round does not wait for you")}
	case seat.Respawning:
		return hud.Banner{Title: a.Window.T("Crashed"), Colour: theme.Bad, Detail: a.Window.T("Back in a moment")}
	case seat.ForFun && finished, seat.Fate == action.Finished && e.Out:
		return hud.Banner{Title: theme.Clock(seat.Time), Colour: theme.Text, Detail: a.Window.T("Just for fun")}
	case seat.ForFun && seat.Rider.Riding():
	case seat.Fate == action.Finished && seat.Place > 0 && !seat.ForFun:
		return hud.Banner{Title: a.Window.Ordinal(seat.Place), Colour: theme.Good, Detail: theme.Clock(seat.Time), Medal: theme.MedalFor(seat.Place)}
	case seat.ForFun:
		return hud.Banner{Title: a.Window.T(lobby.FateName(action.Crashed)), Colour: theme.Warn}
	case seat.Fate >= action.Finished:
		return hud.Banner{Title: a.Window.T(lobby.FateName(seat.Fate)), Colour: theme.Warn}
	case finished && a.view.Plan.Mode == action.TimeAttack:
		return lapBanner(a.Window.Translator, seat.Time, e)
	case finished && world.Duration(seat.Scene.Clock-seat.Rider.Time) > time.Second:
		return hud.Banner{Title: theme.Clock(seat.Time), Colour: theme.Text, Detail: a.Window.T("Waiting for the server to confirm your time")}
	}
	return hud.Banner{}
}

// lapBanner shows a finish in time attack, against the best that the server has of the rider.
func lapBanner(tr *locale.Translator, lap time.Duration, e racer.Entrant) hud.Banner {
	banner := hud.Banner{Title: theme.Clock(lap), Colour: theme.Good, Detail: tr.T("Your best so far")}
	switch {
	case e.Time > 0 && lap > e.Time:
		banner.Colour, banner.Detail = theme.Text, tr.T("%s on your best", theme.Difference(lap-e.Time))
	case lap == e.Time && e.Place == 1:
		banner.Detail, banner.Medal = tr.T("The time to beat"), theme.MedalFor(1)
	}
	return banner
}
