package paint

import (
	"math"
	"sync"
	"unicode"

	"eliasnaur.com/font/roboto/robotoblackitalic"
	"eliasnaur.com/font/roboto/robotobold"
	"eliasnaur.com/font/roboto/robotoregular"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/text/language"

	"berm/ui/paint/typeface"
)

// Font is one of the built-in typefaces.
type Font uint8

// The typefaces.
const (
	Regular Font = iota
	Bold
	Display // heavy italics, for headings and clocks
	Mono
)

// maxRemembered bounds each cache of texts.
const maxRemembered = 2048

type fonts struct {
	builtIn   [Mono + 1]func() *typeface.Typeface
	system    systemFonts
	faces     map[faceKey]*face
	wrapped   map[wrapKey][]string
	shortened map[wrapKey]string
}

type faceKey struct {
	font   Font
	pixels float64
}

type wrapKey struct {
	text  string
	face  *face
	width int
}

// face is a built-in typeface at one size, with the others that fill its gaps.
type face struct {
	faceKey
	fonts *fonts

	ascent float64 // from the top of a line to its baseline, in pixels
	middle float64 // from the top of a line to the middle of its capitals, in pixels
	sized  map[sizedKey]text.Face
	lines  map[string]*shaped
}

type sizedKey struct {
	typeface    *typeface.Typeface // nil for the bitmap font
	rightToLeft bool
}

func remember[K comparable, V *shaped | []string | string](cache map[K]V, key K, value V) V {
	if len(cache) >= maxRemembered {
		clear(cache)
	}
	cache[key] = value
	return value
}

// newFonts returns at once. Each built-in typeface is parsed when it is first needed.
func newFonts() *fonts {
	f := &fonts{faces: map[faceKey]*face{}, wrapped: map[wrapKey][]string{}, shortened: map[wrapKey]string{}}
	for i, data := range [...][]byte{robotoregular.TTF, robotobold.TTF, robotoblackitalic.TTF, gomono.TTF} {
		f.builtIn[i] = sync.OnceValue(func() *typeface.Typeface {
			parsed, err := typeface.Parse(data)
			if err != nil {
				panic(err) // the data is part of the program
			}
			return parsed
		})
	}
	return f
}

// PrepareFonts parses the typefaces that every screen needs. Any goroutine may call it.
func (c *Canvas) PrepareFonts() {
	for _, load := range c.fonts.builtIn[:Mono] {
		load()
	}
}

// UseFonts gives the canvas a library for the characters that the built-in
// typefaces lack. It is searched in the background when the first one is met.
// Until then, and without a library, they come from a small bitmap font.
func (c *Canvas) UseFonts(library *typeface.Library) {
	c.fonts.system.use(library)
	c.fonts.forget()
}

// SetLanguage chooses the regional forms of Han characters: those of the first
// language that has any.
func (c *Canvas) SetLanguage(languages ...language.Tag) {
	if han := typeface.HanFor(languages...); han != c.fonts.system.han {
		c.fonts.system.han = han
		c.fonts.forget()
	}
}

func (f *fonts) forget() {
	clear(f.faces)
	clear(f.wrapped)
	clear(f.shortened)
}

func (f *fonts) face(font Font, pixels float64) *face {
	key := faceKey{font, math.Round(pixels*2) / 2}
	known := f.faces[key]
	if known == nil {
		known = &face{faceKey: key, fonts: f, sized: map[sizedKey]text.Face{}, lines: map[string]*shaped{}}
		metrics := known.at(sizedKey{typeface: f.builtIn[font]()}).Metrics()
		known.ascent, known.middle = metrics.HAscent, metrics.HAscent-metrics.CapHeight/2
		f.faces[key] = known
	}
	return known
}

func (f *face) preference() typeface.Preference {
	return typeface.Preference{Han: f.fonts.system.han, Bold: f.font == Bold || f.font == Display}
}

// at returns a typeface at the size of f.
func (f *face) at(key sizedKey) text.Face {
	if f.sized[key] == nil {
		f.sized[key] = f.newSized(key)
	}
	return f.sized[key]
}

func (f *face) newSized(key sizedKey) text.Face {
	wanted := f.preference()
	if key.typeface == nil {
		return bitmapFace(wanted.Han, f.pixels)
	}
	sized := &text.GoTextFace{Source: key.typeface.Source, Size: f.pixels}
	if key.rightToLeft {
		sized.Direction = text.DirectionRightToLeft
	}
	if key.typeface != f.fonts.builtIn[f.font]() {
		sized.Language = wanted.Han.Language()
	}
	if len(sized.Source.AppendVariationAxes(nil)) > 0 {
		sized.SetVariation(text.MustParseTag("wght"), wanted.Weight())
	}
	return sized
}

// typefaceFor returns the typeface that draws r, or nil for the bitmap font.
func (f *face) typefaceFor(r rune) *typeface.Typeface {
	own, regular := f.fonts.builtIn[f.font](), f.fonts.builtIn[Regular]()
	switch {
	// Shaping makes every kind of space from the plain one.
	case r <= unicode.MaxASCII || own.Has(r) || unicode.Is(unicode.Zs, r) || invisible(r):
		return own
	case regular.Has(r):
		return regular
	case r == '▲' || r == '▼' || r == '◄' || r == '►': // many languages name the arrow keys so, which must not depend on the system's fonts
		return f.fonts.builtIn[Mono]()
	}
	return f.fonts.system.typefaceFor(r, f.preference())
}

// invisible reports whether r only steers the drawing of its neighbours.
func invisible(r rune) bool { return unicode.In(r, unicode.Cf, unicode.Variation_Selector) }
