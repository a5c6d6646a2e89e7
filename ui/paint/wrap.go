package paint

import (
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/segmenter"

	"berm/ui/paint/bidi"
)

const ellipsis = "…"

// Wrap breaks text into lines no longer than width, where its script allows a
// break. The caller must not change the result.
func (c *Canvas) Wrap(paragraph string, width float64, style Style) []string {
	key := wrapKey{paragraph, c.face(style), int(width)}
	if lines, ok := c.fonts.wrapped[key]; ok {
		return lines
	}
	var lines []string
	for rest := range strings.Lines(bidi.Clean(strings.ToValidUTF8(paragraph, "\ufffd"))) {
		rest = strings.TrimSuffix(rest, "\n")
		for more := true; more; more = rest != "" {
			end := lastBreak(rest, c.fitting(rest, float64(key.width), style))
			line := rest[:end]
			if end < len(rest) {
				line = strings.TrimRight(line, " ")
			}
			lines = append(lines, line)
			rest = strings.TrimLeft(rest[end:], " ")
		}
	}
	bidi.CarryOver(lines)
	return remember(c.fonts.wrapped, key, lines)
}

// Excerpt is Wrap for at most a number of lines, which is at least 1. An ellipsis marks that there is more.
func (c *Canvas) Excerpt(paragraph string, width float64, most int, style Style) []string {
	lines := c.Wrap(paragraph, width, style)
	if len(lines) <= most {
		return lines
	}
	c.overflow(paragraph, CutShort)
	return append(slices.Clone(lines[:most-1]), c.shorten(lines[most-1]+" "+lines[most], width, style))
}

// shorten returns the start of a line and an ellipsis.
func (c *Canvas) shorten(line string, width float64, style Style) string {
	key := wrapKey{line, c.face(style), int(width)}
	if short, ok := c.fonts.shortened[key]; ok {
		return short
	}
	line = bidi.Clean(strings.ToValidUTF8(line, "\ufffd"))
	short := []string{line[:c.fitting(line, float64(key.width)-c.Width(ellipsis, style), style)] + ellipsis}
	bidi.CarryOver(short)
	return remember(c.fonts.shortened, key, short[0])
}

// fitting returns how many bytes from the start of line fit in width: whole
// characters, and at least one.
func (c *Canvas) fitting(line string, width float64, style Style) int {
	// No visible character is narrower than this, so a long text is never measured whole.
	const narrowest, spare = 0.15, 8
	ends := Boundaries(firstRunes(line, max(int(width/(style.Size*narrowest)), 0)+spare))[1:]
	if len(ends) == 0 {
		return 0
	}
	face := c.face(style)
	fits := func(end int) bool { return face.measure(line[:end]).width/c.scale <= width }
	if last := ends[len(ends)-1]; fits(last) {
		return last
	}
	fitting := sort.Search(len(ends), func(i int) bool { return !fits(ends[i]) })
	return ends[max(fitting, 1)-1]
}

func firstRunes(s string, count int) string {
	for offset := range s {
		if count == 0 {
			return s[:offset]
		}
		count--
	}
	return s
}

// Boundaries returns the offsets in valid UTF-8 that lie between whole
// characters, with both ends. A letter and its accents are one character.
func Boundaries(s string) []int {
	var text segmenter.Segmenter
	text.Init([]rune(s))
	offsets := []int{0}
	for characters := text.GraphemeIterator(); characters.Next(); {
		character := characters.Grapheme()
		offsets = append(offsets, character.OffsetInBytes+character.LengthInBytes)
	}
	return offsets
}

// lastBreak returns where to end a line of which the first bytes fit. A word
// that is longer than the line ends where the room does.
func lastBreak(line string, fits int) int {
	fits = len(line) - len(strings.TrimLeft(line[fits:], " ")) // spaces at the end need no room
	if fits == len(line) {
		return fits
	}
	runes := []rune(line[:fits] + firstRunes(line[fits:], 2))
	var text segmenter.Segmenter
	text.Init(runes)
	allowed := make([]bool, len(runes))
	for pieces := text.LineIterator(); pieces.Next(); {
		allowed[pieces.Line().Offset] = true
	}
	indent, best, i := len(line)-len(strings.TrimLeft(line, " ")), fits, 0
	for offset := range line[:fits+1] {
		if offset > indent && mayBreak(runes[i-1], runes[i], allowed[i]) {
			best = offset
		}
		i++
	}
	return best
}

// mayBreak amends Unicode's rule for the place between two characters.
func mayBreak(before, after rune, allowed bool) bool {
	switch {
	case before == ' ':
		return allowed || after == '/' // as in "type /help"
	case before <= unicode.MaxASCII && unicode.In(after, unicode.Common, unicode.Latin):
		return false // an address, a command or "X-Moto" stays whole
	case unicode.Is(unicode.Hangul, before) && unicode.Is(unicode.Hangul, after):
		return false // Korean has spaces
	}
	return allowed
}
