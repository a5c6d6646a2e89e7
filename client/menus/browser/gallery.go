package browser

import (
	"slices"
	"strings"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/client/levels"
	"berm/client/prefs"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/seats"
	"berm/client/window"
	"berm/game/world"
	"berm/ui/screen"
	"berm/ui/theme"
)

// Gallery presents levels, with the records of the first player.
type Gallery struct {
	Window  *window.Window
	Prefs   *prefs.Store
	Seats   *seats.Seating
	Levels  *levels.Manager
	Records *progress.Tracker
}

func (g *Gallery) book() *records.Book { return g.Records.Book(g.Seats.FirstPlayer()) }

// Card returns a level as lists show it.
func (g *Gallery) Card(entry *library.Entry) screen.LevelCard {
	card := screen.LevelCard{
		Name: g.Levels.Index.Name(entry.ID), Author: entry.Author,
		Preview:   g.Levels.Previews.Of(entry, g.Window.UI.Canvas.Pixels(screen.PreviewSize()).Size()),
		Facts:     g.Levels.Previews.Facts(entry, g.Window.UI.Canvas.Pixels(screen.PreviewSize()).Size()),
		Favourite: slices.Contains(g.Prefs.Levels.Favourites, entry.ID),
	}
	if entry.Origin == library.Builtin {
		card.Author = entry.Pack
	}
	if best, current, ok := g.best(entry); ok {
		card.Best, card.Older = world.Duration(best.Ticks), !current
		if current {
			card.Medal = progress.Medal(g.Levels.Index.Targets(entry).MedalOf(g.Seats.FirstPlayer().Name, best.Ticks))
		}
	}
	return card
}

// best returns the first player's time on a level as it is now or, failing that, on the last version that they finished.
func (g *Gallery) best(entry *library.Entry) (best records.Time, current, ok bool) {
	times := g.book().On(entry.ID)
	if len(times) == 0 {
		return best, false, false
	}
	ref, known := g.Levels.Ref(entry)
	if at := slices.IndexFunc(times, func(t records.Time) bool { return t.Ref() == ref }); at >= 0 {
		return times[at], true, known
	}
	return times[len(times)-1], false, known
}

func about(e *library.Entry) string {
	if e == nil {
		return ""
	}
	text := strings.Join(strings.Fields(e.Description), " ")
	if times, ok := campaign.MedalTimes(campaign.Ref(e.ID)); ok {
		text = "Gold " + theme.Clock(world.Duration(times.Gold)) + " · " + text
	}
	return text
}
