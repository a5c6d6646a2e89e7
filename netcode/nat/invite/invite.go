// Package invite reads and writes the codes that players copy and paste: the
// host's invite, and the reply that a client sends back when no rendezvous
// server can introduce them. docs/developers/traversal.md gives the formats.
package invite

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/binary"
	"net/netip"
	"time"

	"berm/netcode/identity"
)

// Key is the start of the fingerprint of a host's identity key.
type Key [12]byte

// KeyOf returns the start of a fingerprint.
func KeyOf(fingerprint identity.Fingerprint) Key { return Key(fingerprint[:]) }

// KeyIn returns the Key of a certificate's owner. That of a certificate with
// another kind of key is zero, which is no host's.
func KeyIn(cert *x509.Certificate) Key {
	fingerprint, _ := identity.OfCertificate(cert)
	return KeyOf(fingerprint)
}

// Secret is what an invited client knows and a stranger does not.
type Secret [10]byte

// NewSecret returns a random Secret.
func NewSecret() (s Secret) {
	rand.Read(s[:])
	return s
}

// Derive returns bytes for one purpose that reveal nothing of the secret.
func (s Secret) Derive(purpose string) []byte {
	mac := hmac.New(sha256.New, s[:])
	mac.Write([]byte(purpose))
	return mac.Sum(nil)
}

// Tag names an invite to those who may not learn its secret.
type Tag [8]byte

// Tag returns the public name of the invites that carry s.
func (s Secret) Tag() Tag { return Tag(s.Derive("tag")[:len(Tag{})]) }

// A code with more addresses than Berm writes is refused, since its reader would keep sending to each.
const (
	// maxDirect is for four addresses of the machine, a mapped port and one forwarded by hand.
	maxDirect = 6
	// maxPunch is for a socket's outside address and four of the machine, in an invite or a reply.
	maxPunch = 5
	// MaxRelayed is how many addresses at relays a reply may have besides.
	MaxRelayed = 4
)

// Invite is all that a client needs to find a host, know it and be let in.
type Invite struct {
	Key     Key
	Secret  Secret
	Expires time.Time // by the host's clock, to the second

	Direct     []netip.AddrPort // the game's port: on its own networks, and as mapped by the router
	Punch      []netip.AddrPort // the outside of the host's socket for hole punching
	Mapping    Mapping          // of the router in front of that socket
	Rendezvous string           // HOST:PORT of the server that introduces clients, if any
}

// String returns the code to give to a client.
func (inv Invite) String() string {
	body := binary.BigEndian.AppendUint32(nil, uint32(inv.Expires.Unix()))
	body = append(append(body, inv.Key[:]...), inv.Secret[:]...)
	for _, addr := range inv.Direct {
		body = appendAddress(body, roleDirect, addr)
	}
	for _, addr := range inv.Punch {
		body = appendAddress(body, rolePunch, addr)
	}
	if inv.Mapping != (Mapping{}) {
		body = appendMapping(body, inv.Mapping)
	}
	if inv.Rendezvous != "" {
		body = appendHostPort(body, roleRendezvous, inv.Rendezvous)
	}
	return encode(inviteWord, body)
}

// Parse reads an invite as a player pasted it. Only its host can say whether it
// has expired, because two machines' clocks may be days apart.
func Parse(text string) (Invite, error) {
	const fixed = 4 + len(Key{}) + len(Secret{})
	head, ways, err := decode(inviteWord, text, fixed)
	if err != nil {
		return Invite{}, err
	}
	inv := Invite{
		Expires: time.Unix(int64(binary.BigEndian.Uint32(head)), 0),
		Key:     Key(head[4:]),
		Secret:  Secret(head[4+len(Key{}):]),
	}
	for _, w := range ways {
		switch w.role {
		case roleDirect:
			inv.Direct = append(inv.Direct, w.addr)
		case rolePunch:
			inv.Punch = append(inv.Punch, w.addr)
		case roleMapping:
			inv.Mapping = w.mapping()
		case roleRendezvous:
			inv.Rendezvous = w.hostPort()
		}
	}
	if len(inv.Direct) > maxDirect || len(inv.Punch) > maxPunch {
		return Invite{}, &CodeError{Err: ErrMistyped}
	}
	return inv, nil
}
