package edit

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/beevik/etree"

	"berm/game/geom"
)

const (
	declaration = `<?xml version="1.0" encoding="utf-8"?>`
	indent      = "\n  " // before a child of the root
)

// render returns tokens as text. Canonical escapes keep a carriage return or a tab what it was.
func render(tokens ...etree.Token) string {
	var text strings.Builder
	for _, token := range tokens {
		token.WriteTo(&text, &etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true})
	}
	return text.String()
}

// rounded returns x as a file will hold it: to a tenth of a millimetre.
func rounded(x float64) float64 { return geom.Single(math.Round(x*1e4) / 1e4) }

func number(x float64) string {
	if rounded(x) == 0 {
		return "0" // and never -0
	}
	return strconv.FormatFloat(rounded(x), 'f', -1, 32)
}

// child returns the first child of e with a tag, which it adds if need be.
func child(e *etree.Element, tag string) *etree.Element {
	if found := e.SelectElement(tag); found != nil {
		return found
	}
	return e.CreateElement(tag)
}

func setText(e *etree.Element, text string) {
	e.Child = nil
	e.SetText(text)
}

// setCode replaces the text of e and keeps its elements. The code stays readable in the file where XML allows.
func setCode(e *etree.Element, code string) {
	for i := len(e.Child) - 1; i >= 0; i-- {
		if _, isText := e.Child[i].(*etree.CharData); isText {
			e.RemoveChildAt(i)
		}
	}
	odd := func(r rune) bool {
		return r != '\n' && r != '\t' && !unicode.IsGraphic(r) || r == unicode.ReplacementChar
	}
	if strings.Contains(code, "]]>") || strings.ContainsFunc(code, odd) {
		e.CreateText(code)
		return
	}
	e.CreateCData(code)
}

func setPoint(e *etree.Element, p geom.Vec) {
	e.CreateAttr("x", number(p.X))
	e.CreateAttr("y", number(p.Y))
}

func setBox(e *etree.Element, box geom.Rect) {
	e.CreateAttr("left", number(box.Min.X))
	e.CreateAttr("right", number(box.Max.X))
	e.CreateAttr("top", number(box.Max.Y))
	e.CreateAttr("bottom", number(box.Min.Y))
}
