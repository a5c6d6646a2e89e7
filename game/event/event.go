// Package event is what happens in a level, as values: the commands of its
// script and the fortunes of its riders. It also holds the encoding of events
// that X-Moto's replays and network protocol share.
package event

import (
	"berm/game/geom"
	"berm/game/level"
)

// Kind says what happened. The numbers are X-Moto's.
type Kind uint8

// The kinds that replays and the network carry, with the fields that each uses.
const (
	Destroy         Kind = 4  // ID, Entity, Radius, Vec; from a world also Index, and Player (−1 for a script)
	ClearMessages   Kind = 5  //
	WorldArrow      Kind = 6  // Vec, Value in degrees
	ScreenArrow     Kind = 7  // Vec, Value in degrees
	HideArrow       Kind = 8  //
	Message         Kind = 9  // Text
	MoveBlock       Kind = 10 // ID, Vec
	SetBlockPos     Kind = 11 // ID, Vec
	SetGravity      Kind = 12 // Vec
	TeleportAll     Kind = 13 // Vec, Right
	SetEntityPos    Kind = 14 // ID, Vec
	SetBlockPivot   Kind = 15 // ID, Vec
	SetBlockAngle   Kind = 16 // ID, Value
	OrbitEntity     Kind = 17 // ID, Value (the starting angle), Radius, Period, Start, End
	ShuttleEntity   Kind = 18 // ID, Vec, Period, Start, End
	StopEntity      Kind = 19 // ID
	CameraZoom      Kind = 20 // Value
	CameraMove      Kind = 21 // Vec
	OrbitBlock      Kind = 22 // as OrbitEntity
	ShuttleBlock    Kind = 23 // as ShuttleEntity
	StopBlock       Kind = 24 // ID
	Penalty         Kind = 25 // Period
	Teleport        Kind = 30 // Vec, Right, Player
	SpinBlock       Kind = 31 // ID, Period, Start, End
	SpinEntity      Kind = 32 // as SpinBlock
	CameraRotate    Kind = 33 // Value
	CameraUpright   Kind = 34 //
	AddForce        Kind = 35 // Vec, Start, End, Player
	CameraTurnSpeed Kind = 36 // Value
	PlaySound       Kind = 37 // Text, Value (the volume)
	PlayMusic       Kind = 38 // Text
	StopMusic       Kind = 39 //
	TwistBlock      Kind = 41 // ID, Value (the torque), Start, End
	PushBlock       Kind = 42 // as ShuttleEntity
	CameraCentre    Kind = 43 // Vec
)

// The kinds that are never encoded. Those about one rider have Player.
const (
	DieAll     Kind = 0   // a script's command; a scene reports one Die for each rider
	Die        Kind = 26  // Vec is the head
	EnterZone  Kind = 27  // ID, Index
	LeaveZone  Kind = 28  // ID, Index
	Touch      Kind = 29  // ID, Index, Entity, Vec
	Finish     Kind = 44  // Vec is the bike
	Checkpoint Kind = 100 // ID, Index, Vec: it has become the active one
	Somersault Kind = 101 // Right if clockwise
	Return     Kind = 102 // ID, Index, Vec, Right: the riders are back at a checkpoint, or with no ID at a safe spot
	Revive     Kind = 103 // ID, Index, Vec: a Return has brought the entity back
)

// Event is one thing that happened. Its Kind says which other fields count.
// Times are in ticks, which are hundredths of a second.
type Event struct {
	Kind   Kind
	Entity level.Kind
	Right  bool
	Time   int
	Player int
	Index  int    // of the entity or zone in the level
	ID     string // of the block, entity or zone
	Text   string

	Vec           geom.Vec
	Value, Radius float64

	Period, Start, End int
}
