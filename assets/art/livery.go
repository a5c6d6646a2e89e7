package art

import (
	"math"
	"strconv"

	"berm/assets/art/sketch"
)

// Pattern is the design on a jersey, a helmet and a bike's panels.
type Pattern uint8

// The patterns.
const (
	Sash Pattern = iota
	Hoops
	Checks
	Dots
)

// Livery is how one rider is told from the others: by hue, by lightness, by
// pattern and by number, so that no one of them has to do.
type Livery struct {
	Name        string
	Color, Trim sketch.Color
	Pattern     Pattern
	Number      int
}

// Seats is how many of the liveries, from the first, belong to local seats.
const Seats = 4

// Liveries returns those of the seats, followed by more for remote riders.
func Liveries() []Livery {
	return []Livery{
		{"Red", hex(0xf0441c), hex(chalk), Sash, 1},
		{"Blue", hex(0x1668e8), hex(chalk), Hoops, 2},
		{"Yellow", hex(0xffd91f), hex(rubber), Checks, 3},
		{"Pink", hex(0xffb0e4), hex(0x5b1f8f), Dots, 4},
		{"Green", hex(0x35c24a), hex(rubber), Sash, 5},
		{"Violet", hex(0x8b4df0), hex(0xffd91f), Hoops, 6},
		{"Cyan", hex(0x2fd8e6), hex(0x123a6b), Checks, 7},
		{"Orange", hex(0xff9a1f), hex(0x1c2a66), Dots, 8},
		{"White", hex(0xf1f1f1), hex(0xd4202a), Sash, 9},
		{"Lime", hex(0xb6ee2e), hex(0x1d5a35), Hoops, 10},
		{"Crimson", hex(0xc2184f), hex(chalk), Checks, 11},
		{"Teal", hex(0x10937f), hex(chalk), Dots, 12},
	}
}

// decorate draws the pattern around (x, y), with repeats of the given size.
func (l Livery) decorate(c *sketch.Canvas, x, y, size float64) {
	place := func(s sketch.Shape) { c.Fill(s.Scale(size, size).Move(x, y), l.Trim) }
	if l.Pattern == Sash {
		place(sketch.Box(-3, -0.45, 3, 0.45).Turn(0.6))
		place(sketch.Box(-3, -0.95, 3, -0.72).Turn(0.6))
		return
	}
	for row := -2.0; row <= 2; row++ {
		if l.Pattern == Hoops {
			place(sketch.Box(-3, -0.3, 3, 0.3).Move(0, row*1.3).Turn(0.12))
			continue
		}
		for column := -2 + math.Mod(row, 2); column <= 2; column += 2 {
			if l.Pattern == Checks {
				place(sketch.Box(-0.5, -0.5, 0.5, 0.5).Move(column, row).Turn(0.2))
			} else {
				place(sketch.Circle(column*0.8, row*0.9, 0.42))
			}
		}
	}
}

// number draws a number of the given height, in racing italics, centred on the origin.
func number(c *sketch.Canvas, n int, height float64, colour sketch.Color) {
	digits := [10]sketch.Shape{ // paths in a box from (−1, −2) to (1, 2)
		sketch.Poly(0, 2, 1, 2, 1, -2, -1, -2, -1, 2, 0, 2),
		sketch.Poly(-0.8, 1.3, 0.2, 2, 0.2, 2, 0.2, -2),
		sketch.Poly(-1, 1.3, -1, 2, 1, 2, 1, 0.4, -1, -1.2, -1, -2, -1, -2, 1, -2),
		sketch.Poly(-1, 2, 1, 2, 1, 0.1, -0.3, 0.1, -0.3, 0, 1, 0, 1, -2, -1, -2),
		sketch.Poly(0.6, -2, 0.6, 2, 0.6, 2, -1.1, -0.9, -1.1, -0.9, 1.2, -0.9),
		sketch.Poly(1, 2, -1, 2, -1, 2, -1, 0.2, -1, 0.2, 1, 0.2, 1, -2, -1, -2),
		sketch.Poly(0.8, 2, -1, 2, -1, -2, 1, -2, 1, 0.2, -1, 0.2),
		sketch.Poly(-1, 2, 1, 2, 1, 2, -0.3, -2),
		sketch.Poly(0, 0, -1, 0.2, -1, 2, 1, 2, 1, 0.2, -1, -0.2, -1, -2, 1, -2, 1, -0.2, 0, 0),
		sketch.Poly(-0.8, -2, 1, -2, 1, 2, -1, 2, -1, -0.2, 1, -0.2),
	}
	text, unit := strconv.Itoa(n), height/5
	for i, digit := range text {
		corners := digits[digit-'0']
		path := append(append(sketch.Shape{corners[0]}, corners...), corners[len(corners)-1]).Round(0.7)
		for k := 1; k < len(path); k++ {
			stroke := path[k-1:k+1].Stroke(1).Move(3.1*(float64(i)-float64(len(text)-1)/2), 0)
			c.Fill(italic(stroke).Scale(unit, unit), colour)
		}
	}
}
