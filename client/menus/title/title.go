// Package title is the main menu, and the picture behind all the menus.
package title

import (
	"berm/assets/campaign"
	"berm/client/records/progress"
	"berm/client/seats"
	"berm/client/window"
	"berm/config"
	"berm/ui/screen"
	"berm/ui/widget"
)

// Menu is the main menu.
type Menu struct {
	Window   *window.Window
	Seats    *seats.Seating
	Records  *progress.Tracker
	Backdrop *Backdrop

	// Where its buttons lead.
	Play, Join, Host, Race, Editor, Replays, Settings func()
}

// Open opens the menu's screen.
func (m *Menu) Open() *window.Screen {
	return m.Window.Push(&window.Screen{Name: "title", Joinable: true, Draw: m.draw})
}

func (m *Menu) draw(c *widget.Context) {
	m.Backdrop.setLivery(m.Seats.Livery(m.Seats.First()))
	_, finished := m.Records.Progress(m.Seats.FirstPlayer())
	total := len(campaign.Levels())
	screen.Title{
		Progress: c.N("%d of %d level finished", "%d of %d levels finished", total, finished, total),
		Version:  "Berm " + config.Version, Seats: m.Seats.Strip(), // Untranslated: a name
		Play: m.Play, Join: m.Join, Host: m.Host, Race: m.Race, Replays: m.Replays, Settings: m.Settings, Quit: m.Window.Quit,
		Editor: m.Editor,
	}.Draw(c)
}
