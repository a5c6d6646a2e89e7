package racing

import (
	"strconv"
	"time"

	"berm/assets/library"
	"berm/client/activity"
	"berm/client/levels"
	"berm/client/menus/lobby"
	"berm/client/sound/synth"
	"berm/config"
	"berm/netcode/protocol/action"
	"berm/ui/locale"
	"berm/ui/theme"
	"berm/ui/widget"
)

const (
	goText locale.Text = "GO!"
	goTime             = time.Second * 2 / 3 // how long that shows
)

// followRound prepares each round's level, which may have come from the server.
func (a *Activity) followRound() {
	a.Game.SetLevel(a.view.Level)
	if len(a.view.Seats) == 0 || a.view.Seats[0].Scene.Track() == a.track {
		return
	}
	track := a.view.Seats[0].Scene.Track()
	loaded := &library.Loaded{Entry: library.Entry{Info: track.Level.Info, File: library.File{Origin: library.Named}}, Track: track}
	if entry := a.Levels.Index.Entry(track.Level.ID); entry != nil {
		loaded.File = entry.File
	}
	a.track, a.level, a.rounds = track, nil, [config.MaxSeats]seatRound{}
	a.Loader.Prepare(activity.AlreadyRead(loaded), func(prepared *levels.Prepared, _ error) {
		if track == a.track {
			a.level = prepared
		}
	})
}

func (a *Activity) followPhase() {
	if a.view.Phase == a.phase {
		return
	}
	a.phase, a.phaseBegan, a.screen.Focus = a.view.Phase, a.Window.Now, widget.Focus{}
	a.logPhase()
	if a.phase != action.Countdown {
		return
	}
	if !a.view.Paused {
		a.Window.Return(a.screen) // nobody must miss the start for being in a menu
	}
	if a.view.Classic && len(a.seatOf) > 1 {
		a.Game.Tell(a.Window.T("X-Moto's server lets only the first seat race."), theme.Warn)
	}
}

// routeKeys hands the keys to the bikes while the track shows, and otherwise to the menus.
func (a *Activity) routeKeys() {
	if a.screen.Steering && !a.showsTrack() {
		if a.Window.Top() == a.screen {
			a.Window.IgnorePresses()
		}
		a.Window.Log.Debug("results shown")
	}
	a.screen.Steering = a.showsTrack()
	a.screen.Joinable = !a.screen.Steering && a.betweenRounds()
}

func (a *Activity) countDown() {
	shown, cue := "", synth.Count
	switch {
	case a.phase == action.Countdown:
		shown = strconv.Itoa(lobby.Seconds(a.view.Left))
	case a.phase == action.Racing && a.countdown != "" && a.Window.Now-a.phaseBegan < goTime:
		shown, cue = a.Window.T(goText), synth.Go
	}
	if shown != a.countdown && shown != "" {
		a.Sound.Play(cue)
	}
	a.countdown = shown
}

// logPhase says under --verbose what a new phase shows.
func (a *Activity) logPhase() {
	log := a.Window.Log
	if a.phase == action.Standings {
		for _, e := range a.view.Entrants {
			log.Debug("standing", "name", e.Name, "rank", e.Rank, "points", e.Points, "bot", e.Bot, "out", e.Out)
		}
	}
	names := [...]string{"lobby", "loading", "countdown", "racing", "results", "standings"}
	log.Debug("race", "phase", names[a.phase], "level", a.view.Level.ID)
	if a.phase == action.Results {
		for i, stats := range a.Game.Racer.Stats() {
			log.Debug("prediction", "seat", i+1, "checks", stats.Checks, "corrections", stats.Corrections, "visible", stats.Visible)
		}
	}
}
