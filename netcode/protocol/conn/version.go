package conn

import (
	"strconv"
	"strings"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/compact"
)

// offerPrefix starts the words in a client's program text that offer the compact dialect.
const offerPrefix = "compact/"

// offer returns those words. A Berm server of any release answers the first, so two releases that
// cannot play together can say so, rather than take each other for X-Moto and stop encrypting.
func offer() string { return offerPrefix + "1 " + offerPrefix + strconv.Itoa(compact.Version) }

// offeredVersion returns the highest version that a program text offers, or 0.
func offeredVersion(program string) (highest int) {
	for word := range strings.FieldsSeq(program) {
		if digits, ok := strings.CutPrefix(word, offerPrefix); ok {
			version, _ := strconv.Atoi(digits)
			highest = max(highest, version)
		}
	}
	return highest
}

// mismatch tells a player who has to update.
func mismatch(server, client int) Refusal {
	if server < client {
		return Refuse(action.ReasonServerOlder)
	}
	return Refuse(action.ReasonServerNewer)
}
