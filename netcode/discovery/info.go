// Package discovery finds games on the local network, and asks any server how
// it is doing.
//
// A game announces by mDNS only where it is. What changes (players, level) and
// the ping come from a query to the game's own port, which works as well for a
// server on the internet.
package discovery

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"net"
	"time"

	"berm/game/plain"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
)

// The first byte of a datagram.
const (
	kindQuery  = 0xb4
	kindAnswer = 0xb5
)

const (
	// querySize is no less than an answer's, so that a forged query gains nothing.
	querySize = 1000
	// MaxName is how many characters of a game's name are shown.
	MaxName = 64
)

var errNoGame = errors.New("no game answers there")

// Info is what a game says of itself.
type Info struct {
	ID       string `json:"id"` // new each time it is hosted
	Name     string `json:"name"`
	Players  int    `json:"players"`
	Level    string `json:"level"` // the id of the most ridden one, if any
	Password bool   `json:"password"`
}

// IsQuery reports whether a datagram asks for a game's Info.
func IsQuery(p []byte) bool { return len(p) >= querySize && p[0] == kindQuery }

// Answer returns the datagram that answers a query.
func (info Info) Answer() []byte {
	info = info.clean()
	text, _ := json.Marshal(info) // it cannot fail
	if len(text) >= querySize {
		info.Level = ""
		text, _ = json.Marshal(info)
	}
	return append([]byte{kindAnswer}, text...)
}

// clean makes the text safe to show on one line.
func (info Info) clean() Info {
	info.Name = plain.Label(info.Name, MaxName)
	info.Players = max(info.Players, 0)
	if !action.ValidLevelID(info.Level) {
		info.Level = ""
	}
	return info
}

func parseAnswer(p []byte) (info Info, err error) {
	if len(p) == 0 || p[0] != kindAnswer || json.Unmarshal(p[1:], &info) != nil {
		return Info{}, errNoGame
	}
	return info.clean(), nil
}

// query asks a Berm server once, by UDP.
func query(ctx context.Context, address string) (Info, time.Duration, error) {
	question := make([]byte, querySize)
	question[0] = kindQuery
	return ask(ctx, "udp", address, question, func(conn net.Conn) (Info, error) {
		answer := make([]byte, querySize)
		n, err := conn.Read(answer)
		if err != nil {
			return Info{}, err
		}
		return parseAnswer(answer[:n])
	})
}

// count asks any server, X-Moto's too, for the number of its players.
func count(ctx context.Context, address string) (Info, time.Duration, error) {
	question, err := classic.Newest.Append(nil, action.Packet{Action: &action.ClientsNumberQuery{}})
	if err != nil {
		return Info{}, 0, err
	}
	return ask(ctx, "tcp", address, question, func(conn net.Conn) (Info, error) {
		var decoder classic.Decoder
		for in := bufio.NewReader(conn); ; {
			packet, err := decoder.Read(in)
			if err != nil {
				return Info{}, err
			}
			if number, ok := packet.Action.(*action.ClientsNumber); ok {
				return Info{Players: int(number.TCP) + int(number.UDP)}.clean(), nil
			}
		}
	})
}

// ask times one question and its answer.
func ask(ctx context.Context, network, address string, question []byte, read func(net.Conn) (Info, error)) (Info, time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return Info{}, 0, err
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	sent := time.Now()
	if _, err := conn.Write(question); err != nil {
		return Info{}, 0, err
	}
	info, err := read(conn)
	return info, time.Since(sent), err
}
