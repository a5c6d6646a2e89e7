package app

import (
	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/explain"
	"berm/client/input"
	"berm/client/menus/crash"
	"berm/config"
	"berm/ui/theme"
)

// tellOfCrash says so if the game ended badly last time.
func (a *App) tellOfCrash(options Options) {
	hurried := options.Level != "" && !options.Edit || options.Replay != "" || options.Join != "" || options.Host || options.Race ||
		options.Open != ""
	if options.CrashLog != nil && options.CrashLog.Earlier != nil {
		crash.Tell(a.Window, *options.CrashLog.Earlier, hurried)
	}
}

// noteOpened tells the crash log, if there is one, that the window has opened.
func noteOpened(options Options) {
	if options.CrashLog == nil {
		return
	}
	if err := options.CrashLog.Opened(); err != nil {
		options.Log.Warn("cannot write the crash log", "error", err)
	}
}

// takeFullscreenKeys acts on Alt+Enter, and on F11 unless the player has bound that key or is about to.
func (a *App) takeFullscreenKeys() {
	w, f11 := a.Window, input.Shortcut{Key: ebiten.KeyF11}
	enter := w.Devices.Pressed[ebiten.KeyEnter] || w.Devices.Pressed[ebiten.KeyNumpadEnter]
	byF11 := w.Devices.Hit(f11) && !w.Top().BindsKey && len(a.Seats.Input.Bindings.KeyUses(w.Translator, f11)) == 0
	if byF11 || enter && w.Devices.Held[ebiten.KeyAlt] {
		full := !w.Fullscreen()
		w.SetFullscreen(full)
		a.Prefs.Change(func(g *config.Game) { g.Video.Fullscreen = full })
		w.Devices.Swallow()
	}
}

// explainSilence says why, when the sound stops.
func (a *App) explainSilence() {
	if problem := a.sound.Problem(); problem != nil {
		a.Window.Log.Info("playing without sound", "cause", problem)
		a.Window.Notices.Add(explain.Silence(a.Window.Translator, problem), theme.Warn)
	}
}
