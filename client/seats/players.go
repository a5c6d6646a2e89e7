package seats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"berm/client/input"
	"berm/client/records"
	"berm/config"
	"berm/game/profile"
)

// SeatPlayers gives each seat the player that it starts with. A name takes the first seat for this run only.
func (c *Seating) SeatPlayers(name string) {
	for seat, settings := range c.prefs.Seats() {
		wish := *settings
		if seat == 0 && name != "" {
			wish = config.Seat{Name: name}
		}
		player, known := c.Profiles.Expected(seat, &wish)
		switch {
		case seat == 0 && name != "" && (!known || !player.IsCalled(name)):
			player, known = records.Profile{Name: name}, false
		case player.Name != "" && slices.ContainsFunc(c.players[:seat], func(p records.Profile) bool { return p.IsCalled(player.Name) }):
			player, known = records.Profile{}, false // nobody sits twice
		}
		if wish.Livery > 0 && wish.Livery != player.Livery {
			player.Livery = wish.Livery
			if known {
				c.complain(c.Profiles.Update(player))
			}
		}
		c.players[seat] = player
	}
}

// Player returns who sits in a seat. The first time that a seat is used, it gets a profile with a made-up name,
// so that nobody has to type before they ride, and no time is lost. Until then the id is zero.
func (c *Seating) Player(seat int) records.Profile {
	player := &c.players[seat]
	if player.ID.IsZero() && (c.Input.Device(seat) != input.Nobody || seat == c.First()) {
		fresh := c.NewProfile(seat)
		if player.Name != "" {
			fresh.Name, fresh.Unnamed = player.Name, false
		}
		fresh.Livery = cmp.Or(player.Livery, fresh.Livery)
		var err error
		*player, err = c.Profiles.Add(fresh)
		if _, taken := c.Profiles.LastIn(seat); !taken && err == nil {
			err = c.Profiles.Remember(seat, player.ID)
		}
		c.complain(err)
	}
	return *player
}

// FirstPlayer returns the player of the seat that speaks for this machine.
func (c *Seating) FirstPlayer() records.Profile { return c.Player(c.First()) }

// NewProfile returns a profile that is not stored yet, in the colours of its seat unless a neighbour has those.
func (c *Seating) NewProfile(seat int) records.Profile {
	var worn []int
	for other, player := range c.players {
		if other != seat && player.Livery > 0 {
			worn = append(worn, c.Palette.Numbered(player.Livery).Number())
		}
	}
	number := seat + 1
	for slices.Contains(worn, number) {
		number++
	}
	return records.Profile{Name: c.Profiles.InventName(), Livery: number, Unnamed: true}
}

// SeatOf returns the seat that a profile has, whether or not that is taken now.
func (c *Seating) SeatOf(id profile.ID) (seat int, seated bool) {
	seat = slices.IndexFunc(c.players[:], func(p records.Profile) bool { return p.ID == id })
	return seat, seat >= 0
}

// Sit puts a player in a seat, and takes it for the keyboard if it is free. One who has another seat swaps with whoever was here.
func (c *Seating) Sit(seat int, player records.Profile) {
	if other, seated := c.SeatOf(player.ID); seated && other != seat {
		c.place(other, c.players[seat])
	}
	c.place(seat, player)
	if c.Input.Device(seat) == input.Nobody {
		c.Input.Toggle(seat)
	}
}

// SitGuest gives a seat to somebody whose times are not kept.
func (c *Seating) SitGuest(seat int) {
	c.Sit(seat, records.Profile{ID: profile.NewID(), Name: fmt.Sprint("Guest ", seat+1), Livery: c.NewProfile(seat).Livery, Guest: true})
}

// place makes a player the seat's, also at the next start.
func (c *Seating) place(seat int, player records.Profile) {
	c.players[seat] = player
	if !player.Guest {
		c.complain(c.Profiles.Remember(seat, player.ID))
		c.updateSettings(seat, player)
	}
}

// updateSettings keeps a seat's name and livery in the settings true, if the user has put them there.
func (c *Seating) updateSettings(seat int, player records.Profile) {
	old := c.prefs.Seats()[seat]
	if old.Name != "" && old.Name != player.Name {
		c.prefs.Change(func(g *config.Game) { g.Seats()[seat].Name = player.Name })
	}
	if old.Livery != 0 && old.Livery != player.Livery {
		c.prefs.Change(func(g *config.Game) { g.Seats()[seat].Livery = player.Livery })
	}
}

// follow replaces a profile in the seats, and in the settings that would seat it at the next start.
func (c *Seating) follow(id profile.ID, now records.Profile) {
	for seat, settings := range c.prefs.Seats() {
		if expected, _ := c.Profiles.Expected(seat, settings); expected.ID == id {
			c.updateSettings(seat, now)
		}
		if c.players[seat].ID == id {
			c.players[seat] = now
		}
	}
}

// ErrNameTaken is why two players at one machine cannot have one name.
var ErrNameTaken = errors.New("another player here has that name")

// CheckName says why a profile cannot have a name.
func (c *Seating) CheckName(player records.Profile, name string) error {
	if other, taken := c.Profiles.Named(name); taken && other.ID != player.ID {
		return ErrNameTaken
	}
	return config.CheckName(name)
}

// Save stores a new player, or a new name and colours for one who keeps everything else, and returns the profile.
func (c *Seating) Save(player records.Profile) records.Profile {
	var err error
	player.Unnamed = false
	switch {
	case player.ID.IsZero():
		player, err = c.Profiles.Add(player)
	case player.Guest:
		c.follow(player.ID, player)
	default:
		c.follow(player.ID, player)
		err = c.Profiles.Update(player)
	}
	c.complain(err)
	return player
}

// Delete removes a profile and its times. A seat that it had starts afresh.
func (c *Seating) Delete(id profile.ID) {
	c.follow(id, records.Profile{})
	c.complain(c.Profiles.Delete(id))
}
