package level

import (
	"cmp"
	"fmt"
	"slices"

	"berm/game/geom"
	"berm/game/xmldoc"
)

// Mistake is a kind of [Warning].
type Mistake uint8

// The mistakes.
const (
	NoFinish     Mistake = iota + 1 // nothing ends the level
	NoStart                         // bikes start at the origin
	Unreachable                     // a strawberry or a finish is in the ground, or outside the limits
	BadStart                        // the same of the start
	UnknownType                     // an entity's typeid, or a joint's type
	UnknownName                     // an element or attribute is ignored
	Repeated                        // a second of something is ignored
	BadNumber                       // only part of a number is read, or none
	BadFlag                         // it is neither "true" nor "false"
	WrongWinding                    // a block runs counter-clockwise
	NoArea                          // a block, a zone's box or the limits enclose nothing
	NeverDrawn                      // a block's flags hide it
	mistakeCount
)

// MaxWarnings is how many warnings of each kind a level gets.
const MaxWarnings = 50

// Warning is something in a level that loads, but is unlikely to be what its author meant.
type Warning struct {
	Kind Mistake
	Line int
	// Element and ID name the child of the root that the mistake is in, such as a block, or the root itself.
	Element, ID string
	Pos         *geom.Vec // where in the level; nil if it is nowhere in particular
	Text        string    // says what is wrong and what comes of it
}

// String returns the warning without its line.
func (w Warning) String() string {
	if w.ID == "" {
		return fmt.Sprintf("%.40s: %s", w.Element, w.Text)
	}
	return fmt.Sprintf("%.40s %.40q: %s", w.Element, w.ID, w.Text)
}

// checker gathers the warnings of one level.
type checker struct {
	*Level
	warnings []Warning
	counts   [mistakeCount]int
	about    Warning // the element being checked

	blocks, entities int             // how many have been checked
	seen             map[string]bool // the elements that a level has once
	started          bool
	sidesLeft        int // that tests for buried entities may still look at
}

// Warnings checks l, which was parsed from data and has its script files. It reads
// data a second time, so that loading a level costs nothing for it.
func (l *Level) Warnings(data []byte) ([]Warning, error) {
	doc, err := xmldoc.Open(data, "level")
	if err != nil {
		return nil, err
	}
	c := checker{Level: l, seen: map[string]bool{}, sidesLeft: maxSidesTested}
	c.about = Warning{Line: doc.Root.Line, Element: "level"}
	root := rootSchema()
	c.checkAttributes(doc.Root, root)
	c.checkEnds()
	for {
		e, err := doc.Next()
		if e == nil {
			slices.SortStableFunc(c.warnings, func(a, b Warning) int { return cmp.Compare(a.Line, b.Line) })
			return c.warnings, err
		}
		c.about = Warning{Line: e.Line, Element: e.Name, ID: e.Attr("id")}
		c.checkMeaning(e)
		c.checkChild(e, root, c.seen)
	}
}

// warn notes a mistake on a line of the element being checked.
func (c *checker) warn(kind Mistake, line int, format string, args ...any) {
	c.counts[kind]++
	if c.counts[kind] <= MaxWarnings {
		w := c.about
		w.Kind, w.Line, w.Text = kind, line, fmt.Sprintf(format, args...)
		c.warnings = append(c.warnings, w)
	}
}
