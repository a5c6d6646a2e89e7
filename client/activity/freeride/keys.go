package freeride

import (
	"slices"
	"time"

	"berm/client/input"
	"berm/config"
	"berm/ui/theme"
)

// overviewTime is how long the camera takes to pull back to the whole level.
const overviewTime = 450 * time.Millisecond

// takeCommands acts on the keys that all seats share.
func (a *Activity) takeCommands() {
	in := a.Seats.Input
	switch {
	case in.Hit(input.Pause) || a.Window.Devices.Blurred:
		a.openPause()
		return
	case in.Hit(input.NextLevel) && a.mayLeave():
		a.NextLevel()
	case in.Hit(input.PreviousLevel) && a.mayLeave():
		a.PreviousLevel()
	case in.Hit(input.Practice):
		a.setPractice(!a.practice)
	case in.Hit(input.Favourite):
		a.Gallery.SwitchFavourite(a.Level.Loaded.ID)
	case in.Hit(input.Blacklist):
		a.Gallery.SwitchBlacklisted(a.Level.Loaded.ID)
	case in.Hit(input.Guard):
		a.switchGuard()
	case in.Hit(input.Overview) || a.padAsksForOverview():
		a.overview = !a.overview
	case a.overview:
		a.overview = !slices.ContainsFunc(a.seated, func(s *seatRide) bool { return in.AnyControlHit(s.seat) })
	}
	// The shared retry key is for those who are down, so that it spoils nobody's run.
	anyDown := slices.ContainsFunc(a.seated, func(s *seatRide) bool { return s.ride.Down() })
	for _, s := range a.seated {
		s.takeRetry(in.Hit(input.Retry) && (s.ride.Down() || !anyDown))
		s.takeWatch()
	}
}

func (a *Activity) padAsksForOverview() bool { return a.Window.Devices.AnyPadHit(input.PadOverview) }

// mayLeave reports whether a key may change the level, and says so if the guard is why not.
func (a *Activity) mayLeave() bool {
	if slices.ContainsFunc(a.seated, (*seatRide).guarded) {
		a.Window.Notices.Add(a.Window.T("The guard is on, so the level stays while somebody rides."), theme.Note)
		return false
	}
	return true
}

func (a *Activity) switchGuard() {
	on := !a.Prefs.Ride.GuardRestart
	a.Prefs.Change(func(g *config.Game) { g.Ride.GuardRestart = on })
	if on {
		a.Window.Notices.Add(a.Window.T("The guard is on: hold the retry key to give up a try."), theme.Note)
	} else {
		a.Window.Notices.Add(a.Window.T("The guard is off: the retry key acts at once."), theme.Note)
	}
}

func (a *Activity) setPractice(on bool) {
	a.practice = on
	for _, s := range a.seated {
		s.ride.SetPractice(on)
	}
	a.Window.Log.Debug("practice", "on", on)
}

// moveOverview takes the cameras a frame further to the whole level, or back.
func (a *Activity) moveOverview() {
	step := float64(a.Window.Elapsed) / float64(overviewTime)
	if !a.overview {
		step = -2 * step // the rider is waiting for it
	}
	before := a.pulledBack
	a.pulledBack = min(max(before+step, 0), 1)
	if a.pulledBack != before {
		a.Runner.Redraw()
	}
}
