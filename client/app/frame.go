package app

import (
	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/input"
	"berm/config"
	"berm/ui/paint"
)

// Update implements [window.Game].
func (a *App) Update() {
	a.updateSeats()
	a.takeShortcuts()
	if dropped := ebiten.DroppedFiles(); dropped != nil {
		a.openDropped(dropped)
	}
	a.takeOpened()
	if !a.Window.Opening() {
		a.Levels.Collection().Library.Defer(false)
		a.Levels.Refresh()
	}
	a.explainSilence()
	a.Window.Desktop.Online = a.Online != nil
	margin := 0.0
	if game := a.Online; game != nil {
		game.Update()
		a.boards.Update(game.Overview())
		if game.Overview() != nil {
			a.follower.Update()
		}
		margin = game.Dock.Width()
	}
	a.Runner.Update(margin)
	a.backdrop.Update()
}

// updateSeats lets players take seats, leave them, and say who rides in them.
func (a *App) updateSeats() {
	w := a.Window
	a.Seats.Input.Typing = w.UI.Feedback.Editing || w.Top().KeyboardOnly
	changed := a.Seats.Input.FollowPads() || w.Top().Joinable && a.Seats.Input.JoinAndLeave()
	if changed {
		w.Devices.Swallow()
	}
	a.phones.Update()
	if seat, asked := a.Seats.Input.Choosing(); asked && w.Top().Joinable {
		a.Players.Choose(seat)
	}
}

// takeShortcuts acts on the keys that belong to no one screen.
func (a *App) takeShortcuts() {
	w := a.Window
	a.takeFullscreenKeys()
	if w.Top().PauseKeyCloses && a.Seats.Input.HitInMenu(input.Pause) {
		w.Pop()
		w.Devices.Swallow()
	}
	if a.Seats.Input.Hit(input.Screenshot) {
		w.SaveScreenshot(a.dirs.Screenshots())
	}
	if a.Runner.Visible() && w.Top() == a.Runner.Screen {
		a.takeViewKeys()
	}
}

// takeViewKeys acts on the keys that change how a ride, a race or a replay is drawn.
func (a *App) takeViewKeys() {
	const zoomStep = 10
	zoom := func(step int) {
		percent := min(max(a.Prefs.Video.Zoom+step, config.MinZoom), config.MaxZoom)
		a.Prefs.Change(func(g *config.Game) { g.Video.Zoom = percent })
	}
	switch in := a.Seats.Input; {
	case in.Hit(input.ZoomIn):
		zoom(zoomStep)
	case in.Hit(input.ZoomOut):
		zoom(-zoomStep)
	case in.Hit(input.Outlines):
		on := !a.Prefs.Video.Outlines
		a.Prefs.Change(func(g *config.Game) { g.Video.Outlines = on })
	}
}

// DrawWorld implements [window.Game].
func (a *App) DrawWorld(dst paint.Surface) { a.Runner.Viewports.Draw(dst) }

// Warning implements [window.Game].
func (a *App) Warning() string {
	if a.Online == nil {
		return ""
	}
	return a.Online.Warning()
}
