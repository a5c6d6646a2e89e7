package session

import (
	"cmp"
	"slices"
	"time"

	"berm/game/level"
	"berm/netcode/protocol/action"
)

// maxPlayers bounds what a server can make a session remember.
const maxPlayers = 20_000

// Player is another client of the server.
type Player struct {
	ID     action.ID
	Name   string
	Level  level.Ref     // zero if it rides none, or the server has not said
	Seats  []action.Seat // as granted; nil in the classic dialect
	Ping   time.Duration // zero if unknown
	Racing bool          // in race mode, which only Berm's server tells
}

// SeatName returns what one of the player's seats is called.
func (p Player) SeatName(seat uint8) string {
	if int(seat) < len(p.Seats) {
		return p.Seats[seat].Name
	}
	return action.SeatName(p.Name, seat)
}

type roster struct {
	players map[action.ID]Player
	sorted  []Player  // nil after a change
	host    action.ID // 0 for none, which is no client of Berm's server
}

// Players returns the others, by id. The slice is shared and never changes.
func (s *Session) Players() []Player {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := &s.roster
	if r.sorted == nil {
		for _, player := range r.players {
			r.sorted = append(r.sorted, player)
		}
		slices.SortFunc(r.sorted, func(a, b Player) int { return cmp.Compare(a.ID, b.ID) })
	}
	return r.sorted
}

// Player returns one of the others.
func (s *Session) Player(id action.ID) (Player, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	player, ok := s.roster.players[id]
	return player, ok
}

// Host returns the player in whose game the server runs. A dedicated server has none, and neither has the host's own session.
func (s *Session) Host() (Player, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	player, ok := s.roster.players[s.roster.host]
	return player, ok && s.roster.host != 0
}

// apply cleans what a packet says of the players, and notes it.
func (r *roster) apply(p action.Packet) {
	switch a := p.Action.(type) {
	case *action.ChangeClients:
		for i := range a.Changes {
			r.change(&a.Changes[i])
		}
	case *action.ChangeName:
		a.Name = action.CleanName(a.Name)
		r.edit(p.From.Client, func(player *Player) { player.Name = a.Name })
	case *action.PlayingLevel:
		a.Level = action.CleanLevel(a.Level)
		r.edit(p.From.Client, func(player *Player) { player.Level = a.Level })
	case *action.Seats:
		a.Seats = action.CleanSeats(a.Seats)
		r.edit(p.From.Client, func(player *Player) { player.Seats = a.Seats })
	case *action.Host:
		r.host = p.From.Client
	case *action.RaceMode:
		r.edit(p.From.Client, func(player *Player) { player.Racing = a.Racing })
	case *action.Pings:
		for _, ping := range a.Pings {
			r.edit(ping.Client, func(player *Player) { player.Ping = time.Duration(ping.Millis) * time.Millisecond })
		}
	}
}

// change notes an arrival, or a departure, to which it adds the name. X-Moto's
// server announces a rename as a second arrival.
func (r *roster) change(change *action.ClientChange) {
	r.sorted = nil
	player := r.players[change.Client]
	if change.Left {
		change.Name = player.Name
		delete(r.players, change.Client)
		return
	}
	change.Name = action.CleanName(change.Name)
	if r.players == nil {
		r.players = map[action.ID]Player{}
	}
	player.ID, player.Name = change.Client, change.Name
	if len(r.players) < maxPlayers {
		r.players[player.ID] = player
	}
}

func (r *roster) edit(id action.ID, edit func(*Player)) {
	if player, ok := r.players[id]; ok {
		edit(&player)
		r.players[id], r.sorted = player, nil
	}
}
