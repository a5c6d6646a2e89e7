package action

import "berm/game/run"

// Limits of what keeps a predicted bike and the server's alike.
const (
	MaxHolds     = 48       // of one seat in a RaceInput, so that four fit a datagram
	MaxHoldTicks = 31       // of one of those holds
	MaxEdits     = 256      // in one RaceCorrection
	MaxTick      = 1 << 20  // beyond any round's time limit
	MaxRiderData = 48 << 10 // bytes of a rider's state
)

// RaceInput repeats every input that the server is not known to have.
type RaceInput struct {
	Round uint32
	Stamp int // the client's own clock, in milliseconds
	Seats []SeatInput
}

// SeatInput is one seat's part of a [RaceInput].
type SeatInput struct {
	From  int // the tick of the first hold; a round's first is 0
	Holds run.Holds
	Lost  bool // asks for a RaceCorrection, since a checksum did not match
}

// RaceProgress tells a client how far its bikes have got on the server.
type RaceProgress struct {
	Round uint32
	// Stamp is that of the newest RaceInput, and Heard the round's clock when it came.
	Stamp, Heard int
	Seats        []Mark
}

// Mark is how far one bike has got on the server.
type Mark struct {
	Received int    // how many ticks the server needs no input for any more
	Tick     int    // how many it has ridden
	Edits    int    // how many edits there have been
	Checksum uint32 // of the rider's state after Tick ticks
}

// RaceCorrection gives the whole state of the bike at its packet's seat, and
// what the server has done to it beyond the client's inputs.
type RaceCorrection struct {
	Round uint32
	Mark  Mark
	Over  bool // the ride has ended at Mark
	First int  // the number of the first of Edits, from 0
	Edits []Edit
	State []byte
}

// Edit is one thing that the server did to a ride, or saw in it, just before a tick.
type Edit struct {
	Kind  EditKind
	Tick  int
	Value int
}

// EditKind says what an [Edit] did.
type EditKind uint8

// The kinds of edit.
const (
	Coast EditKind = iota // inputs were overdue, so Value ticks were ridden with none
	Take                  // a rival took the shared strawberry that [run.Take] numbers Value

	// These change nothing. They say where a try lies among the ticks, so that the client can keep its run.
	Restart // a new try began
	Finish  // the try has reached the finish, at the clock Value
	Crash   // the try has ended in a crash, with no life left
)
