package action

import (
	"berm/game/frame"
	"berm/game/level"
)

// Frame is where a rider is. Decoders reuse theirs, so copy one to keep it.
type Frame struct{ frame.Frame }

// Outcome tells a level's other riders that a ride ended.
type Outcome struct {
	Finished bool  // or else crashed
	Ticks    int32 // the rider's clock, in hundredths of a second
}

// Mode says who simulates a client's bikes.
type Mode uint8

// The modes, by X-Moto's numbers.
const (
	ModeGhost Mode = 2 // the client itself
	ModeRace  Mode = 3 // the server
)

// ClientMode changes the client's mode and clears its level.
type ClientMode struct{ Mode Mode }

// Control is one of a bike's controls.
type Control uint8

// The controls, by X-Moto's numbers.
const (
	Brake Control = iota + 1
	Throttle
	Pull // positive is anticlockwise
	Turn // positive is yes
)

// PlayerControl moves a control of a racer's bike.
type PlayerControl struct {
	Control Control
	Value   float32
}

// Valid reports whether the control exists and the value is from −1 to 1.
func (c *PlayerControl) Valid() bool {
	return c.Control >= Brake && c.Control <= Turn && c.Value >= -1 && c.Value <= 1
}

// PrepareToPlay announces a round to its racers.
type PrepareToPlay struct {
	Level   string
	Clients []ID
}

// PrepareToGo counts down to a round's start, which is at zero.
type PrepareToGo struct{ Seconds int32 }

// KillAlert warns an idle racer before it is put out.
type KillAlert struct{ Seconds int32 }

// GameEvents holds events in the binary form of X-Moto's replays.
type GameEvents struct{ Events []byte }

// Points is the table of the racers' points.
type Points struct{ Scores []Score }

// Score is one row of [Points], in which [Server] stands for the receiver.
type Score struct {
	Client ID
	Points int32
}

// Limits of fetching a level.
const (
	MaxLevelFile = 16 << 20
	ChunkSize    = 16 << 10
	// ChunksInFlight is how many chunks a client may have asked for and not yet got.
	ChunksInFlight = 8
)

// LevelRequest asks a client for one chunk of the level that it rides.
type LevelRequest struct {
	To     ID
	Level  level.Ref
	Offset int32
}

// LevelChunk answers a [LevelRequest]. A Size of zero is a refusal.
type LevelChunk struct {
	To     ID
	Level  level.Ref
	Size   int32    // of the whole file
	Hash   [32]byte // SHA-256 of the whole file
	Offset int32
	Data   []byte
}
