package freeride

import (
	"berm/client/menus/pause"
	"berm/game/world"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// openPause stops the ride, and offers what can be done from there.
func (a *Activity) openPause() {
	pause.OpenWithSeats(a.Window, a.Seats, a.pauseMenu)
}

func (a *Activity) pauseMenu() (title string, rows []screen.Row) {
	w := a.Window
	leave := screen.Button{ID: "main-menu", Label: w.T("Main menu"), Icon: paint.IconCross, Do: a.MainMenu}
	if a.Game != nil {
		leave = screen.Button{ID: "race", Label: w.T("Race"), Icon: paint.IconMedal, Do: a.Race}
	}
	rows = []screen.Row{
		screen.Buttons{
			{ID: "resume", Label: w.T("Resume"), Icon: paint.IconPlay, Do: w.Pop},
			{ID: "restart", Label: w.T("Start again"), Icon: paint.IconReplay, Do: w.Closing(a.restart)},
			{ID: "next-level", Label: w.T("Next level"), Icon: paint.IconRight, Do: w.Closing(a.NextLevel)},
		},
		screen.Buttons{
			{ID: "choose-level", Label: w.T("Choose a level"), Icon: paint.IconFlag, Do: func() { w.Remove(a.screen) }},
			{ID: "settings", Label: w.T("Settings"), Icon: paint.IconSliders, Do: a.Settings},
			leave,
		},
	}
	if a.Online != nil {
		rows = append(rows, a.Online.PauseButtons())
	}
	rows = append(rows, screen.Buttons{
		{ID: "ghosts", Label: w.T("Ghosts"), Icon: paint.IconPeople, Do: a.openGhosts},
		{ID: "aids", Label: w.T("View and practice"), Icon: paint.IconSliders, Do: a.openAids},
	})
	if marks := a.Gallery.MarkButtons(a.Level.Loaded.ID); marks != nil {
		rows = append(rows, marks)
	}
	if a.Boards != nil {
		rows = append(rows, a.Boards.PauseRows(a.Level.Loaded.Track.Ref)...)
	}
	return a.Levels.Index.Name(a.Level.Loaded.ID), append(rows, a.bestTimesRow())
}

func (a *Activity) restart() {
	for _, s := range a.seated {
		s.ride.Restart()
	}
}

func (a *Activity) bestTimesRow() screen.Value {
	ref := a.Level.Loaded.Track.Ref
	row := screen.Value{
		ID: "best-times", Label: a.Window.T("Best times"), Value: a.Window.T("None of yours yet"),
		Do: func() { a.Gallery.OpenTimes(ref, a.findGhosts) },
	}
	if ticks, ok := a.Records.Book(a.Seats.FirstPlayer()).Best(ref); ok {
		row.Value = theme.Clock(world.Duration(ticks))
	}
	return row
}
