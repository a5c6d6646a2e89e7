package chat_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/input"
	"berm/game/bike"
)

func TestChatLeavesTheGamepadsToTheBikesAndTakesTheKeyboard(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, ""), Players: 1}, func(m *apptest.Machine) {
		m.On("ride")
		prepared := m.FreeRide().Level
		m.Host()
		m.Press(0, input.ButtonStart)
		m.App.Ride(prepared.Loaded.Load, nil)
		m.On("ride")
		m.Hold(ebiten.KeyControl, true)
		m.Tap(ebiten.KeyC)
		m.Hold(ebiten.KeyControl, false)
		m.On("chat")
		m.Press(0, input.ButtonA, input.ButtonB, input.ButtonRT)
		m.Tap(ebiten.KeyTab, ebiten.KeyArrowDown, ebiten.KeyArrowUp) // into the list of players
		if m.Screen() != "chat" || m.Ride(0).Started || !m.Ride(1).Started {
			t.Errorf("on the screen %s the keyboard's bike has started: %v, and the gamepad's: %v", m.Screen(), m.Ride(0).Started,
				m.Ride(1).Started)
		}
	})
}

func TestTheFrameAfterTheChatTakesKeys(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
		rideOnline(m)
		m.App.Online.OpenChat()
		m.Pass(time.Second)
		m.Hold(ebiten.KeyEnter, true)
		m.On("ride")
		m.Tap(ebiten.KeyEscape)
		m.On("pause")
	})
}

func write(m *apptest.Machine, text string) {
	for _, letter := range text {
		m.Hold(ebiten.KeyX, true)
		m.Type(string(letter))
		m.Hold(ebiten.KeyX, false)
		m.Pass(time.Second)
	}
}

func TestAnArrowThatIsHeldLetsAChatLineGoAndThenSteers(t *testing.T) {
	for key, want := range map[ebiten.Key]bike.Controls{
		ebiten.KeyArrowUp: {Drive: 1}, ebiten.KeyArrowDown: {Drive: -1}, ebiten.KeyArrowLeft: {Pull: 1}, ebiten.KeyArrowRight: {Pull: -1},
	} {
		for _, sinceBefore := range []bool{false, true} {
			apptest.Play(t, app.Options{Level: apptest.LevelFile(t, "")}, func(m *apptest.Machine) {
				rideOnline(m)
				m.Hold(key, sinceBefore)
				m.Frame()
				m.App.Online.OpenChat()
				m.Frame()
				write(m, "hi")
				if !sinceBefore {
					m.Hold(key, true)
				}
				m.Pass(time.Second)
				m.Tap(ebiten.KeyEnter)
				if got := m.App.Seats.Input.Controls(0); m.Screen() != "ride" || got != want {
					t.Errorf("with %v held, the screen is %s and the controls are %+v", key, m.Screen(), got)
				}
				m.Until("the line is said", func() bool {
					lines := m.App.Online.Game.Chat.Lines
					return len(lines) > 0 && strings.HasSuffix(lines[len(lines)-1].Text, ": hi")
				})
			})
		}
	}
}

func TestTheLastLetterTypedSteersOnlyIfItStaysDown(t *testing.T) {
	apptest.Play(t, app.Options{Level: apptest.LevelFile(t, ""), Players: 2}, func(m *apptest.Machine) {
		rideOnline(m)
		m.App.Online.OpenChat()
		m.Frame()
		m.Hold(ebiten.KeyA, true)
		m.Frame()
		m.Tap(ebiten.KeyEnter)
		atOnce := m.App.Seats.Input.Controls(1).Drive
		m.Pass(time.Second)
		if later := m.App.Seats.Input.Controls(1).Drive; atOnce != 0 || later != 1 {
			t.Errorf("the second seat's throttle is %v at once and %v later", atOnce, later)
		}
	})
}

// rideOnline takes the ride that the game starts with to a game that it hosts.
func rideOnline(m *apptest.Machine) {
	m.On("ride")
	prepared := m.FreeRide().Level
	m.Host()
	m.App.Ride(prepared.Loaded.Load, nil)
	m.On("ride")
}
