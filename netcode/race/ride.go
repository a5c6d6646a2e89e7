package race

import (
	"hash/crc32"

	"berm/game/run"
	"berm/game/world"
)

// Ride is a world with one rider.
type Ride struct {
	*world.World
	// Tick counts the steps. The scene's clock runs ahead of it after a penalty.
	Tick int

	idle  idleness
	state []byte
}

// NewRun returns a round's run before its first tick. Scripts are told the names of
// the actions rather than of a player's keys, which the server does not know.
func NewRun(track *world.Track, round uint32) *run.Run { return run.New(track, uint64(round), nil) }

// New starts a round's ride. It fails only if the level's script does.
func New(track *world.Track, round uint32) (*Ride, error) {
	w, err := NewRun(track, round).Start(track)
	if err != nil {
		return nil, err
	}
	return &Ride{World: w}, nil
}

// Rider returns the one rider.
func (r *Ride) Rider() *world.Rider { return &r.Riders[0] }

// Step rides one tick. An error comes from the level's script, and stops the world for good.
func (r *Ride) Step(in run.Input) error {
	r.Tick++
	err := run.Step(r.World, in)
	r.idle.count(r.World, in)
	return err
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
	dst.Tick, dst.idle = r.Tick, r.idle
}
