package paint

// The icons of the level editor.
const (
	IconArrow Icon = 128 + iota
	IconPencil
	IconPoints
	IconRamp
	IconTree
	IconZone
	IconDrop
	IconUndo
	IconRedo
	IconGrid
	IconFit
	IconMenu
	IconWarning
	IconMirror
	IconCopy
	IconBin
	IconMinus
	IconResize
)

func (p pen) toolIcon(icon Icon) {
	thin := func(xy ...float64) { p.canvas.Line(p.box.W*0.09, p.colour, p.points(xy)...) }
	switch icon {
	case IconArrow:
		p.fill(0.2, 0.02, 0.85, 0.6, 0.5, 0.62, 0.2, 0.88)
		p.line(0.5, 0.55, 0.68, 0.97)
	case IconPencil:
		p.fill(0.76, 0.02, 0.98, 0.24, 0.4, 0.82, 0.18, 0.6)
		p.fill(0.13, 0.66, 0.34, 0.87, 0.02, 0.98)
	case IconPoints:
		thin(0.12, 0.8, 0.22, 0.48, 0.34, 0.3, 0.48, 0.24, 0.62, 0.32, 0.74, 0.52, 0.88, 0.66)
		p.disc(0.12, 0.8, 0.13)
		p.disc(0.48, 0.24, 0.13)
		p.disc(0.88, 0.66, 0.13)
	case IconRamp:
		p.fill(0, 0.88, 0.4, 0.76, 0.4, 0.88)
		p.fill(0.38, 0.765, 0.72, 0.52, 0.98, 0.14, 0.98, 0.88, 0.38, 0.88)
	case IconTree:
		p.fill(0.5, 0, 0.8, 0.42, 0.2, 0.42)
		p.fill(0.5, 0.22, 0.92, 0.78, 0.08, 0.78)
		p.bar(0.42, 0.7, 0.16, 0.3)
	case IconZone:
		p.canvas.Fill(p.part(0.08, 0.16, 0.84, 0.68), Faded(p.colour, 0.3))
		p.canvas.Border(p.part(0.04, 0.12, 0.92, 0.76), p.box.W*0.08, p.box.W*0.09, p.colour)
	case IconDrop:
		p.line(0.5, 0.02, 0.5, 0.5)
		p.fill(0.2, 0.42, 0.8, 0.42, 0.5, 0.76)
		p.bar(0.05, 0.85, 0.9, 0.12)
	case IconUndo:
		p.arc(0.56, 0.34, -0.14, 0.45)
		p.fill(0.04, 0.52, 0.1, 0.1, 0.44, 0.48)
	case IconRedo:
		p.arc(0.56, 0.34, -0.45, 0.14)
		p.fill(0.96, 0.52, 0.56, 0.48, 0.9, 0.1)
	case IconGrid:
		for _, at := range [...]float64{0.3, 0.7} {
			thin(at, 0.02, at, 0.98)
			thin(0.02, at, 0.98, at)
		}
	case IconFit:
		thin(0.06, 0.38, 0.06, 0.1, 0.36, 0.1)
		thin(0.64, 0.1, 0.94, 0.1, 0.94, 0.38)
		thin(0.94, 0.62, 0.94, 0.9, 0.64, 0.9)
		thin(0.36, 0.9, 0.06, 0.9, 0.06, 0.62)
	case IconMenu:
		for row := range 3 {
			p.bar(0.05, 0.14+0.3*float64(row), 0.9, 0.13)
		}
	case IconWarning:
		p.fill(0.5, 0.02, 1, 0.92, 0, 0.92)
		p.colour = Colour{R: 16, G: 20, B: 28, A: p.colour.A}
		p.bar(0.44, 0.34, 0.12, 0.3)
		p.disc(0.5, 0.77, 0.07)
	case IconMirror:
		p.fill(0.42, 0.1, 0.42, 0.9, 0, 0.9)
		p.colour = Faded(p.colour, 0.55)
		p.fill(0.58, 0.1, 1, 0.9, 0.58, 0.9)
	case IconCopy:
		thin(0.08, 0.7, 0.08, 0.08, 0.7, 0.08)
		p.bar(0.28, 0.28, 0.68, 0.68)
	case IconBin:
		p.bar(0.08, 0.12, 0.84, 0.12)
		p.bar(0.36, 0.02, 0.28, 0.12)
		p.fill(0.18, 0.32, 0.82, 0.32, 0.74, 0.98, 0.26, 0.98)
	case IconMinus:
		p.line(0.1, 0.5, 0.9, 0.5)
	case IconResize:
		p.line(0.25, 0.25, 0.75, 0.75)
		p.fill(0.04, 0.04, 0.52, 0.04, 0.04, 0.52)
		p.fill(0.96, 0.48, 0.96, 0.96, 0.48, 0.96)
	}
}
