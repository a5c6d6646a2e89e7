package app

import (
	"berm/assets/campaign"
	"berm/config"
	"berm/game/world"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// openPause stops the ride, and offers what can be done from there.
func (r *riding) openPause() {
	r.pauseMenu(true, func() (string, []screen.Row) {
		leave := screen.Button{ID: "main-menu", Label: "Main menu", Icon: paint.IconCross, Do: func() { r.Return(r.home) }}
		if o := r.online; o != nil {
			leave = screen.Button{ID: "race", Label: "Race", Icon: paint.IconMedal, Do: func() { o.openRace(nil) }}
		}
		rows := []screen.Row{
			screen.Buttons{
				{ID: "resume", Label: "Resume", Icon: paint.IconPlay, Do: r.Pop},
				{ID: "restart", Label: "Start again", Icon: paint.IconReplay, Do: r.Closing(r.restart)},
				{ID: "next-level", Label: "Next level", Icon: paint.IconRight, Do: r.Closing(r.rideNext)},
			},
			screen.Buttons{
				{ID: "choose-level", Label: "Choose a level", Icon: paint.IconFlag, Do: func() { r.Remove(r.screen) }},
				{ID: "settings", Label: "Settings", Icon: paint.IconSliders, Do: r.openSettings},
				leave,
			},
		}
		if r.online != nil {
			rows = append(rows, r.online.pauseButtons())
		}
		if r.rival == nil {
			rows = append(rows, r.ghostChoice())
		}
		rows = append(rows, r.bestTimesRow())
		return r.levels.Index.Name(r.course.Loaded.ID), rows
	})
}

// pauseMenu opens a menu over the viewports, in which seats may be taken and left.
func (a *app) pauseMenu(joinable bool, content func() (title string, rows []screen.Row)) {
	menu := a.Dialog("pause", func() screen.Dialog {
		title, rows := content()
		if joinable {
			rows = append(rows, screen.Note{}, a.seats.Strip())
		}
		return screen.Dialog{Title: title, Width: 820, Rows: rows}
	})
	menu.Joinable, a.paused = joinable, menu
}

func (r *riding) restart() {
	for _, rider := range r.seated {
		rider.run.Restart()
	}
}

func (r *riding) bestTimesRow() screen.Value {
	on := r.course.Loaded.Track.Ref
	row := screen.Value{ID: "best-times", Label: "Best times", Value: "None of yours yet", Do: func() { r.gallery.OpenTimes(on, r.findGhosts) }}
	if ticks, ok := r.records.Book(r.seats.FirstPlayer()).Best(on); ok {
		row.Value = theme.Clock(world.Duration(ticks))
	}
	return row
}

func (r *riding) findGhosts() {
	for _, rider := range r.seated {
		rider.findGhost()
	}
}

func (r *riding) ghostChoice() screen.Choice {
	const none, own, berm = 0, 1, 2
	choice := screen.Choice{ID: "ghost", Label: "Ghost", Options: []string{none: "None", own: "Your best run"}, Chosen: own}
	if _, ok := campaign.MedalTimes(r.course.Loaded.Track.Ref); ok {
		choice.Options = append(choice.Options, "Berm's run")
	}
	if !r.prefs.Video.Ghost {
		choice.Chosen = none
	} else if r.chaseBerm {
		choice.Chosen = berm
	}
	choice.Set = func(chosen int) {
		r.chaseBerm = chosen == berm
		r.prefs.Change(func(g *config.Game) { g.Video.Ghost = chosen != none })
		r.findGhosts()
	}
	return choice
}
