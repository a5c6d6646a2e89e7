package paint

import (
	"image"
	"math"
	"strings"
	"unicode"

	"github.com/hajimehoshi/bitmapfont/v4"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/language"

	"berm/ui/paint/typeface"
)

// bitmapFont returns the built-in last resort, which has most scripts at one
// small size. It unpacks its glyphs on first use.
func bitmapFont(han typeface.Han) font.Face {
	switch han {
	case typeface.Simplified:
		return bitmapfont.FaceSC
	case typeface.Traditional:
		return bitmapfont.FaceTC
	}
	return bitmapfont.Face
}

func bitmapFace(han typeface.Han, pixels float64) text.Face {
	const bitmapSize = 12
	return text.NewGoXFace(scaledFace{bitmapFont(han), pixels / bitmapSize})
}

// forBitmap returns the glyphs for s from left to right, since nothing shapes a bitmap font.
func forBitmap(s string, rightToLeft bool) string {
	s = strings.Map(func(r rune) rune {
		// The vowel marks of Arabic and Hebrew would stand between their letters.
		if invisible(r) || rightToLeft && unicode.IsMark(r) {
			return -1
		}
		return r
	}, s)
	if rightToLeft && s != "" {
		return bitmapfont.PresentationForms(s, bitmapfont.DirectionRightToLeft, language.Und)
	}
	return s
}

// scaledFace enlarges a bitmap font smoothly.
type scaledFace struct {
	font.Face
	factor float64
}

func (f scaledFace) scaled(length fixed.Int26_6) fixed.Int26_6 {
	return fixed.I(int(math.Round(float64(length) / 64 * f.factor)))
}

func (f scaledFace) GlyphAdvance(r rune) (fixed.Int26_6, bool) {
	advance, ok := f.Face.GlyphAdvance(r)
	return f.scaled(advance), ok
}

func (f scaledFace) GlyphBounds(r rune) (fixed.Rectangle26_6, fixed.Int26_6, bool) {
	bounds, advance, ok := f.Face.GlyphBounds(r)
	for _, side := range [...]*fixed.Int26_6{&bounds.Min.X, &bounds.Min.Y, &bounds.Max.X, &bounds.Max.Y} {
		*side = f.scaled(*side)
	}
	return bounds, f.scaled(advance), ok
}

func (f scaledFace) Glyph(dot fixed.Point26_6, r rune) (image.Rectangle, image.Image, image.Point, fixed.Int26_6, bool) {
	small, mask, at, _, ok := f.Face.Glyph(fixed.Point26_6{}, r)
	if !ok {
		return image.Rectangle{}, nil, image.Point{}, 0, false
	}
	bounds, advance, _ := f.GlyphBounds(r)
	large := image.Rect(bounds.Min.X.Round(), bounds.Min.Y.Round(), bounds.Max.X.Round(), bounds.Max.Y.Round())
	enlarged := image.NewAlpha(large)
	draw.CatmullRom.Scale(enlarged, large, mask, small.Sub(small.Min).Add(at), draw.Src, nil)
	return large.Add(image.Pt(dot.X.Round(), dot.Y.Round())), enlarged, large.Min, advance, true
}

// Metrics is empty, since the main typeface alone sets the line's height.
func (scaledFace) Metrics() font.Metrics { return font.Metrics{} }

func (scaledFace) Kern(_, _ rune) fixed.Int26_6 { return 0 }
