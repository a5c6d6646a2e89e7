package lobby

import (
	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/viewport/livery"
	"berm/netcode/race/racer"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
)

func (l *Lobby) entrants() []screen.Entrant {
	entrants := make([]screen.Entrant, len(l.View.Entrants))
	for i := range entrants {
		e := &l.View.Entrants[i]
		wears := l.Game.EntrantLivery(e)
		entrants[i] = screen.Entrant{
			Name: e.Name, Number: wears.Number(), Colour: l.Seats.Palette.Colour(wears), Portrait: l.portraitOf(wears),
			Note: entrantNote(l.Window.Translator, e), Own: e.Own, Ready: e.Ready && !e.Bot, Out: e.Out,
			Place: e.Place, Time: e.Time, Fate: l.Window.T(FateName(e.Fate)), Gained: e.Gained, Points: e.Points,
		}
		if first := l.View.Entrants[0].Time; e.Time > 0 && first > 0 {
			entrants[i].Gap = e.Time - first
		}
	}
	return entrants
}

func (l *Lobby) portraitOf(wears livery.Index) func(size paint.Rect, cheering bool) *ebiten.Image {
	return func(size paint.Rect, cheering bool) *ebiten.Image {
		pixels := l.Window.UI.Canvas.Pixels(size).Size()
		if cheering {
			return l.Levels.Previews.OfWinner(int(wears), pixels)
		}
		return l.Levels.Previews.OfRider(int(wears), pixels)
	}
}

func entrantNote(tr *locale.Translator, e *racer.Entrant) string {
	switch {
	case e.Out:
		return tr.T("knocked out of a race|Out")
	case e.Away:
		return tr.T("Away")
	case e.Bot:
		return tr.T("Bot")
	}
	return ""
}
