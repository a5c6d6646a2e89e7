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
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
)

// Seating is the seats, and the players in them.
type Seating struct {
	*locale.Translator
	// Input is the devices that take, leave and steer the seats.
	Input    *input.Seats
	Palette  *livery.Palette
	Profiles *records.Profiles
	// Choose asks who rides in a seat.
	Choose func(seat int)
	// AddPhone shows the code that makes a phone the device of a seat, or of [AnySeat].
	AddPhone func(seat int)

	prefs    *prefs.Store
	complain func(error)
	players  [config.MaxSeats]records.Profile
	// What a server was asked for, and what it has granted to each of those seats.
	asked   Occupied
	granted []action.Seat
}

// New returns a seating that still needs [Seating.SeatPlayers]. Complain is told of what could not be stored, and takes nil.
func New(tr *locale.Translator, devices *input.Seats, settings *prefs.Store, profiles *records.Profiles, complain func(error)) *Seating {
	return &Seating{Translator: tr, Input: devices, Palette: livery.NewPalette(), Profiles: profiles, prefs: settings, complain: complain}
}

// Grant has the seats appear under the names and liveries that a server has given them, as they do to
// everybody else. Asked is the seats that the server was told of. With none, the players' own choices show again.
func (s *Seating) Grant(asked Occupied, granted []action.Seat) { s.asked, s.granted = asked, granted }

// appearance returns a seat as everybody sees it.
func (s *Seating) appearance(seat int) action.Seat {
	wish := s.wish(seat)
	for i, granted := range s.granted[:min(len(s.granted), s.asked.Count)] {
		if s.asked.Indexes[i] == seat && s.asked.Seats[i] == wish {
			return granted
		}
	}
	return wish
}

// wish returns a seat as its player would like to appear. Of two here who like the same colours, the later seat gives way.
func (s *Seating) wish(seat int) action.Seat {
	player := s.Player(seat)
	worn := make([]livery.Index, 0, config.MaxSeats)
	for earlier := range seat + 1 {
		if earlier == seat || s.Input.Device(earlier) != input.Nobody {
			wearing := s.Palette.Numbered(cmp.Or(s.Player(earlier).Livery, earlier+1))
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
func (s *Seating) Name(seat int) string { return s.appearance(seat).Name }

// Livery returns what a seat's player wears.
func (s *Seating) Livery(seat int) livery.Index { return livery.Index(s.appearance(seat).Livery) }

// First returns the seat that speaks for this machine.
func (s *Seating) First() int {
	for seat := range config.MaxSeats {
		if s.Input.Device(seat) != input.Nobody {
			return seat
		}
	}
	return 0
}

// GameName returns what a game that is hosted here is called.
func (s *Seating) GameName() string {
	return cmp.Or(s.prefs.Network.GameName, s.T("%s's game", s.FirstPlayer().Name))
}

// Strip returns the row in which players take and leave seats.
func (s *Seating) Strip() screen.Seats {
	strip := screen.Seats{Choose: s.Choose, Seats: make([]screen.Seat, config.MaxSeats)}
	for seat := range strip.Seats {
		tile := screen.Seat{
			Name: s.Name(seat), Number: s.Livery(seat).Number(), Colour: s.Palette.Colour(s.Livery(seat)),
			Key: s.Input.JoinLabel(seat), ChooseKey: strconv.Itoa(seat + 1),
		}
		switch s.Input.Device(seat) {
		case input.Keyboard:
			tile.Device = paint.IconKeyboard
		case input.Gamepad:
			tile.Device, tile.Key, tile.ChooseKey = paint.IconPad, input.ButtonBack.String(), input.PadChoose.String()
		case input.Unplugged:
			tile.Unplugged = true
		}
		if s.Input.IsPhone(seat) {
			tile.Device = paint.IconPhone
		}
		strip.Seats[seat] = tile
	}
	return strip
}

// AnySeat leaves the choice of a seat to the game.
const AnySeat = -1

// PhoneButton returns the button that adds a phone, for wherever seats are taken.
func (s *Seating) PhoneButton() screen.Button {
	return screen.Button{ID: "add-phone", Label: s.T("Add a phone"), Icon: paint.IconPhone, Do: func() { s.AddPhone(AnySeat) }}
}

// Bike returns a seat's bike, not yet placed or visible.
func (s *Seating) Bike(seat int) viewport.Bike {
	return viewport.Bike{ID: action.Rider{Client: viewport.Local, Seat: uint8(seat)}, Name: s.Name(seat), Livery: s.Livery(seat)}
}

// Display returns a seat's display with its name, colour and hints. The activity adds the clock and the rest.
func (s *Seating) Display(seat int) hud.Seat {
	display := hud.Seat{Number: s.Livery(seat).Number(), Name: s.Name(seat), Colour: s.Palette.Colour(s.Livery(seat))}
	display.Keys = s.Input.HookHints(seat)
	if s.Input.Device(seat) == input.Unplugged && s.Input.IsPhone(seat) {
		display.Status = s.T("The phone has gone quiet: wake it up")
	} else if s.Input.Device(seat) == input.Unplugged {
		display.Status = s.T("Gamepad unplugged: press a button on one")
	}
	return display
}

// Occupied is the taken seats as the network knows them: numbered without gaps, and at least one.
type Occupied struct {
	Count   int
	Indexes [config.MaxSeats]int // of each among this machine's seats
	Seats   [config.MaxSeats]action.Seat
}

// Occupied returns the seats that are taken now.
func (s *Seating) Occupied() Occupied {
	var o Occupied
	for seat := range config.MaxSeats {
		if s.Input.Device(seat) != input.Nobody || seat == s.First() {
			o.Indexes[o.Count], o.Seats[o.Count] = seat, s.wish(seat)
			o.Count++
		}
	}
	return o
}
