// Package crew is the players at this machine: who sits where, what they are
// called and what they wear.
package crew

import (
	"cmp"

	"berm/client/input"
	"berm/client/livery"
	"berm/client/prefs"
	"berm/client/view"
	"berm/config"
	"berm/netcode/action"
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/screen"
)

// Crew is the seats, with the settings of their players.
type Crew struct {
	*input.Seats
	Rack *livery.Rack

	prefs *prefs.Prefs
}

// New returns a crew that reads its names and colours from the settings as they change.
func New(seats *input.Seats, settings *prefs.Prefs) *Crew {
	return &Crew{Seats: seats, Rack: livery.NewRack(), prefs: settings}
}

// Name returns what a seat's player is called.
func (c *Crew) Name(seat int) string { return c.prefs.Seats()[seat].Name }

// Livery returns what a seat's player wears.
func (c *Crew) Livery(seat int) livery.Livery { return c.Rack.Numbered(c.prefs.Seats()[seat].Livery) }

// Wears reports whether any seat, taken or not, has a livery.
func (c *Crew) Wears(l livery.Livery) bool {
	for seat := range config.MaxSeats {
		if c.Livery(seat) == l {
			return true
		}
	}
	return false
}

// First returns the seat that speaks for this machine.
func (c *Crew) First() int {
	for seat := range config.MaxSeats {
		if c.Device(seat) != input.Nobody {
			return seat
		}
	}
	return 0
}

// Leader returns the name of the first seat.
func (c *Crew) Leader() string { return c.Name(c.First()) }

// GameName returns what a game that is hosted here is called.
func (c *Crew) GameName() string { return cmp.Or(c.prefs.Network.GameName, c.Leader()+"'s game") }

// Strip returns the row in which players take and leave seats.
func (c *Crew) Strip() screen.Seats {
	strip := screen.Seats{Toggle: c.Toggle, Seats: make([]screen.Seat, config.MaxSeats)}
	for seat := range strip.Seats {
		tile := screen.Seat{Name: c.Name(seat), Colour: c.Rack.Colour(c.Livery(seat)), Key: c.JoinLabel(seat)}
		switch c.Device(seat) {
		case input.Keyboard:
			tile.Device = paint.IconKeyboard
		case input.Gamepad:
			tile.Device, tile.Key = paint.IconPad, input.ButtonBack.String()
		case input.Unplugged:
			tile.Unplugged = true
		}
		strip.Seats[seat] = tile
	}
	return strip
}

// Rider returns a seat's rider, not yet placed or visible.
func (c *Crew) Rider(seat int) view.Rider {
	return view.Rider{ID: action.Rider{Client: view.Local, Seat: uint8(seat)}, Name: c.Name(seat), Livery: c.Livery(seat)}
}

// Display returns the start of what lies over a seat's viewport.
func (c *Crew) Display(seat int) hud.Seat {
	display := hud.Seat{Number: seat + 1, Name: c.Name(seat), Colour: c.Rack.Colour(c.Livery(seat))}
	display.Keys = c.HookHints(seat)
	if c.Device(seat) == input.Unplugged {
		display.Status = "Gamepad unplugged: press a button on one"
	}
	return display
}

// Party is the seats as the network knows them: without gaps, and at least one.
type Party struct {
	Count  int
	Places [config.MaxSeats]int // which seat each is here
	Seats  [config.MaxSeats]action.Seat
	Worn   [config.MaxSeats]livery.Livery
}

// Party returns the seats that are taken now.
func (c *Crew) Party() Party {
	var p Party
	for seat := range config.MaxSeats {
		if c.Device(seat) != input.Nobody || seat == c.First() {
			p.Places[p.Count], p.Worn[p.Count] = seat, c.Livery(seat)
			p.Seats[p.Count] = action.Seat{Name: c.Name(seat), Livery: uint8(c.Livery(seat))}
			p.Count++
		}
	}
	return p
}
