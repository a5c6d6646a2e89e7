// Package phones is "Add a phone": the dialog with the QR code, and the seating of the phones that scan it.
package phones

import (
	"fmt"

	"berm/client/input"
	"berm/client/input/phone"
	"berm/client/remote"
	"berm/client/seats"
	"berm/client/window"
	"berm/ui/theme"
)

// Menu is the phones of one window. Fill in its exported fields. It opens no port until [Menu.Open].
type Menu struct {
	Window  *window.Window
	Seats   *seats.Seating
	Network remote.Network

	port   remote.LocalPort // nil while phones are off
	stop   func() bool      // calls off closing the server with the window
	dialog *window.Screen
	// wanted is the seat that the dialog was opened for, or [seats.AnySeat].
	wanted int
	// settled has the phones that have had a seat, and not asked for another since.
	settled map[int]bool
}

// Update seats the phones that wait for it, and has each show its seat. Call it in every frame.
func (m *Menu) Update() {
	devices := &m.Window.Devices
	for _, state := range devices.PhoneStates {
		seat, seated := m.Seats.Input.PhoneSeat(state.ID)
		if seated {
			m.settled[state.ID] = true
			devices.Phones.Show(state.ID, m.seatView(seat))
			continue
		}
		if devices.PadHit(input.PhonePad(state.ID), input.ButtonStart) {
			delete(m.settled, state.ID)
			devices.Swallow() // asking for a seat must not pause the others' ride
		}
		m.trySeating(state.ID)
	}
}

// trySeating gives a seat to a phone that waits for one, or tells it why not.
func (m *Menu) trySeating(id int) {
	w := m.Window
	seat, found := m.Seats.Input.SeatForPhone()
	if m.wanted != seats.AnySeat && w.Has(m.dialog) {
		seat, found = m.wanted, true
	}
	var note string
	switch {
	case !found:
		note = w.T("All four seats are taken.")
	case m.settled[id]:
		note = w.T("This phone has left its seat.")
	case !w.Top().Joinable:
		note = w.T("You get a seat as soon as the game is paused, or back in its lobby.")
	default:
		m.Seats.Input.SeatPhone(seat, id)
		m.wanted = seats.AnySeat
		w.Devices.Swallow()
		w.Log.Debug("phone seated", "seat", seat+1)
		w.Notices.Add(w.T("%s rides with a phone, in seat %d.", m.Seats.Name(seat), seat+1), theme.Good)
		return
	}
	w.Devices.Phones.Show(id, phone.View{Language: w.Language().String(), Note: note})
}

func (m *Menu) seatView(seat int) phone.View {
	top, wears := m.Window.Top(), m.Seats.Livery(seat)
	colour := m.Seats.Palette.Colour(wears)
	return phone.View{
		Language: m.Window.Language().String(), Seat: seat + 1, Name: m.Seats.Name(seat), Number: wears.Number(),
		Colour: fmt.Sprintf("#%02x%02x%02x", colour.R, colour.G, colour.B),
		Riding: top.Steering || top.KeyboardOnly, Keys: m.Seats.Input.PhoneKeys(seat),
	}
}
