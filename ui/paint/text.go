package paint

import "math"

// slack is by how much a text may exceed its box, which rounding accounts for.
const slack = 0.5

// Align is where a line sits in its box, as a fraction of the spare width.
type Align float64

// The alignments.
const (
	Start  Align = 0
	Centre Align = 0.5
	End    Align = 1
)

// Style is how text looks.
type Style struct {
	Font   Font
	Size   float64
	Colour Colour
	Align  Align
	Shadow bool // for text that lies straight on the scenery
}

// In returns the style in another colour.
func (s Style) In(colour Colour) Style { s.Colour = colour; return s }

// At returns the style with another alignment.
func (s Style) At(align Align) Style { s.Align = align; return s }

// Sized returns the style at another size.
func (s Style) Sized(size float64) Style { s.Size = size; return s }

// LineHeight returns the distance between wrapped lines.
func (s Style) LineHeight() float64 { return s.Size * 1.35 }

func (c *Canvas) face(style Style) *face { return c.fonts.face(style.Font, style.Size*c.scale) }

// Width returns the length of one line of text.
func (c *Canvas) Width(line string, style Style) float64 {
	return c.face(style).shape(line).width / c.scale
}

// Text writes one line, centred on the height of r. One that is too wide is
// made a little smaller if that is enough, and else cut short. It returns the
// width that it used.
func (c *Canvas) Text(r Rect, line string, style Style) float64 {
	if line == "" {
		return 0
	}
	written := step{clip: c.Pixels(c.clip), line: c.fit(line, r.W, style), colour: style.Colour}
	width, face := written.line.width/c.scale, written.line.face
	left, height := r.X+(r.W-width)*float64(style.Align), 2*(face.ascent-face.middle)/c.scale // of capitals
	written.origin = c.pixel(Point{left, r.Middle().Y - face.middle/c.scale})
	c.checkHeight(line, height, r)
	c.checkSight(line, Rect{left, r.Middle().Y - height/2, width, height})
	if style.Shadow {
		shadow := written
		shadow.colour = Faded(Colour{A: style.Colour.A}, 0.6)
		shadow.origin.Y += max(1, int(style.Size*c.scale/16))
		c.addText(shadow)
	}
	c.addText(written)
	return width
}

func (c *Canvas) fit(line string, width float64, style Style) *shaped {
	const smallest, sizeStep = 0.8, 0.5
	face, room := c.face(style), (width+slack)*c.scale
	whole := face.shape(line)
	if whole.width <= room {
		return whole
	}
	// Widths are rounded, so the size that should fit may not.
	for pixels := math.Floor(face.pixels*room/whole.width/sizeStep) * sizeStep; pixels >= smallest*face.pixels; pixels -= sizeStep {
		if shrunk := c.fonts.face(style.Font, pixels).shape(line); shrunk.width <= room {
			return shrunk
		}
	}
	c.overflow(line, CutShort)
	return face.shape(c.shorten(line, width, style))
}

// Digits is Text for ASCII that changes in every frame, such as a clock. It
// makes no garbage, since each character is written by itself.
func (c *Canvas) Digits(r Rect, digits []byte, style Style) {
	width := 0.0
	for i := range digits {
		width += c.Width(string(digits[i:i+1]), style)
	}
	r.X += (r.W - width) * float64(style.Align)
	for i := range digits {
		r.X += c.Text(r, string(digits[i:i+1]), style.At(Start))
	}
}

// Paragraph writes wrapped text from the top of r, and returns its height.
func (c *Canvas) Paragraph(r Rect, paragraph string, style Style) float64 {
	lines := c.Wrap(paragraph, r.W, style)
	height := float64(len(lines)) * style.LineHeight()
	c.checkHeight(paragraph, height-(style.LineHeight()-style.Size)/2, r) // the space under the last line may stick out
	for _, line := range lines {
		c.Text(r.CutTop(style.LineHeight(), 0), line, style)
	}
	return height
}

// Height returns the height of wrapped text.
func (c *Canvas) Height(paragraph string, width float64, style Style) float64 {
	return float64(len(c.Wrap(paragraph, width, style))) * style.LineHeight()
}
