package paint

import "math"

// Icon is a small symbol.
type Icon uint8

// The icons.
const (
	NoIcon Icon = iota
	IconPlay
	IconPause
	IconLeft
	IconRight
	IconCheck
	IconCross
	IconStar
	IconInfo
	IconFilter
	IconList
	IconCards
	IconChart
	IconBan
	IconLock
	IconFlag
	IconPad
	IconKeyboard
	IconBerry
	IconMedal
	IconSignal
	IconPeople
	IconSliders
	IconReplay
	IconPlus
	IconPhone
	IconSaw
	IconMoving
)

// pen draws in a square whose sides run from 0 to 1.
type pen struct {
	canvas *Canvas
	box    Rect
	colour Colour
}

// Icon draws a symbol of the given size in the middle of r.
func (c *Canvas) Icon(icon Icon, r Rect, size float64, colour Colour) {
	p := pen{c, r.Centred(size, size), colour}
	switch icon {
	case IconPlay:
		p.fill(0.2, 0.08, 0.92, 0.5, 0.2, 0.92)
	case IconPause:
		p.bar(0.18, 0.1, 0.22, 0.8)
		p.bar(0.6, 0.1, 0.22, 0.8)
	case IconLeft:
		p.line(0.68, 0.12, 0.3, 0.5, 0.68, 0.88)
	case IconRight:
		p.line(0.32, 0.12, 0.7, 0.5, 0.32, 0.88)
	case IconCheck:
		p.line(0.1, 0.52, 0.38, 0.8, 0.9, 0.2)
	case IconCross:
		p.line(0.15, 0.15, 0.85, 0.85)
		p.line(0.85, 0.15, 0.15, 0.85)
	case IconPlus:
		p.line(0.5, 0.1, 0.5, 0.9)
		p.line(0.1, 0.5, 0.9, 0.5)
	case IconStar:
		p.star(5, 0.24, 0.54)
	case IconSaw:
		p.star(9, 0.34, 0.5)
	case IconMoving:
		p.bar(0.3, 0.32, 0.4, 0.36)
		p.fill(0.22, 0.22, 0.22, 0.78, -0.08, 0.5)
		p.fill(0.78, 0.22, 1.08, 0.5, 0.78, 0.78)
	case IconInfo:
		p.arc(0.5, 0.47, 0, 1)
		p.disc(0.5, 0.3, 0.075)
		p.bar(0.44, 0.43, 0.12, 0.33)
	case IconFilter:
		p.fill(0.04, 0.1, 0.96, 0.1, 0.6, 0.54, 0.4, 0.54)
		p.fill(0.4, 0.5, 0.6, 0.5, 0.6, 0.94, 0.4, 0.8)
	case IconList:
		for row := range 3 {
			p.bar(0.02, 0.12+0.3*float64(row), 0.16, 0.16)
			p.bar(0.3, 0.12+0.3*float64(row), 0.68, 0.16)
		}
	case IconCards:
		for tile := range 4 {
			p.bar(0.06+0.5*float64(tile%2), 0.06+0.5*float64(tile/2), 0.38, 0.38)
		}
	case IconChart:
		p.bar(0.06, 0.55, 0.22, 0.4)
		p.bar(0.39, 0.08, 0.22, 0.87)
		p.bar(0.72, 0.32, 0.22, 0.63)
	case IconBan:
		p.arc(0.5, 0.44, 0, 1)
		p.line(0.22, 0.22, 0.78, 0.78)
	case IconLock:
		p.bar(0.15, 0.42, 0.7, 0.53)
		p.arc(0.36, 0.22, -0.3, 0.3)
	case IconFlag:
		p.flag()
	case IconPad:
		p.canvas.Border(p.part(0, 0.2, 1, 0.62), size*0.3, size*0.09, colour)
		p.bar(0.17, 0.465, 0.28, 0.09)
		p.bar(0.265, 0.37, 0.09, 0.28)
		p.disc(0.64, 0.57, 0.065)
		p.disc(0.76, 0.45, 0.065)
	case IconKeyboard:
		p.canvas.Border(p.part(0, 0.18, 1, 0.66), size*0.08, size*0.08, colour)
		for key := range 4 {
			p.bar(0.18+0.175*float64(key), 0.35, 0.11, 0.11)
		}
		p.bar(0.26, 0.58, 0.48, 0.09)
	case IconPhone:
		p.canvas.Border(p.part(0.2, 0, 0.6, 1), size*0.14, size*0.09, colour)
		p.bar(0.4, 0.74, 0.2, 0.08)
	case IconBerry:
		p.fill(0.3, 0.22, 0.7, 0.22, 0.86, 0.33, 0.89, 0.5, 0.76, 0.78, 0.58, 0.97, 0.42, 0.97, 0.24, 0.78, 0.11, 0.5, 0.14, 0.33)
		p.colour = Colour{R: 110, G: 200, B: 80, A: colour.A}
		p.fill(0.5, 0.02, 0.58, 0.16, 0.82, 0.18, 0.66, 0.3, 0.5, 0.42, 0.34, 0.3, 0.18, 0.18, 0.42, 0.16)
	case IconMedal:
		p.disc(0.5, 0.64, 0.34)
		p.colour = Faded(colour, 0.65)
		p.fill(0.14, 0, 0.4, 0, 0.56, 0.3, 0.32, 0.35)
		p.fill(0.6, 0, 0.86, 0, 0.68, 0.35, 0.44, 0.3)
	case IconSignal:
		p.disc(0.5, 0.8, 0.11)
		p.arc(0.82, 0.35, -0.13, 0.13)
		p.arc(0.82, 0.62, -0.13, 0.13)
	case IconPeople:
		p.disc(0.34, 0.3, 0.18)
		p.fill(0.16, 0.56, 0.52, 0.56, 0.66, 0.7, 0.66, 0.88, 0.02, 0.88, 0.02, 0.7)
		p.disc(0.75, 0.34, 0.14)
		p.fill(0.68, 0.56, 0.88, 0.56, 1, 0.7, 1, 0.88, 0.76, 0.88, 0.76, 0.68)
	case IconSliders:
		for row, knob := range [...]float64{0.3, 0.7, 0.42} {
			y := 0.18 + 0.32*float64(row)
			p.bar(0.02, y-0.045, 0.96, 0.09)
			p.disc(knob, y, 0.135)
		}
	case IconReplay:
		p.arc(0.5, 0.42, -0.08, 0.8)
		p.fill(0.1, 0.24, 0.28, 0, 0.4, 0.26)
		p.fill(0.4, 0.32, 0.7, 0.5, 0.4, 0.68)
	default:
		p.toolIcon(icon)
	}
}

