// Package racing is this machine's part in a race: it enters the seats, sends their controls and shows the track. The server decides
// who has won, and between rounds the package lobby draws the menus.
package racing

import (
	"slices"
	"time"

	"berm/client/activity"
	"berm/client/levels"
	"berm/client/menus/browser"
	"berm/client/menus/lobby"
	"berm/client/prefs"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/remote"
	"berm/client/seats"
	"berm/client/sound"
	"berm/client/viewport"
	"berm/client/window"
	"berm/config"
	"berm/game/level"
	"berm/game/run"
	"berm/game/script"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/widget"
)

// finishTime is how long the riders see their own finish, before the results cover it.
const finishTime = 1500 * time.Millisecond

// Activity is race mode, from the lobby to the standings. Fill in its exported fields, and call Start.
type Activity struct {
	Window  *window.Window
	Prefs   *prefs.Store
	Runner  *activity.Runner
	Loader  *activity.Loader
	Seats   *seats.Seating
	Levels  *levels.Manager
	Records *progress.Tracker
	Gallery *browser.Gallery
	Sound   *sound.System

	Game   *remote.Game
	Online activity.OnlineMenus // nil in a private game

	// Settings opens the settings, from the pause menu.
	Settings func()

	screen *window.Screen
	lobby  *lobby.Lobby
	view   racer.View // a copy, since leaving empties the racer's in the middle of a frame

	entered seats.Occupied
	seatOf  []int                            // the seat here of each of view.Seats
	players [config.MaxSeats]records.Profile // and who is in it

	phase      action.Phase
	phaseBegan time.Duration
	countdown  string // what it shows

	// Of the round.
	track  *world.Track
	level  *levels.Prepared // nil until it is ready
	rounds [config.MaxSeats]seatRound
	replay finishReplay
}

// Start enters the race, which lasts until the screen that it returns is closed.
// With a plan the seats are ready at once, and any levels in it replace the server's plan. With nil the lobby waits.
func (a *Activity) Start(plan *action.RacePlan) *window.Screen {
	a.Seats.Input.EnsureRider()
	a.lobby = &lobby.Lobby{
		Seats: a.Seats, Levels: a.Levels, Gallery: a.Gallery, Window: a.Window, Game: a.Game, View: &a.view,
		Prefs: a.Prefs, Leave: a.confirmLeaving,
	}
	if a.Online != nil {
		a.lobby.OpenChat = a.Online.OpenChat
	}
	a.screen = a.Runner.Start(a, &window.Screen{Name: "race", Joinable: true, Draw: a.draw, Closed: a.end})
	a.enterSeats()
	a.view = *a.Game.Racer.Update(a.Window.Time(), nil)
	switch {
	case plan != nil:
		if len(plan.Levels) > 0 {
			a.lobby.SetPlan(*plan)
		}
		a.Game.Racer.SetReady(true)
	case a.Game.Hosted != nil:
		a.lobby.RestorePlan()
	}
	return a.screen
}

// View returns the race as it was in the last frame.
func (a *Activity) View() *racer.View { return &a.view }

func (a *Activity) end() {
	a.Game.Racer.Leave()
	a.Game.SetLevel(level.Ref{})
}

// enterSeats keeps the race's seats in step with those that are taken.
func (a *Activity) enterSeats() {
	occupied := a.Seats.Occupied()
	a.Game.SetOccupied(occupied)
	if occupied == a.entered {
		return
	}
	a.entered = occupied
	a.seatOf = a.entered.Indexes[:a.entered.Count]
	for i, seat := range a.seatOf {
		a.players[i] = a.Seats.Player(seat)
	}
	a.Game.Racer.Enter(a.entered.Seats[:a.entered.Count])
}

// Advance implements [activity.Activity].
func (a *Activity) Advance(f *viewport.Frame) {
	if a.betweenRounds() {
		a.enterSeats()
	}
	now := a.Window.Time()
	a.step(now)
	a.followRound()
	a.followPhase()
	a.routeKeys()
	a.countDown()
	a.followPause()
	racing := a.view.Seats[:min(len(a.view.Seats), len(a.seatOf))]
	for i := range racing {
		a.followFate(i, &racing[i])
	}
	if a.showsTrack() {
		a.describe(f, racing, now)
	}
	a.followFinish(f, racing)
}

// step hands the seats' controls to the racer, and records the rides that have ended.
func (a *Activity) step(now time.Time) {
	var inputs [config.MaxSeats]run.Input
	for i := range a.seatOf {
		inputs[i] = a.input(i)
	}
	a.view = *a.Game.Racer.Update(now, inputs[:len(a.seatOf)])
	for _, ended := range a.view.Ended {
		a.record(ended)
	}
}

func (a *Activity) onTrack() bool { return a.phase == action.Countdown || a.phase == action.Racing }

func (a *Activity) betweenRounds() bool { return !a.onTrack() && a.phase != action.Loading }

func (a *Activity) showsTrack() bool {
	justFinished := a.phase == action.Results && a.Window.Now-a.phaseBegan < finishTime
	return a.level != nil && len(a.view.Seats) > 0 && (a.onTrack() || justFinished)
}

func (a *Activity) draw(c *widget.Context) {
	if !a.showsTrack() {
		if a.lobby.Replaying != "" {
			a.Runner.Viewports.DrawNames(c)
		}
		a.lobby.Draw(c)
		return
	}
	a.Runner.DrawOverlay(c, a.Online)
	scriptWantsMouse := slices.ContainsFunc(a.view.Seats, func(seat racer.Seat) bool {
		return slices.ContainsFunc(seat.Hooks, script.Hook.IsMouse)
	})
	if !scriptWantsMouse && c.Clicked(a.Runner.Area) {
		a.openPause()
	}
}
