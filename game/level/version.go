package level

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"berm/game/fields"
	"berm/game/geom"
)

// Version is a SHA-256 of what affects a ride on a level: its ground, entities,
// physics and script. A new description, texture or piece of scenery is no new
// version. The zero value is an unknown version, as in X-Moto's data, which names only ids.
type Version [sha256.Size]byte

// Ref names one version of a level.
type Ref struct {
	ID      string
	Version Version
}

// IsZero reports whether the version is unknown.
func (v Version) IsZero() bool { return v == Version{} }

// String returns v in hexadecimal.
func (v Version) String() string { return hex.EncodeToString(v[:]) }

// MarshalText implements [encoding.TextMarshaler].
func (v Version) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, v[:]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (v *Version) UnmarshalText(text []byte) error {
	sum, err := hex.DecodeString(string(text))
	if err != nil || len(sum) != len(v) {
		return fmt.Errorf("%.80q is not a level's version, which is %d hexadecimal digits", text, 2*len(v))
	}
	copy(v[:], sum)
	return nil
}

// Matches reports whether two references may be the same level. One of unknown version matches any of its id.
func (r Ref) Matches(other Ref) bool {
	return r.ID == other.ID && (r.Version == other.Version || r.Version.IsZero() || other.Version.IsZero())
}

// Version works out the level's version, after [Level.LoadScriptFiles].
//
// Stored times and runs are filed under it, so what goes into the sum must never change.
func (l *Level) Version() Version {
	var sum versionSum
	sum.flags(l.Scripted, l.Physics)
	for i := range l.Blocks {
		sum.block(l, &l.Blocks[i])
	}
	for i := range l.Entities {
		sum.entity(l, &l.Entities[i])
	}
	if l.Scripted {
		sum.script(l)
	}
	return sha256.Sum256(sum.Data)
}

// versionSum collects the bytes of a version. Each part starts with a letter, and
// each list or text with its length, so that no two levels give the same bytes.
type versionSum struct{ fields.Codec }

func (s *versionSum) block(l *Level, b *Block) {
	// Scripts and joints find blocks by id, and a script can ask where any block is.
	named, shaped := l.Scripted || b.Physics, b.Solid() || b.Physics
	if !named && !shaped {
		return
	}
	s.Data = append(s.Data, 'B')
	s.flags(b.Solid(), b.Dynamic, b.Physics)
	s.points(b.Pos)
	if named || l.Physics {
		s.text(b.ID)
	}
	if !shaped {
		return
	}
	s.numbers(b.Grip)
	if l.Physics {
		s.numbers(b.Mass, b.Friction, b.Elasticity, b.Radius)
	}
	s.Count(len(b.Vertices), 1)
	for _, vertex := range b.Vertices {
		s.points(vertex.Pos)
	}
}

func (s *versionSum) entity(l *Level, e *Entity) {
	if scenery := e.Kind == Decoration || e.Kind == Particles; scenery && !l.Scripted {
		return
	}
	s.Data = append(s.Data, 'E', byte(e.Kind))
	s.points(e.Pos)
	s.numbers(e.Radius)
	if l.Scripted {
		s.text(e.ID)
	}
	if e.Kind == Joint {
		s.text(e.Link.Type)
		s.text(e.Link.From)
		s.text(e.Link.To)
	}
}

// script adds the code, and the zones, which nothing but a script notices.
func (s *versionSum) script(l *Level) {
	for _, zone := range l.Zones {
		s.Data = append(s.Data, 'Z')
		s.text(zone.ID)
		s.Count(len(zone.Boxes), 1)
		for _, box := range zone.Boxes {
			s.points(box.Min, box.Max)
		}
	}
	for _, file := range l.Script.Files {
		s.code(file.Code)
	}
	s.code(l.Script.Text)
}

// code leaves out what an editor may change when it only saves a file.
func (s *versionSum) code(text string) {
	s.Data = append(s.Data, 'S')
	s.text(strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")))
}

func (s *versionSum) text(text string) {
	s.Count(len(text), 1)
	s.Data = append(s.Data, text...)
}

func (s *versionSum) flags(flags ...bool) {
	for i := range flags {
		s.Bool(&flags[i])
	}
}

func (s *versionSum) points(points ...geom.Vec) {
	for _, p := range points {
		s.numbers(p.X, p.Y)
	}
}

func (s *versionSum) numbers(numbers ...float64) {
	for _, n := range numbers {
		if n == 0 {
			n = 0 // a file may spell it -0
		}
		s.Float32(&n)
	}
}
