// Package art is Berm's own look, as vector pictures: the bike and its rider,
// ground, edges, props and the worlds behind them. Things are chosen by the
// names that X-Moto's levels use, so that any level has a look here.
//
// The style is flat colour with light from the upper left. What a rider must
// notice (bikes, pickups, dangers) has a dark outline; scenery has none, and
// fades into the haze with distance.
package art

import (
	"strings"

	"berm/assets/art/sketch"
)

// Colours that many pictures share.
const (
	ink    = 0x15121f
	chalk  = 0xf7f5ef
	steel  = 0xc3cad6
	iron   = 0x4a5060
	rubber = 0x26252e
	gold   = 0xf5b82e
	timber = 0x9a6238
	danger = 0xe8332c
)

const inkWidth = 0.013

func hex(rgb uint32) sketch.Color { return sketch.Hex(rgb) }

// inked fills a shape and outlines it.
func inked(c *sketch.Canvas, s sketch.Shape, brush sketch.Brush) {
	c.Fill(s.Grow(inkWidth), hex(ink))
	c.Fill(s, brush)
}

// lit returns a colour that is lighter at the top of a shape than at its bottom.
func lit(s sketch.Shape, colour sketch.Color) sketch.Brush {
	r := s.Bounds()
	return sketch.Fall(r.Max.Y, colour.Lit(0.16), r.Min.Y, colour.Lit(-0.2))
}

// solid draws a lit and outlined shape.
func solid(c *sketch.Canvas, s sketch.Shape, colour sketch.Color) { inked(c, s, lit(s, colour)) }

// rounded fills a shape with a crescent of shade at its lower right.
func rounded(c *sketch.Canvas, s sketch.Shape, colour sketch.Color, depth float64) {
	c.Fill(s, colour.Lit(-0.22))
	c.Within(s, func() { c.Fill(s.Move(-depth*0.7, depth), lit(s, colour.Lit(0.06))) })
}

// rule gives a value to every name that holds one of its words.
type rule[T any] struct {
	words string // in lower case, with spaces between
	value T
}

// match returns the value of the first rule that fits a name.
func match[T any](name string, rules []rule[T]) (T, bool) {
	r, ok := find(name, rules)
	return r.value, ok
}

func find[T any](name string, rules []rule[T]) (rule[T], bool) {
	name = strings.ToLower(name)
	for _, r := range rules {
		for word := range strings.FieldsSeq(r.words) {
			if strings.Contains(name, word) {
				return r, true
			}
		}
	}
	return rule[T]{}, false
}
