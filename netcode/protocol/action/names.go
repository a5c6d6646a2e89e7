package action

import (
	"strconv"
	"strings"

	"berm/game/plain"

	"golang.org/x/text/unicode/norm"
)

// NameKey returns a text that is the same for names that differ only in letter case or in how they are encoded.
func NameKey(name string) string { return strings.ToLower(norm.NFKC.String(name)) }

// NumberedName returns a name that stands in for one that is taken, such as "Ann #2".
func NumberedName(name string, number int) string {
	suffix := " #" + strconv.Itoa(number)
	return plain.Label(name, MaxName-len(suffix)) + suffix
}

// SeatName returns what one of a client's seats is called if it has no name of its own, as in X-Moto's split screen.
func SeatName(client string, seat uint8) string {
	if seat == 0 {
		return client
	}
	suffix := " (" + strconv.Itoa(int(seat)+1) + ")"
	return plain.Label(client, MaxName-len(suffix)) + suffix
}
