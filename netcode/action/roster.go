package action

import "berm/game/profile"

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

// PlayingLevel gives the id of the level that its source rides, or "" for none.
type PlayingLevel struct{ Level string }

// Seats describes each rider at its source's machine.
type Seats struct{ Seats []Seat }

// Seat is how a rider appears to the others.
type Seat struct {
	Profile profile.ID
	Name    string
	Colour  [3]uint8 // red, green, blue
}

// Pings gives each client's round trip to the server.
type Pings struct{ Pings []ClientPing }

// ClientPing is one client's round trip.
type ClientPing struct {
	Client ID
	Millis uint16
}
