// Package players is the dialogs in which profiles are picked, made, changed and deleted.
package players

import (
	"slices"

	"berm/client/input"
	"berm/client/levels"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/seats"
	"berm/client/viewport/livery"
	"berm/client/window"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// Menu opens the dialogs.
type Menu struct {
	Window  *window.Window
	Seats   *seats.Seating
	Levels  *levels.Manager
	Records *progress.Tracker
	// Statistics opens those of a player.
	Statistics func(records.Profile)
}

// Choose asks who rides in a seat. The focus starts on the first player without a seat, so that one more press picks them.
func (m *Menu) Choose(seat int) {
	w := m.Window
	list := widget.List{Selected: slices.IndexFunc(m.Seats.Profiles.All(), func(p records.Profile) bool { return m.riddenIn(p) < 0 })}
	if list.Selected < 0 {
		list.Selected = len(m.Seats.Profiles.All())
	}
	sit := func(player records.Profile) {
		w.Pop()
		m.Seats.Sit(seat, player)
	}
	guest := screen.PlayerCard{
		Portrait: screen.Portrait{Colour: theme.Muted.Paint()}, Icon: paint.IconPeople, Name: w.T("Guest"), Detail: w.T("Keeps no times"),
		Pick: w.Closing(func() { m.Seats.SitGuest(seat) }),
	}
	w.Dialog("players", func() screen.Dialog {
		rows := []screen.Row{m.grid(&list, sit, m.newPlayerCard(seat, sit), guest)}
		return screen.Dialog{Title: w.T("Who rides in seat %d?", seat+1), Width: 820, Rows: append(rows, m.seatButtons(seat)...)}
	})
}

func (m *Menu) seatButtons(seat int) []screen.Row {
	w := m.Window
	phone := m.Seats.PhoneButton()
	phone.Do = w.Closing(func() { m.Seats.AddPhone(seat) })
	if m.Seats.Input.Device(seat) == input.Nobody {
		return []screen.Row{append(screen.Buttons{phone}, w.CancelButton()...)}
	}
	return []screen.Row{screen.Buttons{
		{ID: "edit-profile", Label: w.T("Name and colours"), Icon: paint.IconSliders, Do: w.Closing(func() { m.Edit(m.Seats.Player(seat)) })},
		phone,
		{ID: "statistics", Label: w.T("Statistics"), Icon: paint.IconChart, Do: func() { m.Statistics(m.Seats.Player(seat)) }},
	}, append(screen.Buttons{
		{ID: "leave-seat", Label: w.T("Leave the seat"), Icon: paint.IconCross, Do: w.Closing(func() { m.Seats.Input.Toggle(seat) })},
	}, w.CancelButton()...)}
}

// Everybody returns a grid of all the players, in which a press changes one.
func (m *Menu) Everybody(list *widget.List) screen.Players {
	return m.grid(list, m.Edit, m.newPlayerCard(m.Seats.First(), func(records.Profile) {}))
}

// grid returns a card for each profile, and then some more.
func (m *Menu) grid(list *widget.List, pick func(records.Profile), more ...screen.PlayerCard) screen.Players {
	profiles := m.Seats.Profiles.All()
	return screen.Players{List: list, Count: len(profiles) + len(more), Card: func(i int) screen.PlayerCard {
		if i >= len(profiles) {
			return more[i-len(profiles)]
		}
		player := profiles[i]
		return screen.PlayerCard{
			Portrait: m.portrait(m.Seats.Palette.Numbered(player.Livery), screen.CardPortraitSize()), Name: player.Name,
			Detail: m.detail(player),
			Pick:   func() { pick(player) },
		}
	}}
}

func (m *Menu) newPlayerCard(seat int, made func(records.Profile)) screen.PlayerCard {
	return screen.PlayerCard{
		Portrait: screen.Portrait{Colour: theme.Accent.Paint()}, Icon: paint.IconPlus,
		Name: m.Window.T("New player"), Detail: m.Window.T("With their own times"),
		Pick: func() { m.make(seat, made) },
	}
}

// riddenIn returns the taken seat that a player is in, or -1.
func (m *Menu) riddenIn(player records.Profile) int {
	if seat, seated := m.Seats.SeatOf(player.ID); seated && (m.Seats.Input.Device(seat) != input.Nobody || seat == m.Seats.First()) {
		return seat
	}
	return -1
}

func (m *Menu) detail(player records.Profile) string {
	if seat := m.riddenIn(player); seat >= 0 {
		return m.Window.T("In seat %d", seat+1)
	}
	return bestTimes(m.Window.Translator, len(m.Records.Book(player).Levels()))
}

func bestTimes(tr *locale.Translator, levels int) string {
	if levels == 0 {
		return tr.T("No times yet")
	}
	return tr.N("%d level finished", "%d levels finished", levels)
}

func (m *Menu) portrait(wearing livery.Index, size paint.Rect) screen.Portrait {
	picture := m.Levels.Previews.OfRider(int(wearing), m.Window.UI.Canvas.Pixels(size).Size())
	return screen.Portrait{Picture: picture, Colour: m.Seats.Palette.Colour(wearing)}
}
