package screen

import (
	"math"
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// LevelCard is one level in a list.
type LevelCard struct {
	Name, Author string
	Preview      *ebiten.Image // nil until it has been drawn
	Facts        LevelFacts
	Best         time.Duration // 0 if never finished
	Older        bool          // Best was set on another version of the level
	Medal        theme.Medal
	Unknown      bool // there will be no preview
	Favourite    bool
	Badge        string // such as its place in a cup
}

// LevelFacts is what a card tells of the whole level, beside the stretch in its preview.
type LevelFacts struct {
	Outline                *ebiten.Image // of the ground; nil while nothing is known
	Metres                 float64
	Strawberries, Wreckers int
	Moving                 bool // it has blocks that move
}

// PreviewSize returns the size at which a card's preview is best drawn.
func PreviewSize() paint.Rect { return paint.Rect{W: 230, H: 100} }

func (k LevelCard) draw(c *widget.Context, r paint.Rect, focused bool) {
	c.Canvas.Rounded(r, theme.Radius, theme.Panel.Paint())
	c.Plate(r, focused)
	picture := r.Inset(5, 5)
	text := picture.CutBottom(40, 3).Inset(6, 0)
	c.Canvas.Fill(picture, theme.Sunken.Paint())
	if k.Unknown {
		c.Canvas.FadeDown(picture, theme.Note.Faded(0.3), theme.Accent.Faded(0.25))
		c.Canvas.Text(picture, "?", theme.Heading(min(picture.H*0.7, 72)).At(paint.Centre))
	}
	if k.Preview != nil {
		c.Canvas.Picture(picture, k.Preview, 1)
		k.Facts.draw(c, picture)
	}
	if k.Badge != "" {
		style := theme.Heading(18).In(theme.Ink.Paint()).At(paint.Centre)
		badge := paint.Rect{X: picture.X + 5, Y: picture.Y + 5, W: c.Canvas.Width(k.Badge, style) + 24, H: 28}
		c.Canvas.Slanted(badge, theme.Accent.Paint())
		c.Canvas.Text(badge, k.Badge, style)
	}
	if k.Medal != theme.NoMedal {
		k.drawMedal(c, text.CutRight(26, 4))
	}
	c.Canvas.Text(text.Row(0, 2, 0), k.Name, theme.Label().Sized(15))
	detail := text.Row(1, 2, 0)
	if k.Older {
		c.Canvas.Text(detail, c.T("%s on an older version", theme.Clock(k.Best)), theme.Detail().Sized(13).In(theme.Warn.Paint()))
		return
	}
	if k.Best > 0 {
		detail.CutLeft(c.Canvas.Text(detail, theme.Clock(k.Best), theme.Label().Sized(13).In(theme.Good.Paint())), 8)
	}
	c.Canvas.Text(detail, k.Author, theme.Detail().Sized(13))
}

// drawMedal stamps the medal with its rank, for those who cannot tell the metals apart.
func (k LevelCard) drawMedal(c *widget.Context, r paint.Rect) {
	c.Canvas.Icon(paint.IconMedal, r, 28, k.Medal.Colour().Paint())
	rank := [...]string{theme.BronzeMedal: "3", theme.SilverMedal: "2", theme.GoldMedal: "1", theme.PlatinumMedal: "R"}[k.Medal]
	c.Canvas.Text(r.Move(0, 4), rank, theme.Label().Sized(12).In(theme.Ink.Paint()).At(paint.Centre))
}

// draw writes the facts along the bottom of a preview, and puts the outline in what room is left.
func (f LevelFacts) draw(c *widget.Context, picture paint.Rect) {
	if f.Outline == nil {
		return
	}
	const iconSize, gap = 13, 7
	band := picture.CutBottom(min(34, picture.H), 0)
	c.Canvas.FadeDown(band, theme.Ink.Faded(0), theme.Ink.Faded(0.92))
	band = band.Inset(6, 3)
	line, style := paint.Rect{X: band.X, Y: band.Bottom() - 16, W: band.W, H: 16}, theme.Label().Sized(12.5)
	style.Shadow = true
	fact := func(icon paint.Icon, colour theme.Colour, text string) {
		if line.W < iconSize+3+c.Canvas.Width(text, style) {
			return
		}
		c.Canvas.Icon(icon, line.CutLeft(iconSize, 3), iconSize, colour.Paint())
		line.CutLeft(c.Canvas.Text(line, text, style), gap)
	}
	if f.Metres > 0 {
		fact(paint.IconFlag, theme.Text, Distance(c.Translator, f.Metres))
	}
	if f.Strawberries > 0 {
		fact(paint.IconBerry, theme.Berry, strconv.Itoa(f.Strawberries))
	}
	if f.Wreckers > 0 {
		fact(paint.IconSaw, theme.Silver, strconv.Itoa(f.Wreckers))
	}
	if f.Moving {
		fact(paint.IconMoving, theme.Note, "")
	}
	size := f.Outline.Bounds().Size()
	if fit := min(min(line.W, 92)/float64(size.X), 24/float64(size.Y)); line.W > 24 {
		w, h := fit*float64(size.X), fit*float64(size.Y)
		c.Canvas.Picture(paint.Rect{X: line.Right() - w, Y: line.Bottom() - h - 1, W: w, H: h}, f.Outline, 0.8)
	}
}

// Distance rounds a level's length, which is only an estimate.
func Distance(tr *locale.Translator, metres float64) string {
	if metres >= 995 {
		return tr.T("%s km", tr.Decimal(min(metres/1000, 99), 1))
	}
	return tr.T("%d m", int(max(10*math.Round(metres/10), 10)))
}
