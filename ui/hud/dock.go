package hud

import (
	"fmt"
	"strconv"
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// DockWidth is the width that the dock takes from the viewports, so that it
// covers none of the track.
const DockWidth = 300

// ChatID is the chat's field.
const ChatID widget.ID = "chat-line"

// badgeWidth is the width of the plate with a rider's number.
const badgeWidth = 26

// Player is one rider in the player list.
type Player struct {
	Name, Level      string
	Number           int // of its livery
	Colour           paint.Colour
	Ping             time.Duration
	Own, Host, Muted bool
}

// Connection is the state of the link to the server, in a few words.
type Connection struct {
	Text   string
	Colour theme.Colour
}

// DockState is what the dock keeps between frames.
type DockState struct {
	Players widget.List
	Entry   widget.Field
	Speaker int // an index of the dock's Speakers
	Scroll  int // lines back from the newest
}

// Dock is the player list over the chat, beside the viewports.
type Dock struct {
	State      *DockState
	Connection Connection
	Players    []Player
	Speakers   []Player // those at this machine; at least one
	Lines      []Line
	Typing     bool
	ChatKey    string

	Choose     func(player int)
	Type, Send func()
}

// Draw fills r with the dock.
func (d Dock) Draw(c *widget.Context, r paint.Rect) {
	c.Canvas.Fill(r, theme.Ink.Paint())
	r = r.Inset(12, 12)
	title := r.CutTop(26, 0)
	c.Canvas.Text(title, c.T("Players"), theme.Heading(20))
	c.Canvas.Text(title, fmt.Sprint(len(d.Players)), theme.Heading(20).In(theme.Muted.Paint()).At(paint.End))
	d.Connection.draw(c, r.CutTop(22, 6))

	const height, gap = 38, 3
	list := r.CutTop(min(float64(len(d.Players))*(height+gap), r.H*0.52), theme.Gap)
	if c.List(list, &d.State.Players, widget.Items{
		ID: "players", Count: len(d.Players), Height: height, Gap: gap,
		Draw: func(i int, r paint.Rect, focused bool) {
			c.Plate(r, focused && (d.Typing || r.Contains(c.Input().Pointer)))
			d.Players[i].Draw(c, r.Inset(6, 2))
		},
	}) {
		d.Choose(d.State.Players.Selected)
	}

	c.Canvas.Text(r.CutTop(26, 4), c.T("Chat"), theme.Heading(20))
	entry := r.CutBottom(36, 6)
	var speakers paint.Rect
	if d.Typing {
		speakers = r.CutBottom(26, 6)
	}
	History(c, r, d.Lines, &d.State.Scroll, theme.Body().Sized(14.5))
	if !d.Typing {
		c.Canvas.Rounded(entry, theme.Radius, theme.Sunken.Paint())
		c.Hint(entry.Inset(10, 0), d.ChatKey, c.T("Chat"))
		if c.Clicked(entry) {
			d.Type()
		}
		return
	}
	if c.Field(ChatID, entry, &d.State.Entry, c.T("Say something, or /help")) {
		d.Send()
	}
	d.drawSpeakers(c, speakers)
	// A rider reaches for the arrows before the line has gone, so they must not take the focus from it. Shift+Tab does.
	if c.Feedback.Editing && !c.Input().FromPad {
		c.Take(widget.Up | widget.Down | widget.Left | widget.Right)
	}
}

func (n Connection) draw(c *widget.Context, r paint.Rect) {
	c.Canvas.Disc(r.CutLeft(10, 6).Middle(), 4.5, n.Colour.Paint())
	c.Canvas.Text(r, n.Text, theme.Detail().Sized(13))
}

// Draw fills r with the player's number, name and whereabouts.
func (p Player) Draw(c *widget.Context, r paint.Rect) {
	p.drawBadge(c, r.CutLeft(badgeWidth, 8).Centred(badgeWidth, badgeWidth), 1)
	name, note := r.Row(0, 2, 0), c.Ping(p.Ping)
	switch {
	case p.Own:
		note = c.T("you")
	case p.Muted:
		note = c.T("muted")
	case p.Host:
		note = c.T("host")
	}
	name.CutRight(c.Canvas.Text(name, note, theme.Detail().Sized(12).At(paint.End)), 6)
	c.Canvas.Text(name, p.Name, theme.Label().Sized(14.5))
	c.Canvas.Text(r.Row(1, 2, 0), p.Level, theme.Detail().Sized(12.5))
}

func (p Player) drawBadge(c *widget.Context, r paint.Rect, opacity float64) {
	c.Canvas.Rounded(r, theme.Radius, paint.Faded(p.Colour, opacity))
	c.Canvas.Text(r, strconv.Itoa(p.Number), theme.Heading(16).In(theme.Ink.Paint()).At(paint.Centre))
}
