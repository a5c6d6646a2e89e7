package screen

import (
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Widgets that a screen has at most one of.
const (
	PlayersID widget.ID = "players"
	ColoursID widget.ID = "colours"
)

// PortraitSize returns the size at which a rider's picture is best drawn.
func PortraitSize() paint.Rect { return paint.Rect{W: 220, H: 200} }

// CardPortraitSize is like [PortraitSize], for a [PlayerCard].
func CardPortraitSize() paint.Rect {
	const height = playerCardHeight - 2*cardPadding - cardText
	return paint.Rect{W: height * PortraitSize().W / PortraitSize().H, H: height}
}

// Portrait shows a rider on their bike, under a light of their colour.
type Portrait struct {
	Picture *ebiten.Image // nil until it has been drawn
	Colour  paint.Colour
}

func (Portrait) height(*widget.Context, float64) float64 { return PortraitSize().H }

func (p Portrait) draw(c *widget.Context, r paint.Rect) {
	c.Canvas.FadeDown(r, theme.Sunken.Paint(), paint.Faded(p.Colour, 0.45))
	c.Canvas.Fill(paint.Rect{X: r.X, Y: r.Bottom() - 3, W: r.W, H: 3}, p.Colour)
	if size := PortraitSize(); p.Picture != nil {
		c.Canvas.Picture(r.Centred(r.H*size.W/size.H, r.H), p.Picture, 1)
	}
}

// Colours is a row of numbered colours, of which one is chosen.
type Colours struct {
	oneLine
	Colours []paint.Colour
	Chosen  int
	Set     func(index int)
	Confirm func()
}

func (k Colours) draw(c *widget.Context, r paint.Rect) {
	focused := c.Focusable(ColoursID, r)
	c.Plate(r, focused)
	for i, colour := range k.Colours {
		chip := r.Inset(10, 4).Column(i, len(k.Colours), 0)
		if c.Clicked(chip) {
			k.Set(i)
		}
		if i == k.Chosen {
			c.Canvas.Slanted(chip.Inset(-4, 0), theme.Text.Paint())
		}
		c.Canvas.Slanted(chip.Inset(0, 3), colour)
		c.Canvas.Text(chip, strconv.Itoa(i+1), theme.Heading(16).In(theme.Ink.Paint()).At(paint.Centre))
	}
	if !focused {
		return
	}
	if step := c.TakeStep(widget.Left, widget.Right); step != 0 {
		k.Set((k.Chosen + step + len(k.Colours)) % len(k.Colours))
		c.Feedback.Moved = true
	}
	if c.Take(widget.Confirm) {
		k.Confirm()
	}
}

// PlayerCard is one player in a grid, or else a way to get another.
type PlayerCard struct {
	Portrait
	Icon         paint.Icon // in place of a picture
	Name, Detail string
	Pick         func()
}

// Players is a grid of players, two rows of which show at once.
type Players struct {
	List  *widget.List
	Count int
	Card  func(index int) PlayerCard // called only for cards in sight
}

const (
	playerCardWidth  = 140
	playerCardHeight = 156
	cardPadding      = 5
	cardText         = 42
)

func playerColumns(width float64) int { return max(int(width/playerCardWidth), 1) }

func (p Players) height(_ *widget.Context, width float64) float64 {
	if p.Count > playerColumns(width) {
		return 2*playerCardHeight + theme.Gap
	}
	return playerCardHeight
}

func (p Players) draw(c *widget.Context, r paint.Rect) {
	if c.List(r, p.List, widget.Items{
		ID: PlayersID, Count: p.Count, Columns: playerColumns(r.W), Height: playerCardHeight, Gap: theme.Gap,
		Draw: func(i int, r paint.Rect, focused bool) { p.Card(i).drawCard(c, r, focused) },
	}) {
		p.Card(p.List.Selected).Pick()
	}
}

func (k PlayerCard) drawCard(c *widget.Context, r paint.Rect, focused bool) {
	c.Plate(r, focused)
	picture := r.Inset(cardPadding, cardPadding)
	text := picture.CutBottom(cardText, 0).Inset(4, 2)
	k.draw(c, picture)
	c.Canvas.Icon(k.Icon, picture, 48, theme.Text.Faded(0.8))
	c.Canvas.Text(text.Row(0, 2, 0), k.Name, theme.Label().Sized(15).At(paint.Centre))
	c.Canvas.Text(text.Row(1, 2, 0), k.Detail, theme.Detail().Sized(12.5).At(paint.Centre))
}
