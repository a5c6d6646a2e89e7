// Package online is the screens of a game on the network: joining it, its overview with the party and the host's switches,
// the state of the connection, and what to do when the connection fails.
package online

import (
	"fmt"
	"strings"

	"berm/client/activity"
	"berm/client/input"
	"berm/client/menus/chat"
	"berm/client/menus/console"
	"berm/client/remote"
	"berm/client/seats"
	"berm/client/sound"
	"berm/client/sound/synth"
	"berm/client/window"
	"berm/netcode/session"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Menus is the screens of one game. Fill in its exported fields, and then call one of OpenJoining, OpenHosting and LeaveWith.
type Menus struct {
	Window  *window.Window
	Runner  *activity.Runner
	Seats   *seats.Seating
	Sound   *sound.System
	Game    *remote.Game
	Dock    *chat.Dock
	Console *console.Console

	// Where the overview's buttons lead.
	Ride, Race, Edit func()
	// BoardRows returns what the overview has of the server's leaderboards.
	BoardRows func() []screen.Row
	// Left is called when the player has left the game.
	Left func()

	root     *window.Screen // the game is left when this closes
	overview *window.Screen
	failure  *window.Screen
	lastCode string // the invite or reply code that was last shown

	// Of the overview.
	cards      widget.List
	chatScroll int
}

// LeaveWith makes the game last for as long as a screen is open.
func (m *Menus) LeaveWith(root *window.Screen) {
	m.root = root
	closed := root.Closed
	root.Closed = func() {
		if closed != nil {
			closed()
		}
		if m.root == root {
			m.leave()
		}
	}
}

func (m *Menus) leave() {
	m.Left()
	m.Seats.Grant(seats.Occupied{}, nil)
	m.Game.Session.Close()
	m.Window.Background(func() func() {
		m.Game.Release()
		return nil
	})
}

// Overview returns the screen from which the game's rides and races start. It is nil while joining, and in a private game.
func (m *Menus) Overview() *window.Screen { return m.overview }

// Update takes in what has arrived from the server, and the keys of the chat and the console. Call it in every frame.
func (m *Menus) Update() {
	m.Game.SetOccupied(m.Seats.Occupied())
	m.Seats.Grant(m.Game.Occupied(), m.Game.Session.Own())
	spoken := m.Game.Update()
	if spoken {
		m.announceMessage()
	}
	if status := m.Game.Session.Status(); status.State == session.Failed && !m.Window.Has(m.failure) {
		m.openFailure(status)
	}
	if m.Window.Has(m.overview) && !m.Window.Top().TakesEveryKey {
		m.takeKeys()
	}
}

// announceMessage plays a sound for the newest message, and shows it where there is no chat to read it in.
func (m *Menus) announceMessage() {
	m.Sound.Play(synth.Message)
	if !m.Dock.IsOpen() && !m.Console.IsOpen() && !m.Runner.Visible() {
		lines := m.Game.Chat.Lines
		m.Window.Notices.Add(fmt.Sprintf("%.160s", strings.ReplaceAll(lines[len(lines)-1].Text, "\n", " ")), theme.Note)
	}
}

func (m *Menus) takeKeys() {
	hit, riding := m.Seats.Input.HitInMenu, m.Window.Top().Steering
	if riding {
		hit = m.Seats.Input.Hit
	}
	switch {
	case m.Console.OnTop() && hit(input.Console):
		m.Window.Pop()
	case m.Seats.Input.Typing || m.Dock.IsOpen() || m.Console.IsOpen():
	case hit(input.Chat):
		m.Dock.Open()
	case hit(input.Console):
		m.Console.Open()
	case riding && hit(input.Players):
		m.Dock.TogglePinned()
	}
}

// OpenChat implements [activity.OnlineMenus].
func (m *Menus) OpenChat() { m.Dock.Open() }

// DrawChat implements [activity.OnlineMenus].
func (m *Menus) DrawChat(c *widget.Context) (covered paint.Rect) {
	if !m.Console.IsOpen() || m.Dock.Width() == 0 {
		covered = m.Dock.DrawBeside(c)
	}
	return covered
}

// PauseButtons implements [activity.OnlineMenus].
func (m *Menus) PauseButtons() screen.Buttons {
	return screen.Buttons{
		{ID: "chat", Label: m.Window.T("Players and chat"), Icon: paint.IconPeople, Do: m.Dock.Open},
		m.connectionButton(),
		{ID: "leave-game", Label: m.Window.T("Leave the game"), Icon: paint.IconCross, Do: m.confirmLeaving},
	}
}
