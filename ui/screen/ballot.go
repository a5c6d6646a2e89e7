package screen

import (
	"fmt"
	"slices"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Voter is a rider who has a vote.
type Voter struct {
	Number int // on the bike
	Colour paint.Colour
	Keys   string // that a seat here votes with
}

// RaceLevels is the levels that a race is on or, with Vote set, those that its riders choose from.
type RaceLevels struct {
	List    *widget.List
	Heading string
	Count   int
	// Card is called only for cards in sight, with the room for the preview.
	Card func(index int, preview paint.Rect) LevelCard

	Vote   func(index int) // for the mouse and the menu's keys
	Voters [][]Voter       // of each level
	Seats  []Voter
}

// cardCaption is the height of a card, apart from its preview.
const cardCaption = 53

func (l RaceLevels) draw(c *widget.Context, r paint.Rect) {
	l.drawHeading(c, r.CutTop(24, rowGap))
	columns, height := fitGrid(r, l.Count, 2.6, cardCaption, 160, theme.Gap)
	pressed := c.List(r, l.List, widget.Items{
		ID: GridID, Count: l.Count, Columns: columns, Height: height - 0.01, Gap: theme.Gap,
		Draw: func(i int, r paint.Rect, focused bool) {
			l.Card(i, paint.Rect{W: r.W - 10, H: r.H - cardCaption}).draw(c, r, focused)
			if l.Vote != nil {
				drawVotes(c, r, l.Voters[i])
			}
		},
	})
	if pressed && l.Vote != nil {
		l.Vote(l.List.Selected)
	}
}

// drawHeading shows beside the heading what each seat presses to vote. The heading gives way to that.
func (l RaceLevels) drawHeading(c *widget.Context, r paint.Rect) {
	for _, seat := range slices.Backward(l.Seats) {
		c.Hint(r.CutRight(c.HintWidth(seat.Keys, ""), 2), seat.Keys, "")
		numberPlate(c, r.CutRight(26, 6).Inset(0, 1), seat.Number, seat.Colour)
	}
	Heading(l.Heading).draw(c, r)
}

// drawVotes puts each voter's number plate along the top of a card, and counts those that there is no room for.
func drawVotes(c *widget.Context, card paint.Rect, voters []Voter) {
	const width, height, gap, most = 32, 28, -2, 6
	line := card.Inset(9, 9)
	line.H = height
	shown := voters
	if room := min(int(line.W/(width+gap)), most); len(voters) > room {
		shown = voters[:max(room-2, 0)]
	}
	for _, voter := range shown {
		plate := line.CutLeft(width, gap)
		c.Canvas.Slanted(plate.Inset(-2, -2), theme.Ink.Paint())
		numberPlate(c, plate, voter.Number, voter.Colour)
	}
	if rest := len(voters) - len(shown); rest > 0 {
		plate := line.CutLeft(width+14, 0)
		c.Canvas.Slanted(plate.Inset(-2, -2), theme.Ink.Paint())
		c.Canvas.Text(plate, fmt.Sprintf("+%d", rest), theme.Heading(18).At(paint.Centre))
	}
}
