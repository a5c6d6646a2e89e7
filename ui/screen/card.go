package screen

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// LevelCard is one level in a list.
type LevelCard struct {
	Name, Author string
	Preview      *ebiten.Image // nil until it has been drawn
	Best         time.Duration // 0 if never finished
	Older        bool          // Best was set on another version of the level
	Medal        theme.Medal
	Favourite    bool
	Badge        string // such as its place in a cup, or its votes
}

// PreviewSize returns the size at which a card's preview is best drawn.
func PreviewSize() paint.Rect { return paint.Rect{W: 230, H: 100} }

func (k LevelCard) draw(c *widget.Context, r paint.Rect, focused bool) {
	c.Canvas.Rounded(r, theme.Radius, theme.Panel.Paint())
	c.Plate(r, focused)
	picture := r.Inset(5, 5)
	text := picture.CutBottom(40, 3).Inset(6, 0)
	c.Canvas.Fill(picture, theme.Sunken.Paint())
	if k.Preview != nil {
		c.Canvas.Picture(picture, k.Preview, 1)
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
		c.Canvas.Text(detail, theme.Clock(k.Best)+" on an older version", theme.Detail().Sized(13).In(theme.Warn.Paint()))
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
