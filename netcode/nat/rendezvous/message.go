// Package rendezvous introduces clients to hosts that they cannot reach yet. A
// host stays connected to a public server; a client calls it there, and the two
// swap the addresses to try. docs/developers/traversal.md gives the protocol.
package rendezvous

import (
	"cmp"
	"errors"
	"net/netip"
	"time"

	"berm/netcode/nat/invite"
)

// Limits of the protocol.
const (
	MaxMessage    = 1024             // bytes of a line
	MaxCandidates = 16               // from each side of a call
	MaxCalls      = 128              // to one game at once
	CallLife      = 30 * time.Second // until the server hangs up
)

const (
	protocol     = "berm-rendezvous/1" // for TLS's ALPN
	greetingTime = 10 * time.Second
	queueDepth   = 4 * MaxCalls
)

// Why a call or a registration failed.
var (
	ErrUnreachable = errors.New("the rendezvous server cannot be reached")
	ErrNoGame      = errors.New("the rendezvous server does not know this game")
	ErrBusy        = errors.New("the rendezvous server is full")
	ErrNoRelay     = errors.New("the rendezvous server has no relay to spare")
	ErrDeclined    = errors.New("the host declined")
	ErrDropped     = errors.New("the rendezvous server lost touch with the other side")
)

// Mode is the kind of path that a call looks for.
type Mode string

// The modes.
const (
	Punch      Mode = "punch"      // no relay
	Relay      Mode = "relay"      // the server's own relay
	HostTURN   Mode = "host-turn"  // the host's TURN servers, as the client has none
	ClientTURN Mode = "guest-turn" // the client's TURN servers, and any of the host's
)

// Grant is the credentials for the server's relay, good for one call.
type Grant struct {
	Username string `json:"username"`
	Password string `json:"password"`
}

type op string

const (
	opHost      op = "host"
	opCall      op = "call"
	opOK        op = "ok"
	opCandidate op = "candidate"
	opOffer     op = "offer"
	opEnd       op = "end"
	opPing      op = "ping"
)

// A reason says why a call or a connection ends.
type reason string

const (
	noGame   reason = "no-game"
	busy     reason = "busy"
	noRelay  reason = "no-relay"
	declined reason = "declined"
)

func (r reason) err() error {
	known := map[reason]error{noGame: ErrNoGame, busy: ErrBusy, noRelay: ErrNoRelay, declined: ErrDeclined}
	return cmp.Or(known[r], ErrDropped)
}

// message is one line of JSON. Which fields count depends on Op.
type message struct {
	Op        op               `json:"op"`
	Key       []byte           `json:"key,omitempty"`
	Tag       []byte           `json:"tag,omitempty"`
	Attempt   []byte           `json:"attempt,omitempty"`
	Mode      Mode             `json:"mode,omitempty"`
	Call      uint64           `json:"call,omitempty"`
	Client    netip.AddrPort   `json:"guest,omitzero"`
	Grant     Grant            `json:"grant,omitzero"`
	Candidate invite.Candidate `json:"candidate,omitzero"`
	Offer     []byte           `json:"offer,omitempty"`
	Reason    reason           `json:"reason,omitempty"`
}

// forwarded returns what the other side of a call gets of m, if m is for it. Nothing in that is free text, such as an
// address's zone, which could swell the line past what the other side reads.
func (m message) forwarded(call uint64) (message, bool) {
	switch m.Op {
	case opCandidate:
		return message{Op: m.Op, Call: call, Candidate: m.Candidate}, m.Candidate.Addr.Addr().Zone() == ""
	case opOffer:
		return message{Op: m.Op, Call: call, Offer: m.Offer}, len(m.Offer) == invite.OfferSize
	default:
		return message{}, false
	}
}
