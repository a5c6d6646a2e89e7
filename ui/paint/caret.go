package paint

import (
	"cmp"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// letter is where one character of a line lies. In right-to-left text, after is left of before.
type letter struct {
	start, end    int     // in bytes
	before, after float64 // in pixels
}

// Layout tells where the characters of a line are drawn, from its left end.
// Offsets count bytes of the line, which must hold no control characters.
type Layout struct {
	letters []letter // in the order of reading
	scale   float64
}

// Layout returns the places of a line's characters.
func (c *Canvas) Layout(line string, style Style) Layout {
	s := c.face(style).shape(line)
	if s.letters == nil {
		for i := range s.runs {
			s.letters = append(s.letters, s.face.lettersOf(&s.runs[i])...)
		}
		slices.SortFunc(s.letters, func(a, b letter) int { return a.start - b.start })
	}
	return Layout{s.letters, c.scale}
}

func (f *face) lettersOf(r *run) (letters []letter) {
	x := r.x
	// add shares a width among the characters that are drawn as one, such as a ligature's.
	add := func(start, end int, width float64) {
		before, step := x, width/float64(utf8.RuneCountInString(r.text[start:end]))
		if r.rightToLeft {
			before, step = x+width, -step
		}
		for offset, character := range r.text[start:end] {
			at := r.start + start + offset
			letters = append(letters, letter{at, at + utf8.RuneLen(character), before, before + step})
			before += step
		}
		x += width
	}
	f.use(r, func(written string, sized text.Face) {
		if written != r.text { // for the bitmap font, whose letters are all about as wide
			add(0, len(r.text), r.width)
			return
		}
		glyphs, width := text.AppendLazyGlyphs(nil, written, sized, nil), 0.0
		for i, g := range glyphs {
			width += g.AdvanceX
			if i+1 == len(glyphs) || glyphs[i+1].StartIndexInBytes != g.StartIndexInBytes {
				add(g.StartIndexInBytes, g.EndIndexInBytes, width)
				width = 0
			}
		}
	})
	return letters
}

// Caret returns the x of a caret at an offset. Where the direction changes, it
// keeps to the character before it, which is the one just typed.
func (l Layout) Caret(offset int) float64 {
	next, _ := slices.BinarySearchFunc(l.letters, offset, func(a letter, offset int) int { return a.start - offset })
	switch {
	case next > 0:
		return l.letters[next-1].after / l.scale
	case len(l.letters) > 0:
		return l.letters[0].before / l.scale
	}
	return 0
}

// Nearest returns the one of some offsets whose caret is nearest to x.
func (l Layout) Nearest(x float64, offsets []int) int {
	return slices.MinFunc(offsets, func(a, b int) int { return cmp.Compare(math.Abs(l.Caret(a)-x), math.Abs(l.Caret(b)-x)) })
}

// Span is a stretch of a line, from left to right.
type Span struct{ Left, Right float64 }

// Spans returns what the text between two offsets covers. Mixed directions can make it several pieces.
func (l Layout) Spans(from, to int) (spans []Span) {
	const touching = 0.1
	for _, letter := range l.letters {
		if letter.start < from || letter.end > to {
			continue
		}
		next := Span{min(letter.before, letter.after) / l.scale, max(letter.before, letter.after) / l.scale}
		if last := len(spans) - 1; last >= 0 && next.Left < spans[last].Right+touching && spans[last].Left < next.Right+touching {
			spans[last] = Span{min(spans[last].Left, next.Left), max(spans[last].Right, next.Right)}
		} else {
			spans = append(spans, next)
		}
	}
	return spans
}
