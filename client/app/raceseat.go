package app

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"berm/client/input"
	"berm/client/records"
	"berm/client/ride"
	"berm/client/viewport"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/hud"
	"berm/ui/theme"
)

// lingerTime is how long a rider who is out sees their own bike, before watching the others.
const lingerTime = 2500 * time.Millisecond

// bench is how a seat's round is going, and what it watches once it is out.
type bench struct {
	player  records.Profile // who was in it at the start, and may have left since
	fate    action.Fate
	since   time.Duration
	watched action.Rider // whom its camera followed in the last frame
}

func (r *racing) followFate(i int, seat *racer.Seat) {
	b := &r.benches[i]
	if seat.Fate == b.fate {
		return
	}
	if b.fate == action.Waiting {
		b.player = r.players[i]
	}
	b.fate, b.since = seat.Fate, r.Now
	r.Log.Debug("fate", "seat", r.riding[i]+1, "fate", fateName(seat.Fate))
}

// keep makes a replay of a seat's round, and enters that for the player who rode it. With shared strawberries it sets no time.
func (r *racing) keep(ended racer.Ride) {
	player := r.benches[ended.Seat].player
	r.records.RecordLater(player, ended.Track, func() ride.Result {
		recorded, err := ended.Replay(context.Background(), player.Name) // not the window's, so that quitting loses no time
		if err != nil {
			r.Log.Warn("a race's run is not kept", "error", err)
			return ride.Result{}
		}
		return ride.Result{Finished: ended.Finished && !ended.Shared, Ticks: ended.Time, Replay: recorded}
	})
}

// input returns what a seat presses in this frame.
func (r *racing) input(i int) run.Input {
	if !r.Runs(r.screen) {
		return run.Input{}
	}
	in := run.Quantise(r.seats.Input.Controls(r.riding[i]))
	if i < len(r.view.Seats) {
		in.Hooks = r.seats.Input.HookHits(r.riding[i], r.view.Seats[i].Hooks)
	}
	return in
}

func fateName(fate action.Fate) string {
	return [...]string{
		action.Waiting: "Next round", action.Riding: "Riding", action.Finished: "Finished", action.Crashed: "Crashed",
		action.Idled: "Stood still", action.TimedOut: "Out of time", action.Retired: "Left",
	}[fate]
}

func (r *racing) subject(i int, seat *racer.Seat) viewport.Target {
	index := r.riding[i]
	subject := viewport.Target{
		Bike:     r.seats.Bike(index),
		Previous: seat.Previous, Scene: seat.Scene, Blend: seat.Blend, Events: seat.Events,
		Cut: r.phase == action.Countdown, Running: seat.Fate == action.Riding, Display: r.seats.Display(index),
	}
	subject.Pose = seat.Pose
	if seat.Fate != action.Waiting {
		subject.Opacity = 1
	}
	d := &subject.Display
	d.Clock, d.Big = seat.Time, r.count
	if seat.Place > 0 && d.Status == "" && r.phase != action.Countdown {
		d.Status = fmt.Sprintf("%s of %d", ordinal(seat.Place), len(r.view.Entrants))
	}
	switch {
	case seat.Alert > 0:
		d.Banner = hud.Banner{Title: "Ride on!", Colour: theme.Warn, Detail: fmt.Sprintf("Or you are out in %d s", seat.Alert)}
	case seat.Fate == action.Finished && seat.Place > 0:
		d.Banner = hud.Banner{Title: ordinal(seat.Place), Colour: theme.Good, Detail: theme.Clock(seat.Time), Medal: theme.MedalFor(seat.Place)}
	case seat.Fate >= action.Finished:
		d.Banner = hud.Banner{Title: fateName(seat.Fate), Colour: theme.Warn}
	case seat.Rider != nil && seat.Rider.Finished && world.Duration(seat.Scene.Clock-seat.Rider.Time) > time.Second:
		d.Banner = hud.Banner{Title: theme.Clock(seat.Time), Colour: theme.Text, Detail: "Waiting for the server to confirm your time"}
	case r.phase == action.Racing && r.view.Left > 0 && r.view.Left < 20*time.Second:
		d.Status += fmt.Sprintf("  %d s left", seconds(r.view.Left))
	}
	return subject
}

func ordinal(place int) string {
	if last := place % 10; last >= 1 && last <= 3 && place%100/10 != 1 {
		return strconv.Itoa(place) + [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(place) + "th"
}

// watchOthers turns the viewport of a seat that is out to a rider who is not. Leaning picks another.
func (r *racing) watchOthers(i int, subject *viewport.Target, riders []viewport.Bike) {
	b, seat := &r.benches[i], r.riding[i]
	out := b.fate == action.Waiting || b.fate != action.Riding && r.Now-b.since > lingerTime
	if candidates := slices.DeleteFunc(slices.Clone(riders), r.isOut); out && len(candidates) > 0 {
		at := max(slices.IndexFunc(candidates, func(rider viewport.Bike) bool { return rider.ID == b.watched }), 0)
		if r.seats.Input.ControlHit(seat, input.LeanRight) {
			at++
		} else if r.seats.Input.ControlHit(seat, input.LeanLeft) {
			at += len(candidates) - 1
		}
		subject.Bike, subject.Events = candidates[at%len(candidates)], nil
		subject.Display.Banner = hud.Banner{}
		subject.Display.Status = fmt.Sprintf("%s · Watching %s", fateName(b.fate), subject.Name)
		if local := slices.Index(r.riding, int(subject.ID.Seat)); subject.ID.Client == viewport.Local && local >= 0 {
			watched := &r.view.Seats[local]
			subject.Previous, subject.Scene, subject.Blend = watched.Previous, watched.Scene, watched.Blend
		}
	}
	subject.Cut, b.watched = subject.Cut || subject.ID != b.watched, subject.ID
}

func (r *racing) isOut(rider viewport.Bike) bool {
	if rider.ID.Client == viewport.Local {
		return r.benches[slices.Index(r.riding, int(rider.ID.Seat))].fate != action.Riding
	}
	return slices.ContainsFunc(r.view.Entrants, func(e racer.Entrant) bool { return e.Rider == rider.ID && e.Fate > action.Riding })
}
