package paint

import (
	"maps"
	"slices"

	"github.com/go-text/typesetting/language"

	"berm/ui/paint/typeface"
)

// systemFonts finds typefaces in a library without making a frame wait. All of
// it belongs to the canvas's goroutine, except that a search has the library.
type systemFonts struct {
	library *typeface.Library // nil for none
	han     typeface.Han

	found   map[need][]typeface.Match // best first
	asked   map[character]bool
	waiting map[typeface.Preference][]rune // for the next search
	search  chan []result                  // nil unless one is running
}

type character struct {
	r      rune
	wanted typeface.Preference
}

// need is what a typeface was found for. It then serves the whole script at
// once, so that each new character does not start out in the bitmap font.
type need struct {
	script language.Script
	wanted typeface.Preference
}

type result struct {
	need  need
	match typeface.Match
}

func (c character) need() need { return need{language.LookupScript(c.r), c.wanted} }

func (s *systemFonts) use(library *typeface.Library) {
	*s = systemFonts{
		library: library, han: s.han,
		found: map[need][]typeface.Match{}, asked: map[character]bool{}, waiting: map[typeface.Preference][]rune{},
	}
}

// typefaceFor returns the best typeface so far that has r, or nil. The next
// search tells whether the library has a better one.
func (s *systemFonts) typefaceFor(r rune, wanted typeface.Preference) *typeface.Typeface {
	c := character{r, wanted}
	if s.library != nil && !s.asked[c] {
		s.asked[c] = true
		s.waiting[wanted] = append(s.waiting[wanted], r)
	}
	for _, match := range s.found[c.need()] {
		if match.Has(r) {
			return match.Typeface
		}
	}
	return nil
}

// update is called between frames. It reports whether text must be shaped again.
func (s *systemFonts) update() (changed bool) {
	select {
	case results := <-s.search:
		s.search = nil
		changed = s.keep(results)
	default:
	}
	if s.search == nil && len(s.waiting) > 0 {
		s.startSearch()
	}
	return s.dropDamaged() || changed
}

func (s *systemFonts) startSearch() {
	library, waiting, done := s.library, maps.Clone(s.waiting), make(chan []result, 1)
	clear(s.waiting)
	s.search = done
	go func() {
		var results []result
		for wanted, runes := range waiting {
			for i, match := range library.Find(runes, wanted) {
				results = append(results, result{character{runes[i], wanted}.need(), match})
			}
		}
		done <- results
	}()
}

// keep reports whether any of the results is new.
func (s *systemFonts) keep(results []result) (changed bool) {
	for _, r := range results {
		if known := s.found[r.need]; r.match.Typeface != nil && !slices.Contains(known, r.match) {
			s.found[r.need] = append(known, r.match)
			slices.SortFunc(s.found[r.need], func(a, b typeface.Match) int { return a.Rank - b.Rank })
			changed = true
		}
	}
	return changed
}

// dropDamaged starts afresh if a typeface has failed in use, so that the next best is found.
func (s *systemFonts) dropDamaged() bool {
	for _, matches := range s.found {
		if slices.ContainsFunc(matches, typeface.Match.Damaged) {
			clear(s.found)
			clear(s.asked)
			return true
		}
	}
	return false
}
