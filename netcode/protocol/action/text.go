package action

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"berm/game/level"
	"berm/game/plain"
)

// Limits of text.
const (
	MaxName    = 16   // characters of a player's name
	MaxLevelID = 255  // bytes of a level's id
	MaxText    = 8000 // bytes of a chat or console line, so that it fits a classic packet
)

// CleanName returns name as one line of at most [MaxName] characters, with no
// space around it. The result may be empty.
func CleanName(name string) string { return CleanLine(name, MaxName) }

// CleanLine is like [CleanName] for at most most characters.
func CleanLine(text string, most int) string {
	text = strings.TrimSpace(strings.ReplaceAll(CleanText(text), "\n", " "))
	if utf8.RuneCountInString(text) > most {
		text = strings.TrimSpace(string([]rune(text)[:most]))
	}
	return text
}

// CleanText returns text as valid UTF-8 that is safe to show in a terminal: of
// the control characters it keeps newlines, and turns tabs into spaces.
func CleanText(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r != '\n' && unicode.IsControl(r):
			return -1
		}
		return r
	}, text)
}

// ValidLevelID reports whether id may be announced. The empty id may.
func ValidLevelID(id string) bool {
	return len(id) <= MaxLevelID && utf8.ValidString(id) && !strings.ContainsFunc(id, unicode.IsControl)
}

// SplitText cuts text into pieces of at most [MaxText] bytes, at the end of a
// line where it can. It returns at least one piece.
func SplitText(text string) []string {
	var pieces []string
	for len(text) > MaxText {
		end := strings.LastIndexByte(text[:MaxText], '\n') + 1
		if end == 0 {
			end = max(len(plain.Cut(text, MaxText)), MaxText-utf8.UTFMax) // also if it is not UTF-8
		}
		pieces, text = append(pieces, text[:end]), text[end:]
	}
	return append(pieces, text)
}

// CleanSeats returns a copy of at most [MaxSeats] seats, with clean names and liveries that exist.
func CleanSeats(seats []Seat) []Seat {
	seats = slices.Clone(seats[:min(len(seats), MaxSeats)])
	for i := range seats {
		seats[i].Name = CleanName(seats[i].Name)
		seats[i].Livery %= Liveries
	}
	return seats
}

// CleanLevel returns ref if it may be announced, or else the zero value.
func CleanLevel(ref level.Ref) level.Ref {
	if ref.ID == "" || !ValidLevelID(ref.ID) {
		return level.Ref{}
	}
	return ref
}
