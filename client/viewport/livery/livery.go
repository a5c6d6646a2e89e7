// Package livery gives riders their colours, so that each can be told from the rest.
package livery

import (
	"image/color"
	"slices"

	"berm/assets/art"
	"berm/netcode/protocol/action"
)

// Index is an index of art.Liveries.
type Index int

// Number returns the number on the bike.
func (l Index) Number() int { return int(l) + 1 }

// Palette is all the liveries.
type Palette struct {
	Names   []string
	colours []color.NRGBA
}

// NewPalette returns the liveries of Berm's art.
func NewPalette() *Palette {
	p := &Palette{}
	for _, l := range art.Liveries() {
		const lighter = 0.18 // so that the darkest can be read on a dark plate
		p.Names = append(p.Names, l.Name)
		p.colours = append(p.colours, color.NRGBAModel.Convert(l.Color.Lit(lighter)).(color.NRGBA))
	}
	return p
}

// Numbered returns the livery that a seat's settings name, counting from 1.
func (p *Palette) Numbered(number int) Index { return Index(max(number-1, 0) % len(p.colours)) }

// Colour returns the colour of a livery in the interface.
func (p *Palette) Colour(l Index) color.NRGBA { return p.colours[l] }

// Assign returns the livery of a rider to whom no server has granted one, as on
// X-Moto's. It is none that a seat here wears.
func (p *Palette) Assign(rider action.Rider, own []action.Seat) Index {
	free := make([]Index, 0, action.Liveries)
	// The first few are kept for those who may yet sit down here.
	for l := Index(art.Seats); int(l) < len(p.colours); l++ {
		if !slices.ContainsFunc(own, func(seat action.Seat) bool { return Index(seat.Livery) == l }) {
			free = append(free, l)
		}
	}
	return free[(3*uint(uint32(rider.Client))+uint(rider.Seat))%uint(len(free))]
}
