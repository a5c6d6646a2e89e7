// Package console is the screen on which commands are typed for the server, with completion and a history.
package console

import (
	"strings"

	"berm/client/remote"
	"berm/client/window"
	"berm/ui/screen"
	"berm/ui/widget"
)

// Console is the console of one game. Fill in its exported fields.
type Console struct {
	Window *window.Window
	Game   *remote.Game

	screen  *window.Screen
	state   screen.ConsoleState
	history []string
	recall  int // how many lines back in the history the entry is
}

// Open opens the console over the screens. A ride below it goes on for the gamepads.
func (c *Console) Open() {
	c.state.Entry.Limit = remote.MaxTyped
	c.screen = c.Window.Push(&window.Screen{Name: "console", Overlay: true, KeyboardOnly: c.Window.Top().Steering, Draw: c.draw})
}

// IsOpen reports whether the console is among the open screens.
func (c *Console) IsOpen() bool { return c.Window.Has(c.screen) }

// OnTop reports whether the console gets the input.
func (c *Console) OnTop() bool { return c.Window.Top() == c.screen }

func (c *Console) draw(ui *widget.Context) {
	entry := &c.state.Entry
	completed, help := complete(entry.Text(), c.Game.Session.Commands())
	entry.Secret = c.Game.Secret(entry.Text())
	screen.Console{
		State: &c.state, Lines: c.Game.Console.Lines, Help: help,
		Send: c.send, Complete: func() { entry.SetText(completed) }, Recall: c.recallLine, Back: c.Window.Pop,
	}.Draw(ui)
}

func (c *Console) send() {
	if typed := strings.TrimSpace(c.state.Entry.Text()); typed != "" {
		public := c.Game.Command(typed)
		if public {
			c.history = append(c.history, typed)
		}
	}
	c.state.Entry.SetText("")
	c.state.Scroll, c.recall = 0, 0
}

func (c *Console) recallLine(step int) {
	c.recall = min(max(c.recall-step, 0), len(c.history))
	if c.recall == 0 {
		c.state.Entry.SetText("")
	} else {
		c.state.Entry.SetText(c.history[len(c.history)-c.recall])
	}
}
