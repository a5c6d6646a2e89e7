package action

import (
	"slices"
	"strings"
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
func CleanName(name string) string { return plain.Label(name, MaxName) }

// ValidLevelID reports whether id may be announced. The empty id may.
func ValidLevelID(id string) bool {
	return len(id) <= MaxLevelID && plain.IsLine(id)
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
