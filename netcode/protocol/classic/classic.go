// Package classic is X-Moto's text dialect, versions 1 to 6, as
// docs/developers/classic.md describes it.
package classic

import (
	"fmt"
	"strings"

	"berm/netcode/protocol/action"
)

// Version is a version of the dialect. It decides what may be sent; anything
// may be received.
type Version int32

// The versions that Berm speaks.
const (
	Oldest Version = 1
	Newest Version = 6
)

// MaxPacket is the length of the longest packet, its size line included.
const MaxPacket = 8192

const maxSizeDigits = 6

// The errors are made once, so that junk costs no allocation.
var (
	errSize    = fmt.Errorf("%w: its size is not a positive number of 1 to 6 digits", action.ErrFraming)
	errTooLong = fmt.Errorf("%w: it is longer than %d bytes", action.ErrFraming, MaxPacket)
	errHeader  = fmt.Errorf("%w: it lacks a source, a subsource, a key or its last newline", action.ErrContent)
	errKey     = fmt.Errorf("%w: its key is unknown", action.ErrContent)
	errField   = fmt.Errorf("%w: a field is missing, extra or out of range", action.ErrContent)
	errText    = fmt.Errorf("%w: its text is not UTF-8", action.ErrContent)
	// ErrFrame is a frame that is cut short or not finite, which X-Moto may send or relay.
	ErrFrame = fmt.Errorf("%w: a frame is not 44 bytes of finite numbers", action.ErrContent)
)

// keys gives each kind's name on the wire and the version that brought it.
var keys = [...]struct {
	name  string
	since Version
}{
	action.KindFrame:              {"f", 1},
	action.KindClientInfos:        {"clientInfos", 1},
	action.KindUDPBindQuery:       {"udpbindingQuery", 1},
	action.KindUDPBind:            {"udpbind", 1},
	action.KindUDPBindValidation:  {"udpbindingValidation", 3},
	action.KindServerError:        {"serverError", 1},
	action.KindChangeName:         {"changeName", 1},
	action.KindChangeClients:      {"changeClients", 1},
	action.KindMessage:            {"message", 1},
	action.KindChat:               {"messagePP", 4},
	action.KindPlayingLevel:       {"playingLevel", 1},
	action.KindClientMode:         {"clientMode", 1},
	action.KindPlayerControl:      {"c", 1},
	action.KindPrepareToPlay:      {"prepareToPlay", 1},
	action.KindPrepareToGo:        {"prepareToGo", 1},
	action.KindKillAlert:          {"killAlert", 1},
	action.KindGameEvents:         {"e", 1},
	action.KindPoints:             {"scpoints", 5},
	action.KindClientsNumberQuery: {"clientsNumberQ", 1},
	action.KindClientsNumber:      {"clientsNumber", 1},
	action.KindConsoleLine:        {"srvCmd", 1},
	action.KindConsoleAnswer:      {"srvCmdAsw", 1},
	action.KindPing:               {"ping", 6},
	action.KindUpgrade:            {"upgrade", 6}, // only ever sent to a peer that offered it
}

// Can reports whether a peer of this version knows a kind of action.
func (v Version) Can(kind action.Kind) bool {
	return kind > 0 && int(kind) < len(keys) && keys[kind].name != "" && v >= keys[kind].since
}

// Starts reports whether a stream or datagram that begins with b may be classic.
func Starts(b byte) bool { return '0' <= b && b <= '9' }

// RidingHeaders returns the lines with which a client's frames and controls begin, up to their keys.
func RidingHeaders() (headers []string) {
	packets := []action.Packet{{Action: &action.PlayerControl{Control: action.Brake}}}
	for seat := range uint8(action.MaxSeats) {
		packets = append(packets, action.Packet{From: action.Rider{Seat: seat}, Action: &action.Frame{}})
	}
	for _, p := range packets {
		data, _ := Newest.Append(nil, p) // each is valid
		headers = append(headers, strings.Join(strings.SplitAfter(string(data), "\n")[:4], ""))
	}
	return headers
}

func kindOf(key []byte) action.Kind {
	for kind := range keys {
		if keys[kind].name == string(key) {
			return action.Kind(kind)
		}
	}
	return 0
}
