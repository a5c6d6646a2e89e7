package seats

import (
	"cmp"
	"slices"

	"berm/client/input"
	"berm/client/records"
	"berm/config"
	"berm/game/profile"
	"berm/ui/locale"
)

// SeatPlayers gives each seat the player that it starts with. A name takes the first seat for this run only.
func (s *Seating) SeatPlayers(name string) {
	for seat, settings := range s.prefs.Seats() {
		wish := *settings
		if seat == 0 && name != "" {
			wish = config.Seat{Name: name}
		}
		player, known := s.Profiles.Expected(seat, &wish)
		switch {
		case seat == 0 && name != "" && (!known || !player.IsCalled(name)):
			player, known = records.Profile{Name: name}, false
		case player.Name != "" && slices.ContainsFunc(s.players[:seat], func(p records.Profile) bool { return p.IsCalled(player.Name) }):
			player, known = records.Profile{}, false // nobody sits twice
		}
		if wish.Livery > 0 && wish.Livery != player.Livery {
			player.Livery = wish.Livery
			if known {
				s.complain(s.Profiles.Update(player))
			}
		}
		s.players[seat] = player
	}
}

// Player returns who sits in a seat. The first time that a seat is used, it gets a profile with a made-up name,
// so that nobody has to type before they ride, and no time is lost. Until then the id is zero.
func (s *Seating) Player(seat int) records.Profile {
	player := &s.players[seat]
	if player.ID.IsZero() && (s.Input.Device(seat) != input.Nobody || seat == s.First()) {
		fresh := s.NewProfile(seat)
		if player.Name != "" && !s.sitsElsewhere(seat, player.Name) {
			fresh.Name, fresh.Unnamed = player.Name, false
		}
		fresh.Livery = cmp.Or(player.Livery, fresh.Livery)
		var err error
		*player, err = s.Profiles.Add(fresh)
		if _, taken := s.Profiles.LastIn(seat); !taken && err == nil {
			err = s.Profiles.Remember(seat, player.ID)
		}
		s.complain(err)
	}
	return *player
}

// sitsElsewhere reports whether another seat has the stored player of a name. They may have come since the start, as by an import.
func (s *Seating) sitsElsewhere(seat int, name string) bool {
	named, stored := s.Profiles.Named(name)
	other, seated := s.SeatOf(named.ID)
	return stored && seated && other != seat
}

// FirstPlayer returns the player of the seat that speaks for this machine.
func (s *Seating) FirstPlayer() records.Profile { return s.Player(s.First()) }

// NewProfile returns a profile that is not stored yet, in the colours of its seat unless a neighbour has those.
func (s *Seating) NewProfile(seat int) records.Profile {
	var worn []int
	for other, player := range s.players {
		if other != seat && player.Livery > 0 {
			worn = append(worn, s.Palette.Numbered(player.Livery).Number())
		}
	}
	number := seat + 1
	for slices.Contains(worn, number) {
		number++
	}
	return records.Profile{Name: s.Profiles.InventName(), Livery: number, Unnamed: true}
}

// SeatOf returns the seat that a profile has, whether or not that is taken now.
func (s *Seating) SeatOf(id profile.ID) (seat int, seated bool) {
	seat = slices.IndexFunc(s.players[:], func(p records.Profile) bool { return p.ID == id })
	return seat, seat >= 0
}

// Sit puts a player in a seat, and takes it for the keyboard if it is free. One who has another seat swaps with whoever was here.
func (s *Seating) Sit(seat int, player records.Profile) {
	s.Replace(seat, player)
	if s.Input.Device(seat) == input.Nobody {
		s.Input.Toggle(seat)
	}
}

// Replace is like [Seating.Sit], but leaves a free seat free for whichever device takes it.
func (s *Seating) Replace(seat int, player records.Profile) {
	if other, seated := s.SeatOf(player.ID); seated && other != seat {
		s.place(other, s.players[seat])
	}
	s.place(seat, player)
}

// SitGuest gives a seat to somebody whose times are not kept.
func (s *Seating) SitGuest(seat int) {
	s.Sit(seat, records.Profile{ID: profile.NewID(), Name: s.T("Guest %d", seat+1), Livery: s.NewProfile(seat).Livery, Guest: true})
}

// place makes a player the seat's, also at the next start.
func (s *Seating) place(seat int, player records.Profile) {
	s.players[seat] = player
	if !player.Guest {
		s.complain(s.Profiles.Remember(seat, player.ID))
		s.updateSettings(seat, player)
	}
}

// updateSettings keeps a seat's name and livery in the settings true, if the user has put them there.
func (s *Seating) updateSettings(seat int, player records.Profile) {
	old := s.prefs.Seats()[seat]
	if old.Name != "" && old.Name != player.Name {
		s.prefs.Change(func(g *config.Game) { g.Seats()[seat].Name = player.Name })
	}
	if old.Livery != 0 && old.Livery != player.Livery {
		s.prefs.Change(func(g *config.Game) { g.Seats()[seat].Livery = player.Livery })
	}
}

// replaceProfile replaces a profile in the seats, and in the settings that would seat it at the next start.
func (s *Seating) replaceProfile(id profile.ID, now records.Profile) {
	for seat, settings := range s.prefs.Seats() {
		if expected, _ := s.Profiles.Expected(seat, settings); expected.ID == id {
			s.updateSettings(seat, now)
		}
		if s.players[seat].ID == id {
			s.players[seat] = now
		}
	}
}

// ErrNameTaken is why two players at one machine cannot have one name.
var ErrNameTaken = locale.Errorf("another player here has that name")

// CheckName says why a profile cannot have a name.
func (s *Seating) CheckName(player records.Profile, name string) error {
	if other, taken := s.Profiles.Named(name); taken && other.ID != player.ID {
		return ErrNameTaken
	}
	return config.CheckName(name)
}

// Save stores a new player, or a new name and colours for one who keeps everything else, and returns the profile.
func (s *Seating) Save(player records.Profile) records.Profile {
	var err error
	player.Unnamed = false
	switch {
	case player.ID.IsZero():
		player, err = s.Profiles.Add(player)
	case player.Guest:
		s.replaceProfile(player.ID, player)
	default:
		s.replaceProfile(player.ID, player)
		err = s.Profiles.Update(player)
	}
	s.complain(err)
	return player
}

// Delete removes a profile and its times. A seat that it had starts afresh.
func (s *Seating) Delete(id profile.ID) {
	s.replaceProfile(id, records.Profile{})
	s.complain(s.Profiles.Delete(id))
}
