package screen

import (
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// ConsoleState is what the console keeps between frames.
type ConsoleState struct {
	Entry  widget.Field
	Scroll int
}

// Console is the server's console, which drops over the top of the screen.
type Console struct {
	State *ConsoleState
	Lines []hud.Line
	Help  string // for what has been typed so far

	Send, Complete, Back func()
	Recall               func(step int)
}

// Draw draws the console.
func (k Console) Draw(c *widget.Context) {
	area := c.Canvas.Bounds()
	area = area.CutTop(area.H*0.66, 0)
	c.Canvas.Fill(area, theme.Ink.Faded(0.96))
	c.Canvas.Fill(area.CutBottom(2, 0), theme.Accent.Paint())
	area = area.Inset(16, 12)

	header := area.CutTop(30, 4)
	closer := header.CutRight(30, 0)
	c.Canvas.Icon(paint.IconCross, closer, 16, theme.Muted.Paint())
	c.Canvas.Text(header, c.T("Server console"), theme.Heading(20))
	c.Canvas.Paragraph(area.CutBottom(max(c.Canvas.Height(k.Help, area.W, theme.Detail()), 20), 6), k.Help, theme.Detail())
	if c.Take(widget.Next) {
		k.Complete()
	}
	if step := c.TakeStep(widget.Up, widget.Down); step != 0 {
		k.Recall(step)
	}
	if c.Field("command", area.CutBottom(theme.Row, 8), &k.State.Entry, c.T("Command, such as help")) {
		k.Send()
	}
	hud.History(c, area, k.Lines, &k.State.Scroll, codeStyle().Sized(13))
	if c.Clicked(closer) || c.Take(widget.Back) {
		k.Back()
	}
}
