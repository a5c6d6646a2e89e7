package racing

import (
	"fmt"
	"strconv"
	"time"

	"berm/client/menus/lobby"
	"berm/client/viewport"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/hud"
	"berm/ui/theme"
)

// closingTime is how much of a round must be left for the display not to count it down.
const closingTime = 20 * time.Second

// describe fills a frame with the track, this machine's seats and the remote riders.
func (a *Activity) describe(f *viewport.Frame, racing []racer.Seat, now time.Time) {
	f.Level, f.Elapsed = a.level, a.Window.Elapsed
	for i := range racing {
		target := a.target(a.seatOf[i], &racing[i])
		f.Targets, f.Bikes = append(f.Targets, target), append(f.Bikes, target.Bike)
	}
	f.Bikes = a.Game.AppendBikes(f.Bikes, a.view.Entrants, now)
	for i := range racing {
		a.spectate(i, &f.Targets[i], f.Bikes)
	}
}

// target returns what a seat's viewport shows while it follows the seat's own bike.
func (a *Activity) target(index int, seat *racer.Seat) viewport.Target {
	target := viewport.Target{
		Bike: a.Seats.Bike(index), Display: a.Seats.Display(index),
		Previous: seat.Previous, Scene: seat.Scene, Blend: seat.Blend, Events: seat.Events,
		Cut: a.phase == action.Countdown, Running: seat.Fate == action.Riding,
	}
	target.Pose = seat.Pose
	if seat.Fate != action.Waiting {
		target.Opacity = 1
	}
	a.fillDisplay(&target.Display, seat)
	if a.countdown != "" && seat.Fate != action.Waiting {
		target.Display.Hints = a.Seats.Input.ControlHints(index)
	}
	return target
}

func (a *Activity) fillDisplay(d *hud.Seat, seat *racer.Seat) {
	d.Clock, d.Big = seat.Time, a.countdown
	if seat.Place > 0 && d.Status == "" && a.phase != action.Countdown {
		d.Status = fmt.Sprintf("%s of %d", ordinal(seat.Place), len(a.view.Entrants))
	}
	switch {
	case seat.Alert > 0:
		d.Banner = hud.Banner{Title: "Ride on!", Colour: theme.Warn, Detail: fmt.Sprintf("Or you are out in %d s", seat.Alert)}
	case seat.Fate == action.Finished && seat.Place > 0:
		d.Banner = hud.Banner{
			Title: ordinal(seat.Place), Colour: theme.Good, Detail: theme.Clock(seat.Time), Medal: theme.MedalFor(seat.Place),
		}
	case seat.Fate >= action.Finished:
		d.Banner = hud.Banner{Title: lobby.FateName(seat.Fate), Colour: theme.Warn}
	case seat.Rider != nil && seat.Rider.Finished && world.Duration(seat.Scene.Clock-seat.Rider.Time) > time.Second:
		d.Banner = hud.Banner{Title: theme.Clock(seat.Time), Colour: theme.Text, Detail: "Waiting for the server to confirm your time"}
	case a.phase == action.Racing && a.view.Left > 0 && a.view.Left < closingTime:
		d.Status += fmt.Sprintf("  %d s left", lobby.Seconds(a.view.Left))
	}
}

func ordinal(place int) string {
	if last := place % 10; last >= 1 && last <= 3 && place%100/10 != 1 {
		return strconv.Itoa(place) + [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(place) + "th"
}
