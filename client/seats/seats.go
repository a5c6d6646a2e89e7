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

// Crew is the seats, and the players in them.
type Crew struct {
	*input.Seats
	Rack     *livery.Rack
	Profiles *records.Profiles
	// Choose asks who rides in a seat.
	Choose func(seat int)

	prefs    *prefs.Prefs
	complain func(error)
	players  [config.MaxSeats]records.Profile
	// What a server was asked for, and what it has granted to each of those seats.
	asked   Party
	granted []action.Seat
}

// New returns a crew that still needs [Crew.SeatPlayers]. Complain is told of what could not be stored, and takes nil.
func New(seats *input.Seats, settings *prefs.Prefs, profiles *records.Profiles, complain func(error)) *Crew {
	return &Crew{Seats: seats, Rack: livery.NewRack(), Profiles: profiles, prefs: settings, complain: complain}
}

// Grant has the seats appear under the names and liveries that a server has given them, as they do to everybody else. An empty party ends that.
func (c *Crew) Grant(asked Party, granted []action.Seat) { c.asked, c.granted = asked, granted }

// appearance returns a seat as everybody sees it.
func (c *Crew) appearance(seat int) action.Seat {
	wish := c.wish(seat)
	for i, granted := range c.granted[:min(len(c.granted), c.asked.Count)] {
		if c.asked.Places[i] == seat && c.asked.Seats[i] == wish {
			return granted
		}
	}
	return wish
}

// wish returns a seat as its player would like to appear. Of two here who like the same colours, the later seat gives way.
func (c *Crew) wish(seat int) action.Seat {
	player := c.Player(seat)
	worn := make([]livery.Livery, 0, config.MaxSeats)
	for earlier := range seat + 1 {
		if earlier == seat || c.Device(earlier) != input.Nobody {
			wearing := c.Rack.Numbered(cmp.Or(c.Player(earlier).Livery, earlier+1))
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
func (c *Crew) Name(seat int) string { return c.appearance(seat).Name }

// Livery returns what a seat's player wears.
func (c *Crew) Livery(seat int) livery.Livery { return livery.Livery(c.appearance(seat).Livery) }

// First returns the seat that speaks for this machine.
func (c *Crew) First() int {
	for seat := range config.MaxSeats {
		if c.Device(seat) != input.Nobody {
			return seat
		}
	}
	return 0
}

// GameName returns what a game that is hosted here is called.
func (c *Crew) GameName() string { return cmp.Or(c.prefs.Network.GameName, c.Leader().Name+"'s game") }

// Strip returns the row in which players take and leave seats.
func (c *Crew) Strip() screen.Seats {
	strip := screen.Seats{Choose: c.Choose, Seats: make([]screen.Seat, config.MaxSeats)}
	for seat := range strip.Seats {
		tile := screen.Seat{
			Name: c.Name(seat), Number: c.Livery(seat).Number(), Colour: c.Rack.Colour(c.Livery(seat)),
			Key: c.JoinLabel(seat), ChooseKey: strconv.Itoa(seat + 1),
		}
		switch c.Device(seat) {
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

// Rider returns a seat's rider, not yet placed or visible.
func (c *Crew) Rider(seat int) viewport.Rider {
	return viewport.Rider{ID: action.Rider{Client: viewport.Local, Seat: uint8(seat)}, Name: c.Name(seat), Livery: c.Livery(seat)}
}

// Display returns the start of what lies over a seat's viewport.
func (c *Crew) Display(seat int) hud.Seat {
	display := hud.Seat{Number: c.Livery(seat).Number(), Name: c.Name(seat), Colour: c.Rack.Colour(c.Livery(seat))}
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
}

// Party returns the seats that are taken now.
func (c *Crew) Party() Party {
	var p Party
	for seat := range config.MaxSeats {
		if c.Device(seat) != input.Nobody || seat == c.First() {
			p.Places[p.Count], p.Seats[p.Count] = seat, c.wish(seat)
			p.Count++
		}
	}
	return p
}
