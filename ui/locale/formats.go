package locale

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// Enumerate joins names as a sentence does: "Ann, Bob and Cy".
func (t *Translator) Enumerate(names []string) string {
	if len(names) == 0 {
		return ""
	}
	list := names[0]
	for i, name := range names[1:] {
		if i == len(names)-2 {
			return t.T("end of a list|%s and %s", list, name)
		}
		list = t.T("middle of a list|%s, %s", list, name)
	}
	return list
}

// Sentences puts whole sentences one after another, and leaves out the empty ones. Not every language has a space between them.
func (t *Translator) Sentences(sentences ...string) (text string) {
	for _, next := range sentences {
		if text == "" {
			text = next
		} else if next != "" {
			text = t.T("two sentences|%s %s", text, next)
		}
	}
	return text
}

// Ordinal words a place, such as "2nd". The contexts are the classes of numbers that Unicode's CLDR gives each language.
func (t *Translator) Ordinal(place int) string {
	const other Text = "ordinal, class other|%dth"
	rules := t.Language()
	if t.Catalogue().form(other, 0) == "" { // English endings need the English classes
		rules = language.English
	}
	switch plural.Ordinal.MatchPlural(rules, place, 0, 0, 0, 0) {
	case plural.One:
		return t.T("ordinal, class one|%dst", place)
	case plural.Two:
		return t.T("ordinal, class two|%dnd", place)
	case plural.Few:
		return t.T("ordinal, class few|%drd", place)
	case plural.Many:
		return t.T("ordinal, class many|%dth", place)
	}
	return t.T(other, place)
}

// Date words a day.
func (t *Translator) Date(day time.Time) string {
	return t.T("date: year, month, day|%s-%s-%s", day.Format("2006"), day.Format("01"), day.Format("02"))
}

// DateTime words a moment, to the minute.
func (t *Translator) DateTime(when time.Time) string {
	return t.T("date, hour, minute|%s %s:%s", t.Date(when), when.Format("15"), when.Format("04"))
}

// Decimal words a number with so many decimals.
func (t *Translator) Decimal(number float64, decimals int) string {
	return strings.Replace(strconv.FormatFloat(number, 'f', decimals, 64), ".", t.T("decimal mark|."), 1)
}

// Percentage words a whole number of hundredths.
func (t *Translator) Percentage(percent int) string { return t.T("per cent|%d%%", percent) }

// Span words a long time roughly, such as all that a player has ridden.
func (t *Translator) Span(d time.Duration) string {
	switch seconds := int(d / time.Second); {
	case d >= time.Hour:
		return t.T("%d h %s min", seconds/3600, fmt.Sprintf("%02d", seconds/60%60))
	case d >= time.Minute:
		return t.T("%d min %s s", seconds/60, fmt.Sprintf("%02d", seconds%60))
	default:
		return t.T("%d s", seconds)
	}
}

// Ping words a round trip. One that is not known is empty.
func (t *Translator) Ping(d time.Duration) string {
	if d <= 0 {
		return ""
	}
	return t.T("%d ms", max(d.Milliseconds(), 1))
}
