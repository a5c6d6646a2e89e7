package apptest

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/activity/freeride"
	"berm/client/activity/racing"
	"berm/client/records"
	"berm/client/ride"
	"berm/config"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/netcode/session"
)

// FreeRide returns the activity, which must be a free ride.
func (m *Machine) FreeRide() *freeride.Activity { return m.App.Runner.Current.(*freeride.Activity) }

// Ride returns a seat's part in the free ride.
func (m *Machine) Ride(seat int) *ride.Ride { return m.FreeRide().Ride(seat) }

// X returns how far along the level the first seat of a free ride is.
func (m *Machine) X() float64 { return m.Ride(0).Pose().Frame.Pos.X }

// Finish waits for a free ride, drives its first seat to the finish, and returns the detail of the banner that it gets.
func (m *Machine) Finish() string {
	m.t.Helper()
	m.On("ride")
	m.Hold(ebiten.KeyArrowUp, true)
	m.Until("the finish", m.Ride(0).Finished)
	m.Hold(ebiten.KeyArrowUp, false)
	m.Frame()
	return m.App.Runner.Frame.Targets[0].Display.Banner.Detail
}

// Race returns the state of the activity, which must be a race.
func (m *Machine) Race() *racer.View { return m.App.Runner.Current.(*racing.Activity).View() }

// In waits for a phase of the race.
func (m *Machine) In(phase action.Phase) {
	m.t.Helper()
	m.Until(fmt.Sprint("phase ", phase), func() bool { return m.Race().Phase == phase })
}

// Host hosts a game, waits on its overview until the host is in, and returns it as the network sees it.
func (m *Machine) Host() *Server {
	m.t.Helper()
	if err := m.App.Host(); err != nil {
		m.t.Fatal(err)
	}
	m.Until("the connection", m.Connected)
	return m.App.Online.Game.Hosted.Gateway.(*Server)
}

// Join types an address or an invite into the Join screen, from the title.
func (m *Machine) Join(target string) {
	m.t.Helper()
	m.Choose("join")
	m.TabTo("address")
	m.Enter(target)
}

// Connected reports whether the machine is in a game on the network.
func (m *Machine) Connected() bool {
	return m.App.Online != nil && m.App.Online.Game.Session.Status().State == session.Connected
}

// Book returns the times of the player with a name.
func (m *Machine) Book(name string) *records.Book {
	m.t.Helper()
	player, ok := m.App.Seats.Profiles.Named(name)
	if !ok {
		m.t.Fatalf("nobody is called %s: there are %v", name, m.App.Seats.Profiles.All())
	}
	return m.App.Records.Book(player)
}

// Times returns a player's rows of "berm times", with spaces between the columns.
func (m *Machine) Times(name string) []string {
	m.t.Helper()
	var table strings.Builder
	if err := records.WriteTimes(m.t.Context(), &table, m.Book(name), m.App.Levels.Collection().Library, false); err != nil {
		m.t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(strings.ReplaceAll(table.String(), "\t", " ")), "\n")[1:]
}

// Saved returns the settings as they are on the disk.
func (m *Machine) Saved() config.Game {
	m.t.Helper()
	m.Frame()
	settings, err := config.GameFile("", m.Dirs).Load()
	if err != nil {
		m.t.Fatal(err)
	}
	return settings
}
