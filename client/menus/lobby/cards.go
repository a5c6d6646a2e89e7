package lobby

import (
	"cmp"

	"berm/netcode/protocol/action"
	"berm/ui/paint"
	"berm/ui/screen"
)

// plannedLevels returns the cards of the round that is being loaded, or else of the whole race.
func (l *Lobby) plannedLevels() screen.RaceLevels {
	v := l.View
	ids, heading := v.Plan.Levels, l.Window.T("Levels")
	switch {
	case v.Level.ID != "" && v.Phase != action.Lobby:
		ids, heading = []string{v.Level.ID}, l.roundName()
	case len(ids) == 0:
		const shown = 4
		count := min(max(v.Plan.Rounds, 1), shown)
		return screen.RaceLevels{List: &l.cards, Heading: l.Window.T("Levels that the server picks"), Count: count, Card: l.surprise}
	}
	return screen.RaceLevels{
		List: &l.cards, Heading: heading, Count: len(ids),
		Card: func(i int, preview paint.Rect) screen.LevelCard { return l.card(ids[i], preview) },
	}
}

func (l *Lobby) surprise(i int, _ paint.Rect) screen.LevelCard {
	return screen.LevelCard{Name: l.Window.T("Round %d", i+1), Author: l.Window.T("A surprise"), Unknown: true}
}

// card returns a level's card, with a sharper preview than the browser's if it is to be much larger.
func (l *Lobby) card(id string, preview paint.Rect) screen.LevelCard {
	entry := l.Levels.Index.Entry(id)
	if entry == nil {
		return screen.LevelCard{Name: id, Author: l.Window.T("Not on this machine"), Unknown: true}
	}
	card, usual := l.Gallery.Card(entry), screen.PreviewSize()
	if card.Preview != nil && (preview.W > 1.2*usual.W || preview.H > 1.2*usual.H) {
		card.Preview = cmp.Or(l.Levels.Previews.Of(entry, l.Window.UI.Canvas.Pixels(preview).Size()), card.Preview)
	}
	return card
}
