package browser

import (
	"berm/assets/library"
	"berm/client/levels"
	"berm/client/prefs"
	"berm/client/records/progress"
	"berm/client/seats"
	"berm/client/window"
	"berm/game/world"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
)

// Gallery presents levels, with the records of the first player.
type Gallery struct {
	Window  *window.Window
	Prefs   *prefs.Store
	Seats   *seats.Seating
	Levels  *levels.Manager
	Records *progress.Tracker
}

func (g *Gallery) career() progress.Career {
	return g.Records.Career(g.Seats.FirstPlayer(), g.Prefs.Levels.Favourites)
}

// Card returns a level as lists show it.
func (g *Gallery) Card(entry *library.Entry) screen.LevelCard {
	return g.card(entry, screen.PreviewSize())
}

func (g *Gallery) card(entry *library.Entry, preview paint.Rect) screen.LevelCard {
	size := g.Window.UI.Canvas.Pixels(preview).Size()
	card := screen.LevelCard{
		Name: g.Levels.Index.Name(entry.ID), Author: entry.Author,
		Preview: g.Levels.Previews.Of(entry, size), Facts: g.Levels.Previews.Facts(entry, size),
	}
	if entry.Origin == library.Builtin {
		card.Author = g.Window.Content(locale.LevelContext, entry.Pack)
	}
	if l := g.Levels.Index.Level(entry.ID); l != nil {
		s := g.career().Standing(l)
		card.Best, card.Older, card.Medal = world.Duration(s.Best.Ticks), s.Best.Older, progress.Medal(s.Best.Medal)
		card.Favourite = s.Favourite
	}
	return card
}
