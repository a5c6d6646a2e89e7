package accounts

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"berm/game/profile"
	"berm/netcode/identity"
	"berm/netcode/internal/throttle"
)

// MaxBans is how many bans may be in force.
const MaxBans = 10_000

// Scope is whom a ban keeps out.
type Scope string

// The scopes. All but the first hold for every profile of the installation with the ban's key, if it has one.
const (
	OfProfile Scope = "profile" // one profile of an installation or, without a key, X-Moto's players of a name
	OfMachine Scope = "machine" // nobody else
	OfAddress Scope = "ip"      // and anybody at an address
	OfName    Scope = "name"    // and anybody of a name; only version 1 of the file made these
)

// UnmarshalText refuses a scope that is misspelt, which would keep nobody out.
func (s *Scope) UnmarshalText(text []byte) error {
	*s = Scope(strings.ToLower(string(text)))
	if !slices.Contains([]Scope{OfProfile, OfMachine, OfAddress, OfName}, *s) {
		return fmt.Errorf("a ban is of a profile, machine, ip or name, not of %.20q", text)
	}
	return nil
}

// Ban keeps somebody out until a time.
type Ban struct {
	Number  int                  `json:"number"`
	Of      Scope                `json:"of"`
	Name    string               `json:"name"`
	Key     identity.Fingerprint `json:"key,omitzero"`
	Profile profile.ID           `json:"profile,omitzero"`
	Address netip.Addr           `json:"address,omitzero"`
	Until   time.Time            `json:"until"`
	By      string               `json:"by"`
}

func (b Ban) over() bool { return !time.Now().Before(b.Until) }

// Bans returns the bans in force, oldest first.
func (l *Lists) Bans() []Ban {
	return slices.DeleteFunc(slices.Clone(l.current.Load().Bans), Ban.over)
}

// Banned returns a ban that keeps somebody out. An admin who has logged in is
// not held by a name or an address, which a troublemaker may have shared.
func (l *Lists) Banned(p Person) (Ban, bool) {
	_, trusted := l.LoggedIn(p.Key)
	p.Address = throttle.Origin(p.Address).WithZone("")
	return find(l.current.Load().Bans, func(b Ban) bool { return b.holds(p, trusted) && !b.over() })
}

func (b Ban) holds(p Person, trusted bool) bool {
	sameKey := b.Key == p.Key && !p.Key.IsZero()
	switch {
	case b.Of == OfProfile && b.Key.IsZero():
		return p.Key.IsZero() && strings.EqualFold(b.Name, p.Name)
	case b.Of == OfProfile:
		return sameKey && b.Profile == p.Profile
	case b.Of == OfAddress:
		return sameKey || !trusted && b.Address == p.Address
	case b.Of == OfName:
		return sameKey || !trusted && strings.EqualFold(b.Name, p.Name)
	}
	return sameKey
}

// AddBan numbers a ban and puts it in force.
func (l *Lists) AddBan(ban Ban) (Ban, error) {
	ban.Address = throttle.Origin(ban.Address).WithZone("")
	err := l.update(func(f *file) error {
		if len(f.Bans) >= MaxBans {
			return fmt.Errorf("there are %d bans, which is the limit", MaxBans)
		}
		f.LastBan++
		ban.Number = f.LastBan
		f.Bans = append(f.Bans, ban)
		return nil
	})
	return ban, err
}

// RemoveBan lifts a ban.
func (l *Lists) RemoveBan(number int) (removed Ban, err error) {
	err = l.update(func(f *file) error {
		i := slices.IndexFunc(f.Bans, func(b Ban) bool { return b.Number == number })
		if i < 0 {
			return fmt.Errorf("there is no ban %d: lsbans lists them", number)
		}
		removed = f.Bans[i]
		f.Bans = slices.Delete(f.Bans, i, i+1)
		return nil
	})
	return removed, err
}
