package action

import (
	"berm/game/level"
	"berm/game/profile"
)

// ChangeName names or renames its source.
type ChangeName struct{ Name string }

// ChangeClients lists, in order, who came and who left.
type ChangeClients struct{ Changes []ClientChange }

// ClientChange is one arrival or departure.
type ClientChange struct {
	Client ID
	Left   bool
	Name   string // empty if Left
}

// PlayingLevel names the level that its source rides, or none by the zero value.
// The classic dialect carries only the id.
type PlayingLevel struct{ Level level.Ref }

// Seats describes each rider at its source's machine. From a client they are
// wishes. The server sends what it has granted to everybody, that client included.
type Seats struct{ Seats []Seat }

// Liveries is how many liveries there are.
const Liveries = 12

// Seat is who a rider is, and how it appears to the others.
type Seat struct {
	Profile profile.ID // zero for a guest, and for X-Moto's players
	Name    string
	Livery  uint8 // its colours and number: an index below Liveries
}

// Pings gives each client's round trip to the server.
type Pings struct{ Pings []ClientPing }

// ClientPing is one client's round trip.
type ClientPing struct {
	Client ID
	Millis uint16
}

// Host says that the server runs in its source's own game. Only the server can say so: from a client it is ignored.
type Host struct{}

// Goodbye says that a client leaves on purpose, so that nothing need be kept for its return.
type Goodbye struct{}