func (p pen) part(x, y, w, h float64) Rect {
	at := p.box.At(x, y)
	return Rect{at.X, at.Y, w * p.box.W, h * p.box.H}
}

// points pairs up coordinates.
func (p pen) points(xy []float64) []Point {
	p.canvas.outline = p.canvas.outline[:0]
	for i := 0; i < len(xy); i += 2 {
		p.canvas.outline = append(p.canvas.outline, p.box.At(xy[i], xy[i+1]))
	}
	return p.canvas.outline
}

func (p pen) fill(xy ...float64)     { p.canvas.Polygon(p.colour, p.points(xy)...) }
func (p pen) line(xy ...float64)     { p.canvas.Line(p.box.W*0.15, p.colour, p.points(xy)...) }
func (p pen) bar(x, y, w, h float64) { p.canvas.Rounded(p.part(x, y, w, h), p.box.W*0.04, p.colour) }
func (p pen) disc(x, y, r float64)   { p.canvas.Disc(p.box.At(x, y), r*p.box.W, p.colour) }

// arc draws part of a ring whose centre is on the square's vertical axis.
func (p pen) arc(y, r, from, to float64) {
	p.canvas.Arc(p.box.At(0.5, y), r*p.box.W, p.box.W*0.12, from, to, p.colour)
}

// star draws one with up to nine points, about a centre on the square's vertical axis.
func (p pen) star(points int, inner, y float64) {
	var xy [36]float64
	for i := range 2 * points {
		radius := [...]float64{0.54, inner}[i%2]
		sin, cos := math.Sincos(float64(i) * math.Pi / float64(points))
		xy[2*i], xy[2*i+1] = 0.5+radius*sin, y-radius*cos
	}
	p.fill(xy[:4*points]...)
}

func (p pen) flag() {
	p.bar(0.06, 0.02, 0.09, 0.98)
	p.canvas.Fill(p.part(0.15, 0.05, 0.8, 0.6), Faded(p.colour, 0.25))
	for square := 0; square < 12; square += 2 {
		p.canvas.Fill(p.part(0.15+0.2*float64(square/3), 0.05+0.2*float64(square%3), 0.2, 0.2), p.colour)
	}
}
