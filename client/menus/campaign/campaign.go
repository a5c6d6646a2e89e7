// Package campaign is the screen that Play leads to: the worlds, the medals earned in them and the level that comes next.
package campaign

import (
	"slices"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/client/levels"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/seats"
	"berm/client/window"
	"berm/game/world"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Menu is the campaign's screen. It shows the records of the first player.
type Menu struct {
	Window  *window.Window
	Seats   *seats.Seating
	Levels  *levels.Manager
	Records *progress.Tracker
	// Where it leads.
	Ride      func(id string)
	AllLevels func()

	// Screen is nil until the menu has been opened.
	Screen *window.Screen

	state    screen.CampaignState
	standing standing
	// What standing was made from.
	book    *records.Book
	changes int
	// onNext is set until the player rides or moves, while times that are still being read may change what comes next.
	onNext bool
}

// Open opens the screen on the level that comes next.
func (m *Menu) Open() {
	m.Screen = m.Window.Push(&window.Screen{Name: "campaign", Joinable: true, Draw: m.draw})
	m.Select(m.current().next())
	m.onNext = true
}

// Select moves to a level, and reports whether it is one of the campaign's.
func (m *Menu) Select(id string) bool {
	for i, w := range campaign.Worlds() {
		if at := slices.Index(w.Levels, id); at >= 0 {
			m.state.Worlds.Selected, m.state.Levels.Selected, m.onNext = i, at, false
			m.showLevels()
			return true
		}
	}
	return false
}

// After returns the level that follows one in the campaign, or nil.
func (m *Menu) After(id string) *library.Entry { return m.beside(id, 1) }

// Before returns the level that precedes one in the campaign, or nil.
func (m *Menu) Before(id string) *library.Entry { return m.beside(id, -1) }

func (m *Menu) beside(id string, step int) *library.Entry {
	all := campaign.Levels()
	at := slices.Index(all, id)
	if at < 0 || at+step < 0 || at+step == len(all) {
		return nil
	}
	return m.Levels.Index.Entry(all[at+step])
}

// Locked reports whether a level is in a world that the first player has not opened yet.
func (m *Menu) Locked(id string) bool { return m.current().missing(id) > 0 }

// Admit reports whether the first player may ride a level. If its world is not open yet, it tells them what that takes.
func (m *Menu) Admit(id string) bool {
	s := m.current()
	missing := s.missing(id)
	if missing > 0 {
		m.Window.Tell(m.Window.T("This world is not open yet"), m.Window.N(
			"It opens with %d medal of any metal from the campaign's other worlds. You have %d.",
			"It opens with %d medals of any metal from the campaign's other worlds. You have %d.",
			s.medals+missing, s.medals+missing, s.medals))
	}
	return missing == 0
}

func (m *Menu) current() standing {
	if book := m.Records.Book(m.Seats.FirstPlayer()); book != m.book || m.Records.Changes != m.changes {
		m.standing, m.book, m.changes = newStanding(book), book, m.Records.Changes
	}
	return m.standing
}

func (m *Menu) showLevels() { m.Screen.Focus.On(screen.CampaignLevelsID) }

// selected returns the ids of the selected world's levels, and of the selected one among them.
func (m *Menu) selected() (ids []string, id string) {
	ids = campaign.Worlds()[m.state.Worlds.Selected].Levels
	return ids, ids[min(m.state.Levels.Selected, len(ids)-1)]
}

func (m *Menu) draw(c *widget.Context) {
	s := m.current()
	next := s.next()
	ids, id := m.selected()
	if m.onNext && id != next {
		m.Select(next)
		m.onNext = true
		ids, id = m.selected()
	}
	view := screen.Campaign{
		State: &m.state, Worlds: m.worlds(s), Goal: goal(c.Translator, s.levels[id]), Seats: m.Seats.Strip(),
		Card: func(i int) screen.LevelCard { return m.card(ids[i], s.levels[ids[i]], ids[i] == next) },
		Pick: func(i int) {
			if m.Admit(ids[i]) {
				m.Ride(ids[i])
			}
		},
		ShowLevels: m.showLevels, AllLevels: m.AllLevels, Back: m.Window.Pop,
	}
	if l := m.Levels.Index.Level(id); l != nil {
		view.About = l.Description
	}
	view.Draw(c)
	if _, now := m.selected(); now != id {
		m.onNext = false
	}
}

func (m *Menu) worlds(s standing) []screen.CampaignWorld {
	var worlds []screen.CampaignWorld
	for _, w := range campaign.Worlds() {
		shown := screen.CampaignWorld{
			Name: m.Window.Content(locale.LevelContext, w.Name), Lesson: m.Window.Content(locale.LevelContext, w.Lesson),
			Missing: s.missing(w.Levels[0]), Picture: m.card(w.Levels[0], result{}, false).Preview,
		}
		for _, id := range w.Levels {
			r := s.levels[id]
			shown.Levels = append(shown.Levels, screen.CampaignLevel{Finished: r.ticks > 0, Medal: progress.Medal(r.medal())})
		}
		worlds = append(worlds, shown)
	}
	return worlds
}

func (m *Menu) card(id string, r result, next bool) screen.LevelCard {
	card := screen.LevelCard{Name: m.Levels.Index.Name(id), Best: world.Duration(r.ticks), Medal: progress.Medal(r.medal())}
	if r.ticks == 0 {
		card.Author = m.Window.T("Not finished yet")
	}
	if next {
		card.Badge = m.Window.T("the level that comes next|Next")
	}
	if entry := m.Levels.Index.Entry(id); entry != nil {
		size := m.Window.UI.Canvas.Pixels(screen.CampaignPreviewSize()).Size()
		card.Preview, card.Facts = m.Levels.Previews.Of(entry, size), m.Levels.Previews.Facts(entry, size)
	}
	return card
}

// goal names the next medal to try for, and its time.
func goal(tr *locale.Translator, r result) string {
	medal, ticks := r.targets.Next(r.ticks)
	if medal == records.NoMedal {
		return ""
	}
	return tr.T("medal, and the time to beat|%s takes %s", tr.T(progress.Medal(medal).Name()), theme.Clock(world.Duration(ticks)))
}
