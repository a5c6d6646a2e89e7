package freeride

import (
	"berm/client/input"
	"berm/config"
	"berm/game/replay"
	"berm/ui/screen"
	"berm/ui/widget"
)

// toggle is a row that switches a setting, and then calls a function, unless that is nil.
func (a *Activity) toggle(id widget.ID, label string, setting func(*config.Game) *bool, then func()) screen.Toggle {
	return screen.Toggle{ID: id, Label: label, On: *setting(&a.Prefs.Game), Set: func(on bool) {
		a.Prefs.Change(func(g *config.Game) { *setting(g) = on })
		if then != nil {
			then()
		}
	}}
}

func (a *Activity) closeButton() screen.Buttons {
	return screen.Buttons{{ID: "close", Label: a.Window.T("Close"), Do: a.Window.Pop}}
}

// withKey adds to a row's label the key that does the same during a ride.
func (a *Activity) withKey(label string, command input.Command) string {
	return a.Window.T("command, and its key|%s (%s)", label, a.Seats.Input.KeyLabel(command))
}

// openGhosts asks which runs to ride against.
func (a *Activity) openGhosts() {
	a.Window.Dialog("ghosts", func() screen.Dialog {
		rows := []screen.Row{
			a.toggle("own", a.Window.T("Your best run"), func(g *config.Game) *bool { return &g.Video.Ghost }, nil),
			a.toggle("level", a.Window.T("The run that comes with the level"), func(g *config.Game) *bool { return &g.Ghosts.Level }, a.findGhosts),
			a.toggle("others", a.Window.T("The best of the others here"), func(g *config.Game) *bool { return &g.Ghosts.Others }, a.findGhosts),
		}
		if record := a.Level.Targets.Record; record.Ticks > 0 {
			label := a.Window.T("The world record, by %s", record.Player)
			rows = append(rows, screen.Toggle{ID: "record", Label: label, On: a.record != nil, Set: a.showRecord})
		}
		rows = append(rows,
			a.toggle("line", a.Window.T("The line that the ghost rides"), func(g *config.Game) *bool { return &g.Ghosts.Line }, nil))
		return screen.Dialog{Title: a.Window.T("Ghosts"), Rows: append(rows, a.closeButton())}
	})
}

func (a *Activity) showRecord(on bool) {
	show := func(run *replay.Replay) {
		a.record = run
		a.findGhosts()
	}
	if on {
		a.RecordReplay(a.Level.Targets.Record, show)
	} else {
		show(nil)
	}
}

// openAids offers what the keys for hunting records do, also to those who have only a gamepad.
func (a *Activity) openAids() {
	w := a.Window
	w.Dialog("aids", func() screen.Dialog {
		overview := func() {
			w.Return(a.screen)
			a.overview = true
		}
		return screen.Dialog{Title: w.T("View and practice"), Width: 600, Rows: []screen.Row{
			screen.Buttons{
				{ID: "overview", Label: a.withKey(w.T("The whole level"), input.Overview), Do: overview},
				{ID: "previous-level", Label: a.withKey(w.T("Previous level"), input.PreviousLevel), Do: a.PreviousLevel},
			},
			screen.Percent{
				ID: "zoom", Label: w.T("Zoom"), Value: a.Prefs.Video.Zoom, Least: config.MinZoom, Most: config.MaxZoom,
				Set: func(zoom int) { a.Prefs.Change(func(g *config.Game) { g.Video.Zoom = zoom }) },
			},
			a.toggle("fixed-zoom", w.T("The same zoom at any speed"), func(g *config.Game) *bool { return &g.Video.FixedZoom }, nil),
			a.toggle("outlines", a.withKey(w.T("Only what is solid"), input.Outlines),
				func(g *config.Game) *bool { return &g.Video.Outlines }, nil),
			a.toggle("guard", a.withKey(w.T("Hold the key to restart"), input.Guard), guardSetting, nil),
			screen.Toggle{ID: "practice", Label: a.withKey(w.T("Practice"), input.Practice), On: a.practice, Set: a.setPractice},
			screen.Note{Text: w.T(
				"In practice, hold %s, or %s on a gamepad, to rewind. It sets no times.", a.Seats.Input.KeyLabel(input.Rewind), input.PadRewind)},
			a.closeButton(),
		}}
	})
}

func guardSetting(g *config.Game) *bool { return &g.Ride.GuardRestart }
