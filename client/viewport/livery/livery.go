// Package livery gives riders their colours, so that each can be told from the rest.
package livery

import (
	"image/color"
	"slices"

	"berm/assets/art"
	"berm/netcode/protocol/action"
)

// Livery is an index of art.Liveries.
type Livery int

// Number returns the number on the bike.
func (l Livery) Number() int { return int(l) + 1 }

// Rack is all the liveries.
type Rack struct {
	Names   []string
	colours []color.NRGBA
}

// NewRack returns the liveries of Berm's art.
func NewRack() *Rack {
	r := &Rack{}
	for _, l := range art.Liveries() {
		const lighter = 0.18 // so that the darkest can be read on a dark plate
		r.Names = append(r.Names, l.Name)
		r.colours = append(r.colours, color.NRGBAModel.Convert(l.Color.Lit(lighter)).(color.NRGBA))
	}
	return r
}

// Numbered returns the livery that a seat's settings name, counting from 1.
func (r *Rack) Numbered(number int) Livery { return Livery(max(number-1, 0) % len(r.colours)) }

// Colour returns the colour of a livery in the interface.
func (r *Rack) Colour(l Livery) color.NRGBA { return r.colours[l] }

// Assign returns the livery of a rider to whom no server has granted one, as on
// X-Moto's. It is none that a seat here wears.
func (r *Rack) Assign(rider action.Rider, own []action.Seat) Livery {
	free := make([]Livery, 0, action.Liveries)
	// The first few are kept for those who may yet sit down here.
	for l := Livery(art.Seats); int(l) < len(r.colours); l++ {
		if !slices.ContainsFunc(own, func(seat action.Seat) bool { return Livery(seat.Livery) == l }) {
			free = append(free, l)
		}
	}
	return free[(3*uint(uint32(rider.Client))+uint(rider.Seat))%uint(len(free))]
}
