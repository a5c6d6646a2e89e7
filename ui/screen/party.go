package screen

import (
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Party is the screen of a game on the network: what to do next, the chat, and a card for everybody in it.
type Party struct {
	Title    string
	Rows     []Row
	Chat     []hud.Line
	Scroll   *int // of the chat
	List     *widget.List
	Players  []hud.Player
	Portrait func(player int) Portrait // called only for cards in sight
	Choose   func(player int)
	Vacancy  string // what a card without a player says
	Seats    Seats
	Back     func()
}

// Draw draws the screen.
func (p Party) Draw(c *widget.Context) {
	const sideWidth, leastChat = 390, 70
	_, area := page(c, p.Title, p.Back)
	seats := area.CutBottom(seatsHeight, theme.Gap)
	side := area.CutLeft(sideWidth, theme.Gap)
	if height := rowsHeight(c, side.W-32, p.Rows) + 32; side.H-height > leastChat {
		p.drawChat(c, side.CutBottom(side.H-height-theme.Gap, theme.Gap))
	}
	drawRows(c, "side", c.Panel(side), p.Rows)
	p.drawPlayers(c, area)
	p.Seats.draw(c, seats)
}

func (p Party) drawChat(c *widget.Context, r paint.Rect) {
	c.Canvas.Rounded(r, theme.Radius, theme.Glass.Paint())
	if len(p.Chat) == 0 {
		placeholder(c, r.Inset(16, 0).Move(0, 18), c.T("What is said in the chat shows here."), false)
	}
	hud.History(c, r.Inset(16, 10), p.Chat, p.Scroll, theme.Body().Sized(14.5))
}

// drawPlayers fills r with cards, which get smaller as the party grows.
func (p Party) drawPlayers(c *widget.Context, r paint.Rect) {
	across := 2
	if len(p.Players) > across*across {
		across = 3
	}
	for i := len(p.Players); i < across*across; i++ {
		card := r.Row(i/across, across, theme.Gap).Column(i%across, across, theme.Gap)
		c.Canvas.Rounded(card, theme.Radius, theme.Glass.Paint())
		c.Canvas.Border(card, theme.Radius, 2, theme.Text.Faded(0.12))
		c.Canvas.Icon(paint.IconPeople, card.Move(0, -14), 34, theme.Text.Faded(0.25))
		c.Canvas.Text(card.Move(0, 24), p.Vacancy, theme.Detail().At(paint.Centre))
	}
	if c.List(r, p.List, widget.Items{
		ID: PlayersID, Count: len(p.Players), Columns: across, Gap: theme.Gap, Draw: p.cardDrawer(c),
		Height: r.Row(0, across, theme.Gap).H - 0.01, // so that rounding brings no scroll bar
	}) {
		p.Choose(p.List.Selected)
	}
}

func (p Party) cardDrawer(c *widget.Context) func(int, paint.Rect, bool) {
	return func(i int, r paint.Rect, focused bool) {
		c.Canvas.Rounded(r, theme.Radius, theme.Panel.Paint())
		c.Plate(r, focused)
		picture := r.Inset(cardPadding, cardPadding)
		p.Players[i].Draw(c, picture.CutBottom(36, 5).Inset(3, 0))
		c.Canvas.Clipped(picture, func() { p.Portrait(i).draw(c, picture) })
	}
}
