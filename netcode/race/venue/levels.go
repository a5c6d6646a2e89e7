// Package venue is the levels that races are held on: those that a machine has,
// and how two machines tell that they have the same.
package venue

import (
	"hash/crc32"

	"berm/game/fields"
	"berm/game/level"
	"berm/game/world"
)

// Levels is the levels that a machine has. Its methods may take their time, and
// must be safe for several goroutines.
type Levels interface {
	// List returns every level.
	List() []Listing
	// File reads a level's file.
	File(id string) ([]byte, error)
	// Prepare makes a level's file, which may be a stranger's, ready to ride.
	Prepare(file []byte) (*world.Track, error)
}

// Load reads and prepares a level.
func Load(levels Levels, id string) (*world.Track, []byte, error) {
	file, err := levels.File(id)
	if err != nil {
		return nil, nil, err
	}
	track, err := levels.Prepare(file)
	return track, file, err
}

// Listing is one of a machine's levels.
type Listing struct {
	ID    string
	Stock bool // every X-Moto has it and can race it
}

// Key returns the short form of a level's id, by which a client lists its levels.
func Key(id string) uint32 { return crc32.ChecksumIEEE([]byte(id)) }

// Plain reports whether a level has neither a script nor physics blocks. Only
// such a level's world can be copied, and X-Moto races no other.
func Plain(info *level.Info) bool { return !info.Scripted && !info.Physics }

// Digest returns a checksum of a level's ground, entities, zones and script, to
// tell two versions of it apart however their files were saved.
func Digest(l *level.Level) uint32 {
	var c fields.Codec
	for i := range l.Blocks {
		block := &l.Blocks[i]
		c.Vec32(&block.Pos)
		for _, value := range [...]*float64{&block.Grip, &block.Mass, &block.Friction, &block.Elasticity, &block.Radius} {
			c.Float32(value)
		}
		for _, flag := range [...]bool{block.Solid(), block.Dynamic, block.Physics} {
			c.Bool(&flag)
		}
		for k := range block.Vertices {
			c.Vec32(&block.Vertices[k].Pos)
		}
	}
	for i := range l.Entities {
		c.Vec32(&l.Entities[i].Pos)
		c.Float32(&l.Entities[i].Radius)
		c.Data = append(c.Data, byte(l.Entities[i].Kind))
	}
	for _, zone := range l.Zones {
		for _, box := range zone.Boxes {
			c.Vec32(&box.Min)
			c.Vec32(&box.Max)
		}
	}
	return crc32.ChecksumIEEE(append(c.Data, l.Script.Text...))
}
