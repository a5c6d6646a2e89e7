package screen

import (
	"fmt"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Widgets of the campaign's screen.
const (
	WorldsID         widget.ID = "worlds"
	CampaignLevelsID widget.ID = "campaign-levels"
)

// CampaignWorld is one world of the campaign.
type CampaignWorld struct {
	Name, Lesson string
	Picture      *ebiten.Image // nil until it has been drawn
	Levels       []CampaignLevel
	Missing      int // how many more medals it takes to open it
}

// CampaignLevel is how far a player has got with one level.
type CampaignLevel struct {
	Finished bool
	Medal    theme.Medal
}

// CampaignState is what the campaign's screen keeps between frames.
type CampaignState struct{ Worlds, Levels widget.List }

// Campaign is the screen that shows the worlds, and the levels of one of them.
type Campaign struct {
	State  *CampaignState
	Worlds []CampaignWorld
	Card   func(level int) LevelCard // of the selected world
	// About and Goal are the description of the selected level, and the medal to try for there.
	About, Goal string
	Seats       Seats

	Pick                        func(level int)
	ShowLevels, AllLevels, Back func()
}

// CampaignPreviewSize returns the size at which the pictures of the campaign's screen are best drawn.
func CampaignPreviewSize() paint.Rect { return paint.Rect{W: 392, H: 150} }

// Draw draws the screen.
func (s Campaign) Draw(c *widget.Context) {
	const columns, rows, allKeys = 3, 2, "F2 / X"
	header, area := page(c, c.T("Campaign"), s.Back)
	seats := area.CutBottom(seatsHeight, theme.Gap)
	worlds, lesson, about := area.CutTop(min(area.H/5, 112), 8), area.CutTop(32, 4), area.CutBottom(22, 8)
	world := s.Worlds[s.State.Worlds.Selected]

	if c.List(area, &s.State.Levels, widget.Items{
		ID: CampaignLevelsID, Count: len(world.Levels), Columns: columns, Gap: theme.Gap,
		Height: min((area.H-theme.Gap*rows)/rows, area.W/columns*0.4+53),
		Draw: func(i int, r paint.Rect, focused bool) {
			s.Card(i).draw(c, r, focused)
			if world.Missing > 0 {
				drawLock(c, paint.Rect{X: r.X + 5, Y: r.Y + 5, W: r.W - 10, H: r.H - 53}, 34)
			}
		},
	}) {
		s.Pick(s.State.Levels.Selected)
	}
	if c.List(worlds, &s.State.Worlds, widget.Items{
		ID: WorldsID, Count: len(s.Worlds), Columns: len(s.Worlds), Height: worlds.H - theme.Gap, Gap: theme.Gap,
		Draw: func(i int, r paint.Rect, focused bool) {
			s.Worlds[i].draw(c, r, i, focused, i == s.State.Worlds.Selected)
		},
	}) {
		s.ShowLevels()
	}
	world.drawLesson(c, lesson)
	about.CutRight(c.Canvas.Text(about, s.Goal, theme.Label().Sized(14).In(theme.Gold.Paint()).At(paint.End)), theme.Margin)
	c.Canvas.Text(about, s.About, theme.Detail().In(theme.Text.Paint()))

	all := Button{ID: "all-levels", Label: c.T("All levels"), Icon: paint.IconCards, Do: s.AllLevels}
	all.draw(c, header.CutRight(max(all.width(c), 160), theme.Gap))
	c.Hint(header.CutRight(c.HintWidth(allKeys, ""), theme.Margin).Centred(c.HintWidth(allKeys, ""), 22), allKeys, "")
	if c.Take(widget.Mark) {
		s.AllLevels()
	}
	s.drawMedals(c, header)
	s.Seats.draw(c, seats)
}

// drawMedals counts the medals of each metal.
func (s Campaign) drawMedals(c *widget.Context, r paint.Rect) {
	counts := map[theme.Medal]int{}
	for _, world := range s.Worlds {
		for _, l := range world.Levels {
			counts[l.Medal]++
		}
	}
	for _, medal := range []theme.Medal{theme.GoldMedal, theme.SilverMedal, theme.BronzeMedal} {
		LevelCard{Medal: medal}.drawMedal(c, r.CutLeft(28, 4))
		r.CutLeft(c.Canvas.Text(r, strconv.Itoa(counts[medal]), theme.Heading(22)), 16)
	}
}

func (w CampaignWorld) draw(c *widget.Context, r paint.Rect, index int, focused, selected bool) {
	c.Canvas.Rounded(r, theme.Radius, theme.Panel.Paint())
	c.Plate(r, focused)
	picture := r.Inset(4, 4)
	pips := picture.CutBottom(18, 2)
	c.Canvas.Fill(picture, theme.Sunken.Paint())
	if w.Picture != nil {
		size := w.Picture.Bounds().Size()
		width := max(picture.W, picture.H*float64(size.X)/float64(size.Y))
		c.Canvas.Clipped(picture, func() {
			c.Canvas.Picture(picture.Centred(width, width*float64(size.Y)/float64(size.X)), w.Picture, 1)
		})
	}
	if w.Missing > 0 {
		drawLock(c, picture, 22)
	}
	name, style := picture.CutBottom(28, 0), theme.Heading(19)
	c.Canvas.FadeDown(name, theme.Ink.Faded(0), theme.Ink.Faded(0.95))
	if selected {
		style = style.In(theme.Accent.Paint())
		c.Canvas.Border(r, theme.Radius, 2, theme.Accent.Paint())
	}
	c.Canvas.Text(name.Inset(6, 0), fmt.Sprintf("%d  %s", index+1, w.Name), style)
	for i, l := range w.Levels {
		l.drawPip(c, pips.Column(i, len(w.Levels), 0))
	}
}

func (l CampaignLevel) drawPip(c *widget.Context, r paint.Rect) {
	switch {
	case l.Medal != theme.NoMedal:
		c.Canvas.Icon(paint.IconMedal, r, 17, l.Medal.Colour().Paint())
	case l.Finished:
		c.Canvas.Icon(paint.IconCheck, r, 13, theme.Good.Paint())
	default:
		c.Canvas.Disc(r.Middle(), 3.5, theme.Muted.Faded(0.45))
	}
}

func (w CampaignWorld) drawLesson(c *widget.Context, r paint.Rect) {
	r.CutLeft(c.Canvas.Text(r, w.Name, theme.Heading(26)), 16)
	switch {
	case w.Missing > 0:
		text := c.N("%d more medal opens this world.", "%d more medals open this world.", w.Missing)
		c.Canvas.Text(r, text, theme.Label().In(theme.Warn.Paint()))
	default:
		c.Canvas.Text(r, w.Lesson, theme.Body().In(theme.Muted.Paint()))
	}
}

func drawLock(c *widget.Context, r paint.Rect, size float64) {
	c.Canvas.Fill(r, theme.Ink.Faded(0.55))
	c.Canvas.Icon(paint.IconLock, r.Move(0, -r.H/10), size, theme.Text.Faded(0.9))
}
