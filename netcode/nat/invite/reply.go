package invite

import (
	"crypto/rand"
	"net/netip"
)

// ClientID tells one client's attempts from another's.
type ClientID [4]byte

// NewClientID returns a random ClientID.
func NewClientID() (id ClientID) {
	rand.Read(id[:])
	return id
}

// Attempt names one try of a client to get through to the host. Both sides
// derive their ICE credentials from it and the invite's secret.
type Attempt [8]byte

// NewAttempt returns a random Attempt of that client.
func (id ClientID) NewAttempt() (a Attempt) {
	rand.Read(a[copy(a[:], id[:]):])
	return a
}

// Client returns who makes the attempt.
func (a Attempt) Client() ClientID { return ClientID(a[:len(ClientID{})]) }

// Via says how packets sent to a Candidate get to its owner.
type Via uint8

// The values of Via.
const (
	NoRelay Via = iota
	RelayByUDP
	RelayByTCP
)

// Candidate is an address at which one side of an attempt may be reached.
type Candidate struct {
	Addr netip.AddrPort `json:"addr"`
	Via  Via            `json:"via,omitempty"`
}

// Reply is a client's half of the two-code exchange.
type Reply struct {
	Invite     Tag
	Attempt    Attempt
	Candidates []Candidate
	Offer      Offer // zero if the client has opened no holes
}

// String returns the code to send back to the host.
func (r Reply) String() string {
	body := append(r.Invite[:], r.Attempt[:]...)
	for _, c := range r.Candidates {
		body = appendAddress(body, roleCandidate+role(c.Via), c.Addr)
	}
	if r.Offer != (Offer{}) {
		body = appendOffer(body, r.Offer)
	}
	return encode(replyWord, body)
}

// ParseReply reads a reply code as a player pasted it.
func ParseReply(text string) (Reply, error) {
	head, ways, err := decode(replyWord, text, len(Tag{})+len(Attempt{}))
	if err != nil {
		return Reply{}, err
	}
	r := Reply{Invite: Tag(head), Attempt: Attempt(head[len(Tag{}):])}
	var relayed int
	for _, w := range ways {
		if via := Via(w.role - roleCandidate); via <= RelayByTCP {
			r.Candidates = append(r.Candidates, Candidate{Addr: w.addr, Via: via})
			if via != NoRelay {
				relayed++
			}
		} else if w.role == roleOffer {
			r.Offer = w.offer()
		}
	}
	if relayed > MaxRelayed || len(r.Candidates)-relayed > maxPunch {
		return Reply{}, &CodeError{Reply: true, Err: ErrMistyped}
	}
	return r, nil
}
