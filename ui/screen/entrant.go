package screen

import (
	"math"
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Entrant is one rider of a race.
type Entrant struct {
	Name   string
	Number int // on the bike
	Colour paint.Colour
	// Portrait returns the rider on the bike, or nil until that has been drawn.
	Portrait func(size paint.Rect, cheering bool) *ebiten.Image
	Note     string // beside the name, such as that this is a bot
	Own      bool
	Ready    bool
	Out      bool // of a knockout

	Place  int           // from 1; 0 for none
	Time   time.Duration // 0 if not finished
	Gap    time.Duration
	Fate   string // shown in place of a time
	Gained int
	Points int
}

// portraitShape is how much wider than high a rider's portrait is.
const portraitShape = 1.05

// drawPortrait stands the rider on the bottom of r, as large as fits.
func (e Entrant) drawPortrait(c *widget.Context, r paint.Rect, cheering bool, opacity float64) {
	const step = 8 // so that few sizes have to be drawn
	height := max(step*math.Floor(min(r.H, r.W/portraitShape)/step), step)
	size := paint.Rect{W: height * portraitShape, H: height}
	if picture := e.Portrait(size, cheering); picture != nil {
		c.Canvas.Picture(r.CutBottom(size.H, 0).Centred(size.W, size.H), picture, opacity)
	}
}

// numberPlate draws a rider's number on their colour.
func numberPlate(c *widget.Context, r paint.Rect, number int, colour paint.Colour) {
	c.Canvas.Slanted(r, colour)
	c.Canvas.Text(r, strconv.Itoa(number), theme.Heading(r.H*0.68).In(theme.Ink.Paint()).At(paint.Centre))
}

// fitGrid returns the number of columns at which so many cells are largest in r, and the height of a row. A cell is a picture
// of a shape, and a caption under it. If they cannot all fit with a least width, it fills the width with such cells.
func fitGrid(r paint.Rect, count int, shape, caption, leastWidth, gap float64) (columns int, height float64) {
	columns = max(int(r.W/leastWidth), 1)
	height = r.Column(0, columns, gap).W/shape + caption
	best := leastWidth - gap
	for across := 1; across <= count; across++ {
		cell := r.Column(0, across, gap).Row(0, (count+across-1)/across, gap)
		if width := min(cell.W, (cell.H-caption)*shape); width > best {
			columns, height, best = across, cell.H, width
		}
	}
	return columns, min(height, r.H)
}
