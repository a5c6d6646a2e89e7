package race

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
	// Load returns a level and its file. For an unknown version it is the machine's usual copy.
	Load(ref level.Ref) (*world.Track, []byte, error)
	// Keep makes a stranger's file of a level ready to ride, and stores it without hiding another copy.
	Keep(ref level.Ref, file []byte) (*world.Track, error)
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

// Layout returns a checksum of a level's entities and zones, in order. A rider's state lists by
// index those that it touches, scenery included, which a [level.Version] leaves out. So two
// machines reach the same states only on copies that agree in both.
func Layout(l *level.Level) uint32 {
	var c fields.Codec
	c.Count(len(l.Entities), 1)
	for _, e := range l.Entities {
		c.Data = append(c.Data, byte(e.Kind))
		c.Vec32(&e.Pos)
		c.Float32(&e.Radius)
	}
	for _, zone := range l.Zones {
		c.Count(len(zone.Boxes), 1)
		for _, box := range zone.Boxes {
			c.Vec32(&box.Min)
			c.Vec32(&box.Max)
		}
	}
	return crc32.ChecksumIEEE(c.Data)
}
