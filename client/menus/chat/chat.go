// Package chat is the dock at the side of a game on the network: the list of players, the chat, and the line to type in.
package chat

import (
	"strings"

	"berm/client/activity"
	"berm/client/explain"
	"berm/client/input"
	"berm/client/levels"
	"berm/client/remote"
	"berm/client/seats"
	"berm/client/window"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Dock is the dock of one game. Fill in its exported fields.
type Dock struct {
	Window *window.Window
	Runner *activity.Runner
	Seats  *seats.Seating
	Levels *levels.Manager
	Game   *remote.Game

	// Follow goes to where a player is.
	Follow func(session.Player)

	pinned bool           // the dock stays beside the viewports while the keys ride
	screen *window.Screen // while the dock has the keyboard
	state  hud.DockState
	rows   []hud.Player
	riders []action.Rider // of each of rows
}

// Open gives the keyboard to the chat. A ride below it goes on for the gamepads.
func (d *Dock) Open() {
	d.state.Entry.Limit, d.state.Scroll = remote.MaxTyped, 0
	d.screen = d.Window.Push(&window.Screen{Name: "chat", Overlay: true, KeyboardOnly: d.Window.Top().Steering, Draw: d.drawOpen})
	d.screen.Focus.On(hud.ChatID)
}

// Close gives the keyboard back, if the chat has it.
func (d *Dock) Close() { d.Window.Remove(d.screen) }

// IsOpen reports whether the chat is among the open screens.
func (d *Dock) IsOpen() bool { return d.Window.Has(d.screen) }

// TogglePinned shows or hides the dock beside the viewports.
func (d *Dock) TogglePinned() {
	d.pinned = !d.pinned
	d.Window.Log.Debug("player list", "shown", d.pinned)
}

// Width returns how much room the dock takes from the viewports.
func (d *Dock) Width() float64 {
	if d.IsOpen() || d.pinned && d.Runner.Screen != nil && d.Runner.Screen.Steering {
		return hud.DockWidth
	}
	return 0
}

// DrawBeside draws the dock beside the viewports if it is pinned, and otherwise the newest messages. It returns what those cover.
func (d *Dock) DrawBeside(c *widget.Context) (covered paint.Rect) {
	switch {
	case d.IsOpen(): // its own screen draws it
	case d.pinned:
		d.draw(c, false)
	default:
		covered = hud.Ticker(c, c.Canvas.Bounds(), d.Game.Chat.Lines)
	}
	return covered
}

func (d *Dock) drawOpen(c *widget.Context) {
	rest := c.Canvas.Bounds()
	rest.CutRight(hud.DockWidth, 0)
	if !d.Runner.Visible() {
		c.Canvas.Fill(rest, theme.Veil.Faded(0.6))
	}
	d.draw(c, true)
	if c.Take(widget.Back) || c.Clicked(rest) {
		d.Close()
	}
}

func (d *Dock) draw(c *widget.Context, typing bool) {
	area := c.Canvas.Bounds()
	players, own := d.Players()
	hud.Dock{
		State: &d.state, Connection: d.Game.Summary(), Players: players, Speakers: players[:own], Lines: d.Game.Chat.Lines,
		Typing: typing, ChatKey: d.Seats.Input.KeyLabel(input.Chat), Type: d.Open, Send: d.send, Choose: d.Choose,
	}.Draw(c, area.CutRight(hud.DockWidth, 0))
}

func (d *Dock) send() {
	if typed := strings.TrimSpace(d.state.Entry.Text()); typed != "" {
		name, err := d.Game.Say(d.state.Speaker, typed)
		if name != "" {
			err = d.renameSpeaker(name)
		}
		if err != nil {
			return // the line stays, to be corrected
		}
	}
	d.state.Entry.SetText("")
	d.Close()
}

func (d *Dock) renameSpeaker(name string) error {
	player := d.Seats.Player(d.Game.Occupied().Indexes[d.state.Speaker])
	if err := d.Seats.CheckName(player, name); err != nil {
		d.Game.Tell(explain.Error(d.Window.Translator, err), theme.Bad)
		return err
	}
	player.Name = name
	d.Seats.Save(player)
	return nil
}
