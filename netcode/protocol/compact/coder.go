package compact

import (
	"math"

	"berm/game/fields"
	"berm/game/level"
	"berm/netcode/protocol/action"
)

// coder runs over an action's fields and either encodes or decodes them, so
// that each layout and each range is written once. Encoding changes no field.
type coder struct{ fields.Codec }

// integer codes a whole number from least to most.
func integer[T ~int | ~uint8 | ~int16 | ~uint16 | ~int32 | ~int64](c *coder, v *T, least, most T) {
	fields.Varint(&c.Codec, v, least, most)
}

// list codes a count of at most most, and then each item.
func list[T any](c *coder, items *[]T, most int, item func(*T)) {
	fields.VarList(&c.Codec, items, most, item)
}

func (c *coder) int32(v *int32)   { integer(c, v, math.MinInt32, math.MaxInt32) }
func (c *coder) id(v *action.ID)  { integer(c, v, action.Server, math.MaxInt32) }
func (c *coder) level(id *string) { c.VarString(id, action.MaxLevelID) }
func (c *coder) name(v *string)   { c.VarString(v, maxName) }

func (c *coder) rider(r *action.Rider) {
	c.id(&r.Client)
	integer(c, &r.Seat, 0, action.MaxSeats-1)
}

// flag codes one byte, which must be 0 or 1.
func (c *coder) flag(v *bool) {
	c.Require(!c.Reading || len(c.Data) == 0 || c.Data[0] <= 1)
	c.Bool(v)
}

// float32 codes a number's exact bits.
func (c *coder) float32(v *float32) {
	bits := math.Float32bits(*v)
	c.Uint32(&bits)
	if c.Reading {
		*v = math.Float32frombits(bits)
	}
}

// ref codes a level's id, and its version if that is known.
func (c *coder) ref(ref *level.Ref) {
	c.level(&ref.ID)
	known := !ref.Version.IsZero()
	c.flag(&known)
	if known {
		c.Fixed(ref.Version[:])
	}
}
