package browser

import (
	"cmp"
	"slices"

	"berm/client/records"
	"berm/game/level"
	"berm/game/world"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// bestTime is one row of a level's best times.
type bestTime struct {
	records.Time
	player records.Profile
	older  bool // set on another version of the level
}

// OpenTimes lists every player's best time on a level, and lets one be cleared. Cleared is called when that is done.
func (g *Gallery) OpenTimes(on level.Ref, cleared func()) {
	g.Window.Dialog("times", func() screen.Dialog {
		closing := screen.Buttons{{ID: "close", Label: g.Window.T("Close"), Do: g.Window.Pop}}
		return screen.Dialog{Title: g.Levels.Index.Name(on.ID), Rows: append(g.timeRows(on, cleared), closing)}
	})
}

func (g *Gallery) timeRows(on level.Ref, cleared func()) (rows []screen.Row) {
	for i, best := range g.bestTimes(on) {
		row := screen.Value{ID: widget.ID("time").Nth(i + 1), Label: best.player.Name, Value: theme.Clock(world.Duration(best.Ticks))}
		if best.older {
			row.Label = g.Window.T("%s, on an older version", best.player.Name)
		}
		row.Do = func() { g.confirmClearing(best, cleared) }
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		return []screen.Row{screen.Note{Text: g.Window.T("Nobody here has finished this level yet.")}}
	}
	return append(rows, screen.Note{Text: g.Window.T("Choose a time to clear it.")})
}

func (g *Gallery) bestTimes(on level.Ref) []bestTime {
	var current, older []bestTime
	for _, player := range g.Seats.Profiles.All() {
		for _, best := range g.Records.Book(player).On(on.ID) {
			if best.Ref().Matches(on) {
				current = append(current, bestTime{best, player, false})
			} else {
				older = append(older, bestTime{best, player, true})
			}
		}
	}
	slices.SortStableFunc(current, func(a, b bestTime) int { return cmp.Compare(a.Ticks, b.Ticks) })
	return append(current, older...)
}

func (g *Gallery) confirmClearing(best bestTime, cleared func()) {
	text := g.Window.T("%s loses the time of %s, and its ghost. The replay stays.", best.player.Name,
		theme.Clock(world.Duration(best.Ticks)))
	g.Window.Confirm(g.Window.T("Clear this time?"), text, g.Window.T("Clear"), func() { g.Records.Clear(best.player, best.Ref(), cleared) })
}
