// Package fields reads and writes binary records, in files and on the wire. One function that names
// a record's fields to a [Codec] does both, so the two cannot disagree.
package fields

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"berm/game/geom"
	"berm/game/plain"
)

// Reasons that reading fails.
var (
	ErrShort  = errors.New("the data is cut short")
	ErrRange  = errors.New("a count or index is out of range")
	ErrNumber = errors.New("a number is not finite")
)

// Codec appends the fields that it is given to Data or, if Reading, fills them
// from the front of Data. After the first error every field reads as zero.
type Codec struct {
	Data    []byte
	Reading bool
	Err     error
}

// Reader returns a codec that reads data.
func Reader(data []byte) Codec { return Codec{Data: data, Reading: true} }

// Fail records err, unless there is an earlier error, and drops what is left to read.
func (c *Codec) Fail(err error) {
	if c.Err == nil {
		c.Err, c.Data = err, nil
	}
}

// Take reads n bytes without copying them. It returns nil if there are not as many.
func (c *Codec) Take(n int) []byte {
	if n < 0 || n > len(c.Data) {
		c.Fail(ErrShort)
		return nil
	}
	taken := c.Data[:n]
	c.Data = c.Data[n:]
	return taken
}

// Require fails with [ErrRange] unless ok.
func (c *Codec) Require(ok bool) {
	if !ok {
		c.Fail(ErrRange)
	}
}

// Fixed codes bytes whose number both sides know.
func (c *Codec) Fixed(b []byte) {
	if c.Reading {
		copy(b, c.Take(len(b)))
	} else {
		c.Data = append(c.Data, b...)
	}
}

// word codes the low size bytes of v, and returns what was read or written.
func (c *Codec) word(v uint64, size int) uint64 {
	var bytes [8]byte
	if c.Reading {
		copy(bytes[:], c.Take(size))
		return binary.LittleEndian.Uint64(bytes[:])
	}
	binary.LittleEndian.PutUint64(bytes[:], v)
	c.Data = append(c.Data, bytes[:size]...)
	return v
}

// set stores what was read. A writer leaves fields alone, as they may be shared.
func set[T any](c *Codec, field *T, value T) {
	if c.Reading {
		*field = value
	}
}

// Byte codes one byte.
func (c *Codec) Byte(v *uint8) {
	if !c.Reading {
		c.Data = append(c.Data, *v)
	} else if b := c.Take(1); b != nil {
		*v = b[0]
	} else {
		*v = 0
	}
}

// Bool codes one byte, which is true unless it is 0.
func (c *Codec) Bool(v *bool) {
	var bit uint8
	if *v {
		bit = 1
	}
	c.Byte(&bit)
	set(c, v, bit != 0)
}

// Uint32 codes four bytes.
func (c *Codec) Uint32(v *uint32) {
	if !c.Reading {
		c.Data = binary.LittleEndian.AppendUint32(c.Data, *v)
	} else if b := c.Take(4); b != nil {
		*v = binary.LittleEndian.Uint32(b)
	} else {
		*v = 0
	}
}

// Int codes a signed 32-bit integer.
func (c *Codec) Int(v *int) { set(c, v, int(int32(c.word(uint64(*v), 4)))) }

// Count codes the length n of a list as an Int and returns it. When reading it
// returns the stored length, or fails unless as many items of itemSize bytes can follow.
func (c *Codec) Count(n, itemSize int) int {
	c.Int(&n)
	if c.Reading && (n < 0 || n > len(c.Data)/itemSize) {
		c.Fail(ErrShort)
		return 0
	}
	return n
}

// List codes the length of a list as Count does. When reading, it gives the list
// that length, for the caller to fill.
func List[T any](c *Codec, list *[]T, itemSize int) int {
	n := c.Count(len(*list), itemSize)
	if c.Reading {
		*list = slices.Grow((*list)[:0], n)[:n]
	}
	return n
}

// Float32 codes a single-precision number, and reads it through [geom.Single].
func (c *Codec) Float32(v *float64) {
	bits := c.word(uint64(math.Float32bits(float32(*v))), 4)
	set(c, v, geom.Single(float64(math.Float32frombits(uint32(bits)))))
}

// Float64 codes a finite double-precision number.
func (c *Codec) Float64(v *float64) {
	value := math.Float64frombits(c.word(math.Float64bits(*v), 8))
	if c.Reading && (math.IsNaN(value) || math.IsInf(value, 0)) {
		c.Fail(ErrNumber)
		value = 0
	}
	set(c, v, value)
}

// Vec32 codes two Float32.
func (c *Codec) Vec32(v *geom.Vec) {
	c.Float32(&v.X)
	c.Float32(&v.Y)
}

// Vec64 codes two Float64.
func (c *Codec) Vec64(v *geom.Vec) {
	c.Float64(&v.X)
	c.Float64(&v.Y)
}

// String8 codes text after a length of one byte. Longer text is cut to fit.
func (c *Codec) String8(v *string) { c.text(v, 1, math.MaxUint8) }

// String32 codes text after a length of four bytes. It cuts what it writes to
// the 511 bytes that X-Moto accepts.
func (c *Codec) String32(v *string) { c.text(v, 4, 511) }

func (c *Codec) text(v *string, lengthSize, most int) {
	text := plain.Cut(*v, most)
	length := c.word(uint64(len(text)), lengthSize)
	c.chars(&text, int(length))
	set(c, v, text)
}

// chars codes the bytes of a text whose length has been coded.
func (c *Codec) chars(v *string, length int) {
	if c.Reading {
		*v = string(c.Take(length))
	} else {
		c.Data = append(c.Data, *v...)
	}
}
