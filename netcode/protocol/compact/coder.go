package compact

import (
	"bytes"
	"encoding/binary"
	"math"
	"unicode/utf8"

	"berm/game/level"
	"berm/netcode/protocol/action"
)

// coder runs over an action's fields and either encodes or decodes them, so
// that each layout and each range is written once. Encoding changes no field.
type coder struct {
	buf      []byte // what has been written, or what is left to read
	decoding bool
	failed   bool
}

func (c *coder) require(ok bool) { c.failed = c.failed || !ok }

// take returns the next n bytes, or nothing if there are fewer.
func (c *coder) take(n int) []byte {
	if c.require(n <= len(c.buf)); c.failed {
		return nil
	}
	taken := c.buf[:n]
	c.buf = c.buf[n:]
	return taken
}

// integer codes a whole number from least to most as a zigzag varint.
func integer[T ~int | ~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64](c *coder, v *T, least, most T) {
	if !c.decoding {
		c.require(least <= *v && *v <= most)
		c.buf = binary.AppendVarint(c.buf, int64(*v))
		return
	}
	wide, n := binary.Varint(c.buf)
	if c.require(n > 0 && int64(least) <= wide && wide <= int64(most)); !c.failed {
		*v, c.buf = T(wide), c.buf[n:]
	}
}

// list codes a count of at most most, and then each item.
func list[T any](c *coder, items *[]T, most int, item func(*T)) {
	n := len(*items)
	integer(c, &n, 0, most)
	if c.decoding {
		if c.require(n <= len(c.buf)); c.failed || n == 0 { // an item is at least a byte
			return
		}
		*items = make([]T, n)
	}
	for i := range *items {
		item(&(*items)[i])
	}
}

func (c *coder) int32(v *int32)   { integer(c, v, math.MinInt32, math.MaxInt32) }
func (c *coder) id(v *action.ID)  { integer(c, v, action.Server, math.MaxInt32) }
func (c *coder) level(id *string) { c.text(id, action.MaxLevelID) }
func (c *coder) name(v *string)   { c.text(v, maxName) }

func (c *coder) rider(r *action.Rider) {
	c.id(&r.Client)
	integer(c, &r.Seat, 0, action.MaxSeats-1)
}

func (c *coder) flag(v *bool) {
	var b [1]byte
	if *v {
		b[0] = 1
	}
	if c.fixed(b[:]); c.decoding {
		c.require(b[0] <= 1)
		*v = b[0] == 1
	}
}

func (c *coder) float32(v *float32) {
	bits := math.Float32bits(*v)
	if c.uint32(&bits); c.decoding {
		*v = math.Float32frombits(bits)
	}
}

// fixed codes bytes whose number both sides know.
func (c *coder) fixed(b []byte) {
	if c.decoding {
		copy(b, c.take(len(b)))
	} else {
		c.buf = append(c.buf, b...)
	}
}

// bytes codes a length of at most most, and then that many bytes.
func (c *coder) bytes(b *[]byte, most int) {
	n := len(*b)
	if integer(c, &n, 0, most); c.decoding {
		*b = bytes.Clone(c.take(n))
	} else {
		c.buf = append(c.buf, *b...)
	}
}

// text is like bytes, for UTF-8.
func (c *coder) text(s *string, most int) {
	n := len(*s)
	if integer(c, &n, 0, most); c.decoding {
		*s = string(c.take(n))
	} else {
		c.buf = append(c.buf, *s...)
	}
	c.require(utf8.ValidString(*s))
}

// uint32 codes a checksum or a random name, which a varint would only lengthen.
func (c *coder) uint32(v *uint32) {
	var b [4]byte
	binary.LittleEndian.PutUint32(b[:], *v)
	if c.fixed(b[:]); c.decoding {
		*v = binary.LittleEndian.Uint32(b[:])
	}
}

// ref codes a level's id, and its version if that is known.
func (c *coder) ref(ref *level.Ref) {
	c.level(&ref.ID)
	known := !ref.Version.IsZero()
	c.flag(&known)
	if known {
		c.fixed(ref.Version[:])
	}
}
