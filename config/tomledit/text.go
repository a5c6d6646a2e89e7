package tomledit

import (
	"slices"
	"strings"
)

const blanks = " \t"

// A splice replaces a span of the text. An empty span inserts, and an empty text deletes.
type splice struct {
	span
	text string
}

func insert(at int, text string) splice { return splice{span{at, at}, text} }

func cut(start, end int) splice { return splice{span: span{start, end}} }

// apply returns the text after splices that are in order and do not overlap.
func (d document) apply(splices []splice) string {
	text := d.text
	for _, s := range slices.Backward(splices) {
		text = text[:s.start] + s.text + text[s.end:]
	}
	return text
}

func (d document) raw(s span) string { return d.text[s.start:s.end] }

// newline returns the line ending that the text uses.
func (d document) newline() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// skip returns the first place from at on that holds none of the characters.
func (d document) skip(at int, characters string) int {
	return len(d.text) - len(strings.TrimLeft(d.text[at:], characters))
}

func (d document) lineStart(at int) int { return strings.LastIndexByte(d.text[:at], '\n') + 1 }

// lineEnd returns the place before the line ending, and after any comment.
func (d document) lineEnd(at int) int {
	if n := strings.IndexAny(d.text[at:], "\r\n"); n >= 0 {
		return at + n
	}
	return len(d.text)
}

// indent returns the blanks that start a line.
func (d document) indent(at int) string {
	start := d.lineStart(at)
	return d.text[start:d.skip(start, blanks)]
}

func (d document) startsLine(at int) bool { return d.skip(d.lineStart(at), blanks) == at }

// commaAfter finds the comma that follows an item of an array or an inline table.
func (d document) commaAfter(i item) (at int, found bool) {
	at = d.skip(i.end, blanks+"\r\n")
	for d.text[at] == '#' {
		at = d.skip(d.lineEnd(at), blanks+"\r\n")
	}
	return at, d.text[at] == ','
}

// addLine puts a line below the one that holds s, and indents it alike.
func (d document) addLine(s span, line string) []splice {
	return []splice{insert(d.lineEnd(s.end), d.newline()+d.indent(s.start)+line)}
}

// erase deletes a span, and its line if nothing else is on it. A comment there stays.
func (d document) erase(s span) splice {
	end := d.skip(s.end, blanks)
	if !d.startsLine(s.start) || end != d.lineEnd(end) {
		return cut(s.start, end)
	}
	rest := strings.TrimPrefix(strings.TrimPrefix(d.text[end:], "\r"), "\n")
	return cut(d.lineStart(s.start), len(d.text)-len(rest))
}

// addItem appends to an array or an inline table, in the layout that it has.
func (d document) addItem(list item, text string) []splice {
	closer := list.end - 1
	if len(list.items) == 0 {
		if d.startsLine(closer) {
			return []splice{insert(d.lineStart(closer), d.indent(closer)+"  "+text+","+d.newline())}
		}
		return []splice{insert(closer, text)}
	}
	last := list.items[len(list.items)-1]
	if !d.startsLine(closer) || !d.startsLine(last.start) {
		return []splice{insert(last.end, ", "+text)}
	}
	line := d.indent(last.start) + text
	if _, found := d.commaAfter(last); found {
		return []splice{insert(d.lineStart(closer), line+","+d.newline())}
	}
	return []splice{insert(last.end, ","), insert(d.lineStart(closer), line+d.newline())}
}

// removeItem takes an item and one comma out of an array or an inline table.
func (d document) removeItem(list item, index int) []splice {
	gone := list.items[index]
	comma, found := d.commaAfter(gone)
	switch {
	case found && comma == d.skip(gone.end, blanks):
		return []splice{d.erase(span{gone.start, comma + 1})}
	case found:
		return []splice{d.erase(gone.span), d.erase(span{comma, comma + 1})}
	case index == 0:
		return []splice{d.erase(gone.span)}
	}
	comma, _ = d.commaAfter(list.items[index-1])
	if d.skip(comma+1, blanks) == gone.start {
		return []splice{cut(comma, gone.end)}
	}
	return []splice{cut(comma, comma+1), d.erase(gone.span)}
}
