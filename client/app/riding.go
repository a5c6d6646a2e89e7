package app

import (
	"slices"
	"time"

	"berm/client/input"
	"berm/client/levels"
	"berm/client/viewport"
	"berm/client/window"
	"berm/config"
	"berm/game/event"
	"berm/game/frame"
	"berm/game/level"
	"berm/game/replay"
	"berm/ui/widget"
)

// watchEvery is how often a level's file is looked at, for those who are editing it.
const watchEvery = 500 * time.Millisecond

// riding is free riding: every seat on one level, each with its own clock.
type riding struct {
	*app
	screen *window.Screen
	course *levels.Prepared
	riders [config.MaxSeats]*rider // nil for an empty seat
	seated []*rider                // the same, without the gaps

	rival     *replay.Replay // that the players chose to ride against, or nil
	chaseBerm bool           // the campaign's run is the ghost, even where a player has their own
	nextWatch time.Duration
}

// ride loads a level and rides it, in place of whatever was going on.
func (a *app) ride(load loader, rival *replay.Replay) {
	a.seats.Input.EnsureRider()
	a.load(load, func(course *levels.Prepared) {
		if a.browser == nil || !a.Has(a.browser.Screen) {
			a.Return(a.home)
			a.openBrowser("")
		}
		a.Return(a.browser.Screen)
		a.browser.Wanted = course.Loaded.ID
		r := &riding{app: a, course: course, rival: rival}
		r.screen = a.stage.Begin(r, &window.Screen{Name: "ride", Steering: true, Draw: r.draw, Closed: r.end})
		a.Log.Debug("riding", "level", course.Loaded.ID)
	})
}

func (r *riding) end() {
	for _, rider := range r.seated {
		rider.run.GiveUp()
	}
	r.riders, r.seated = [config.MaxSeats]*rider{}, nil
	if r.online != nil {
		r.online.company.Ride(level.Ref{})
	}
}

// seat follows players who have come and gone.
func (r *riding) seat() {
	if r.Top() == r.screen {
		r.seats.Input.EnsureRider()
	}
	for seat, rider := range r.riders {
		switch taken := r.seats.Input.Device(seat) != input.Nobody; {
		case taken && (rider == nil || rider.player.ID != r.seats.Player(seat).ID):
			if rider != nil {
				rider.run.GiveUp()
			}
			r.riders[seat] = newRider(r, seat)
		case !taken && rider != nil && len(r.seats.Input.Taken()) > 0:
			rider.run.GiveUp()
			r.riders[seat] = nil
		case taken:
			rider.rename(r.seats.Player(seat))
		}
	}
	r.seated = slices.DeleteFunc(append(r.seated[:0], r.riders[:]...), func(rider *rider) bool { return rider == nil })
}

func (r *riding) Advance(f *viewport.Frame) {
	r.seat()
	r.watchFile()
	if r.Top() == r.screen {
		r.takeCommands()
	}
	f.Level = r.course
	if r.Runs(r.screen) {
		f.Elapsed = r.Elapsed
	}
	for _, rider := range r.seated {
		rider.advance(f.Elapsed)
		subject := rider.subject()
		f.Targets, f.Bikes = append(f.Targets, subject), append(f.Bikes, subject.Bike)
	}
	if r.online != nil {
		r.share()
		f.Bikes = r.online.company.AppendRiders(f.Bikes, nil, time.Now())
	}
}

// share shows the seats to the others on the level.
func (r *riding) share() {
	var frames [config.MaxSeats]frame.Frame
	var sent [config.MaxSeats]*frame.Frame
	for i, rider := range r.seated {
		if run := rider.run; run.World != nil && r.Runs(r.screen) { // a paused rider fades away
			pose := run.Rider().Pose()
			frames[i], sent[i] = frame.FromPose(&pose, event.Seconds(run.World.Scene.Clock)), &frames[i]
		}
	}
	r.online.company.Ride(r.course.Loaded.Track.Ref)
	r.online.company.SendFrames(time.Now(), sent[:len(r.seated)])
}

func (r *riding) takeCommands() {
	if r.seats.Input.Hit(input.Pause) || r.Devices.Blurred {
		r.openPause()
		return
	}
	// The shared key is for those who are down, so that it spoils nobody's run.
	anyDown := slices.ContainsFunc(r.seated, func(rider *rider) bool { return rider.run.Down() })
	for _, rider := range r.seated {
		rider.takeRetry(r.seats.Input.Hit(input.Retry) && (rider.run.Down() || !anyDown))
	}
}

// allFinished reports whether it is time for the next level.
func (r *riding) allFinished() bool {
	return !slices.ContainsFunc(r.seated, func(rider *rider) bool { return !rider.finished() })
}

func (r *riding) rideNext() {
	if next := r.browser.After(r.course.Loaded.ID); next != nil {
		r.ride(next.Load, nil)
	} else {
		r.Remove(r.screen)
	}
}

func (r *riding) watchFile() {
	if r.Now < r.nextWatch {
		return
	}
	if r.nextWatch = r.Now + watchEvery; !r.course.Loaded.Changed() {
		return
	}
	r.prepare(r.course.Loaded.Load, func(course *levels.Prepared, err error) {
		if r.Complain(err); err == nil && r.Has(r.screen) {
			r.end()
			r.course = course
			r.Log.Debug("reloaded", "level", course.Loaded.ID)
		}
	})
}

func (r *riding) draw(c *widget.Context) {
	r.drawViewports(c)
	scripted := slices.ContainsFunc(r.seated, func(rider *rider) bool { return rider.run.WantsMouse() })
	if !scripted && c.Clicked(r.stage.Area) {
		r.openPause()
	}
}

// drawViewports draws what lies over a level.
func (a *app) drawViewports(c *widget.Context) {
	c.Take(^widget.Keys(0)) // they steer the bikes
	a.stage.View.DrawDividers(c)
	a.stage.View.DrawDisplays(c)
	if a.online != nil {
		a.online.drawBeside(c)
	}
}
