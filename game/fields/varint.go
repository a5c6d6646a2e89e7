package fields

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"
)

// The fields of this file take as few bytes as their values allow. A value that is out of
// range fails with [ErrRange], when writing too.

// Varint codes a whole number from least to most as a zigzag varint.
func Varint[T ~int | ~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64](c *Codec, v *T, least, most T) {
	if !c.Reading {
		c.Require(least <= *v && *v <= most)
		c.Data = binary.AppendVarint(c.Data, int64(*v))
		return
	}
	wide, n := binary.Varint(c.Data)
	if n <= 0 || wide < int64(least) || wide > int64(most) {
		c.Fail(ErrRange)
		*v = 0
		return
	}
	*v, c.Data = T(wide), c.Data[n:]
}

// VarList codes a count of at most most, and then each item, which must take at least a byte.
func VarList[T any](c *Codec, items *[]T, most int, item func(*T)) {
	n := c.varLength(len(*items), most)
	if c.Reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range n {
		item(&(*items)[i])
	}
}

// VarBytes codes a length of at most most, and then that many bytes.
func (c *Codec) VarBytes(b *[]byte, most int) {
	n := c.varLength(len(*b), most)
	if c.Reading {
		*b = bytes.Clone(c.Take(n))
	} else {
		c.Fixed(*b)
	}
}

// VarString is like [Codec.VarBytes] for text, which must be UTF-8.
func (c *Codec) VarString(s *string, most int) {
	c.chars(s, c.varLength(len(*s), most))
	c.Require(utf8.ValidString(*s))
}

// varLength is like [Codec.Count] with a varint, for items of a byte or more.
func (c *Codec) varLength(n, most int) int {
	Varint(c, &n, 0, most)
	if c.Reading && n > len(c.Data) {
		c.Fail(ErrShort)
		return 0
	}
	return n
}
