// Package seats is the players at this machine: who sits where, what they are
// called and what they wear.
package seats

import (
	"cmp"
	"slices"
	"strconv"

	"berm/client/input"
	"berm/client/prefs"
	"berm/client/records"
	"berm/client/viewport"
	"berm/client/viewport/livery"
	"berm/config"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/screen"
)

// Seating is the seats, and the players in them.
type Seating struct {
	Input    *input.Seats
	Palette  *livery.Palette
	Profiles *records.Profiles
	// Choose asks who rides in a seat.
	Choose func(seat int)

	prefs    *prefs.Store
	complain func(error)
	players  [config.MaxSeats]records.Profile
	// What a server was asked for, and what it has granted to each of those seats.
	asked   Occupied
	granted []action.Seat
}

// New returns a crew that still needs [Seating.SeatPlayers]. Complain is told of what could not be stored, and takes nil.
func New(seats *input.Seats, settings *prefs.Store, profiles *records.Profiles, complain func(error)) *Seating {
	return &Seating{Input: seats, Palette: livery.NewPalette(), Profiles: profiles, prefs: settings, complain: complain}
}

// Grant has the seats appear under the names and liveries that a server has given them, as they do to everybody else. An empty party ends that.
func (c *Seating) Grant(asked Occupied, granted []action.Seat) { c.asked, c.granted = asked, granted }

// appearance returns a seat as everybody sees it.
func (c *Seating) appearance(seat int) action.Seat {
	wish := c.wish(seat)
	for i, granted := range c.granted[:min(len(c.granted), c.asked.Count)] {
		if c.asked.Indexes[i] == seat && c.asked.Seats[i] == wish {
			return granted
		}
	}
	return wish
}

// wish returns a seat as its player would like to appear. Of two here who like the same colours, the later seat gives way.
func (c *Seating) wish(seat int) action.Seat {
	player := c.Player(seat)
	worn := make([]livery.Index, 0, config.MaxSeats)
	for earlier := range seat + 1 {
		if earlier == seat || c.Input.Device(earlier) != input.Nobody {
			wearing := c.Palette.Numbered(cmp.Or(c.Player(earlier).Livery, earlier+1))
			for slices.Contains(worn, wearing) {
				wearing = (wearing + 1) % action.Liveries
			}
			worn = append(worn, wearing)
		}
	}
	wish := action.Seat{Name: player.Name, Livery: uint8(worn[len(worn)-1])}
	if !player.Guest { // a guest's id is new each time, which would shake off a mute or a ban
		wish.Profile = player.ID
	}
	return wish
}

// Name returns what a seat's player is called on the screen.
func (c *Seating) Name(seat int) string { return c.appearance(seat).Name }

// Livery returns what a seat's player wears.
func (c *Seating) Livery(seat int) livery.Index { return livery.Index(c.appearance(seat).Livery) }

// First returns the seat that speaks for this machine.
func (c *Seating) First() int {
	for seat := range config.MaxSeats {
		if c.Input.Device(seat) != input.Nobody {
			return seat
		}
	}
	return 0
}

// GameName returns what a game that is hosted here is called.
func (c *Seating) GameName() string {
	return cmp.Or(c.prefs.Network.GameName, c.FirstPlayer().Name+"'s game")
}

// Strip returns the row in which players take and leave seats.
func (c *Seating) Strip() screen.Seats {
	strip := screen.Seats{Choose: c.Choose, Seats: make([]screen.Seat, config.MaxSeats)}
	for seat := range strip.Seats {
		tile := screen.Seat{
			Name: c.Name(seat), Number: c.Livery(seat).Number(), Colour: c.Palette.Colour(c.Livery(seat)),
			Key: c.Input.JoinLabel(seat), ChooseKey: strconv.Itoa(seat + 1),
		}
		switch c.Input.Device(seat) {
		case input.Keyboard:
			tile.Device = paint.IconKeyboard
		case input.Gamepad:
			tile.Device, tile.Key, tile.ChooseKey = paint.IconPad, input.ButtonBack.String(), input.PadChoose.String()
		case input.Unplugged:
			tile.Unplugged = true
		}
		strip.Seats[seat] = tile
	}
	return strip
}

// Bike returns a seat's rider, not yet placed or visible.
func (c *Seating) Bike(seat int) viewport.Bike {
	return viewport.Bike{ID: action.Rider{Client: viewport.Local, Seat: uint8(seat)}, Name: c.Name(seat), Livery: c.Livery(seat)}
}

// Display returns the start of what lies over a seat's viewport.
func (c *Seating) Display(seat int) hud.Seat {
	display := hud.Seat{Number: c.Livery(seat).Number(), Name: c.Name(seat), Colour: c.Palette.Colour(c.Livery(seat))}
	display.Keys = c.Input.HookHints(seat)
	if c.Input.Device(seat) == input.Unplugged {
		display.Status = "Gamepad unplugged: press a button on one"
	}
	return display
}

// Occupied is the seats as the network knows them: without gaps, and at least one.
type Occupied struct {
	Count   int
	Indexes [config.MaxSeats]int // which seat each is here
	Seats   [config.MaxSeats]action.Seat
}

// Occupied returns the seats that are taken now.
func (c *Seating) Occupied() Occupied {
	var p Occupied
	for seat := range config.MaxSeats {
		if c.Input.Device(seat) != input.Nobody || seat == c.First() {
			p.Indexes[p.Count], p.Seats[p.Count] = seat, c.wish(seat)
			p.Count++
		}
	}
	return p
}
