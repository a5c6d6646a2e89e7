package paint

import (
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"

	"berm/ui/paint/bidi"
	"berm/ui/paint/typeface"
)

// shaped is a line of text, measured. Shaping is slow and makes garbage, so it is done once.
type shaped struct {
	face  *face
	runs  []run   // from left to right
	width float64 // in pixels

	glyphs  []glyph  // nil until it is drawn
	letters []letter // nil until a caret is put in it
}

// run is a part of a line in one typeface and one direction.
type run struct {
	sizedKey
	text     string
	start    int     // of text in the line, in bytes
	x, width float64 // in pixels
}

type glyph struct {
	image    *ebiten.Image
	at       image.Point // from the top left of the line
	coloured bool
}

func (f *face) shape(line string) *shaped {
	if s := f.lines[line]; s != nil {
		return s
	}
	return remember(f.lines, line, f.measure(line))
}

// measure is shape for a line that is not worth remembering.
func (f *face) measure(line string) *shaped {
	line = OneLine(line)
	s := &shaped{face: f}
	for _, stretch := range bidi.Runs(line) {
		runs := f.splitByTypeface(line, stretch)
		if stretch.RightToLeft() {
			slices.Reverse(runs)
		}
		s.runs = append(s.runs, runs...)
	}
	for i := range s.runs {
		r := &s.runs[i]
		f.use(r, func(written string, sized text.Face) { r.width = text.AdvanceAt(written, len(written), sized) })
		r.x = s.width
		s.width += r.width
	}
	return s
}

// OneLine keeps a name or an id, which may be a stranger's, from breaking its line.
func OneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, s)
}

func (f *face) splitByTypeface(line string, stretch bidi.Run) (runs []run) {
	line = line[:stretch.End]
	for offset, r := range line[stretch.Start:] {
		start := stretch.Start + offset
		var last *run
		if len(runs) > 0 {
			last = &runs[len(runs)-1]
		}
		if last != nil && staysWith(last.typeface, r) {
			continue
		}
		key := sizedKey{f.typefaceFor(r), stretch.RightToLeft()}
		if last != nil && last.sizedKey == key {
			continue
		}
		if last != nil {
			last.text = line[last.start:start]
		}
		runs = append(runs, run{sizedKey: key, text: line[start:], start: start})
	}
	return runs
}

// staysWith reports whether r must be shaped together with the character before it.
func staysWith(before *typeface.Typeface, r rune) bool {
	return r > unicode.MaxASCII && (invisible(r) || unicode.IsMark(r) && (before == nil || before.Has(r)))
}

// use calls work with what Ebitengine needs for a run.
func (f *face) use(r *run, work func(written string, sized text.Face)) {
	if r.typeface == nil {
		work(forBitmap(r.text, r.rightToLeft), f.at(r.sizedKey))
		return
	}
	r.typeface.Use(func() { work(r.text, f.at(r.sizedKey)) })
}

// render makes the images of the glyphs, and sets every run on one baseline.
func (s *shaped) render() {
	s.glyphs = []glyph{}
	largest := int(8*s.face.pixels) + 8 // only a damaged font has a larger glyph
	for i := range s.runs {
		r := &s.runs[i]
		s.face.use(r, func(written string, sized text.Face) {
			glyphs := text.AppendLazyGlyphs(nil, written, sized, nil)
			for _, g := range glyphs {
				shift := image.Pt(int(math.Round(r.x-glyphs[0].OriginX)), int(s.face.ascent)-int(g.OriginY))
				if size := g.ImageBounds.Size(); max(size.X, size.Y) > largest {
					continue
				}
				if picture := g.Image(); picture != nil {
					s.glyphs = append(s.glyphs, glyph{picture, g.ImageBounds.Min.Add(shift), g.Colored()})
				}
			}
		})
	}
}

// drawGlyphs stands in for text.Draw, which would shape the line again, and
// leave out what lies beyond dst's Bounds.
func (s *step) drawGlyphs(dst *ebiten.Image) {
	if s.line.glyphs == nil {
		s.line.render()
	}
	var tinted, untinted ebiten.ColorScale
	tint := func(channel uint8) float32 { return float32(channel) * float32(s.colour.A) / (255 * 255) }
	tinted.Scale(tint(s.colour.R), tint(s.colour.G), tint(s.colour.B), tint(255))
	untinted.ScaleAlpha(tint(255))
	var options ebiten.DrawImageOptions
	for _, g := range s.line.glyphs {
		options.ColorScale = tinted
		if g.coloured {
			options.ColorScale = untinted
		}
		at := s.origin.Add(g.at)
		options.GeoM.Reset()
		options.GeoM.Translate(float64(at.X), float64(at.Y))
		dst.DrawImage(g.image, &options)
	}
}
