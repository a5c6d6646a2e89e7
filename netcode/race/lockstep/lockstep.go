// Package lockstep is one racer's bike in a world of its own. The server and the
// racer's machine both step one, and arrive at the same bits.
package lockstep

import (
	"hash/crc32"
	"math"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/level"
	"berm/game/world"
	"berm/netcode/action"
)

// axisSteps is the value of an axis of an [action.Input] at full travel.
const axisSteps = math.MaxInt8

// Quantise returns controls as they are sent, and so as both ends ride them.
func Quantise(c bike.Controls) action.Input {
	axis := func(value float32) int8 { return int8(math.Round(float64(max(-1, min(value, 1))) * axisSteps)) }
	return action.Input{Drive: axis(c.Drive), Pull: axis(c.Pull), Turn: c.Turn}
}

// Controls is the inverse of [Quantise].
func Controls(in action.Input) bike.Controls {
	return bike.Controls{Drive: float32(in.Drive) / axisSteps, Pull: float32(in.Pull) / axisSteps, Turn: in.Turn}
}

// Ride is a world with one rider.
type Ride struct {
	*world.World
	// Tick counts the steps. The scene's clock runs ahead of it after a penalty.
	Tick int

	state []byte
}

// New starts a round's ride. It fails only if the level's script does.
func New(track *world.Track, round uint32) (*Ride, error) {
	w, err := world.New(track, world.Options{Seed: uint64(round)})
	if err != nil {
		return nil, err
	}
	return &Ride{World: w}, nil
}

// Rider returns the one rider.
func (r *Ride) Rider() *world.Rider { return &r.Riders[0] }

// Step rides one tick. An error comes from the level's script, and stops the world for good.
func (r *Ride) Step(c bike.Controls) error {
	r.Tick++
	return r.World.Step([]bike.Controls{c})
}

// Take removes a strawberry in the next tick, because a rival has taken it. Any index is safe.
func (r *Ride) Take(index int) {
	entities := r.Scene.Level().Entities
	if index < 0 || index >= len(entities) || entities[index].Kind != level.Strawberry {
		return
	}
	pos, _ := r.Scene.Entity(index)
	r.Queue(event.Event{Kind: event.Destroy, ID: entities[index].ID, Index: index, Vec: pos, Player: world.None})
}

// State returns the rider's whole state, which is valid until the next call of State or Checksum.
func (r *Ride) State() []byte {
	r.state, _ = r.Rider().AppendBinary(r.state[:0]) // it never fails
	return r.state
}

// Checksum returns the CRC-32 of [Ride.State].
func (r *Ride) Checksum() uint32 { return crc32.ChecksumIEEE(r.State()) }

// CopyTo makes dst, which may be a zero Ride, a copy within the limits of [world.World.CopyTo].
func (r *Ride) CopyTo(dst *Ride) {
	if dst.World == nil {
		dst.World = new(world.World)
	}
	r.World.CopyTo(dst.World)
	dst.Tick = r.Tick
}
