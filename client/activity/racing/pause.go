package racing

import (
	"berm/client/input"
	"berm/client/menus/pause"
	"berm/netcode/protocol/action"
	"berm/ui/paint"
	"berm/ui/screen"
)

// followPause opens the pause menu when it is asked for, and has the race stand still under any menu, if it can.
func (a *Activity) followPause() {
	blurred := a.Window.Devices.Blurred && a.view.Pausable
	if a.Window.Top() == a.screen && (a.showsTrack() && a.Seats.Input.Hit(input.Pause) || blurred && a.phase != action.Standings) {
		a.openPause()
	}
	a.Game.Racer.Pause(a.Window.Top() != a.screen)
}

func (a *Activity) openPause() {
	pause.Open(a.Window, func() (string, []screen.Row) {
		rows := []screen.Row{screen.Buttons{
			{ID: "resume", Label: a.Window.T("Resume"), Icon: paint.IconPlay, Do: a.Window.Pop},
			{ID: "settings", Label: a.Window.T("Settings"), Icon: paint.IconSliders, Do: a.Settings},
			{ID: "leave-race", Label: a.Window.T("Leave the race"), Icon: paint.IconFlag, Do: a.confirmLeaving},
		}}
		if a.Online != nil {
			rows = append(rows, a.Online.PauseButtons())
		}
		if a.view.Pausable {
			return a.Window.T("Paused"), rows
		}
		return a.Window.T("The race goes on"), rows
	})
}

// confirmLeaving asks only once a cup has begun, since leaving the lobby loses nothing.
func (a *Activity) confirmLeaving() {
	leave := func() { a.Window.Remove(a.screen) }
	if a.phase == action.Lobby {
		leave()
		return
	}
	a.Window.Confirm(a.Window.T("Leave the race?"), a.Window.T("Every seat at this machine leaves the cup."), a.Window.T("Leave"), leave)
}
