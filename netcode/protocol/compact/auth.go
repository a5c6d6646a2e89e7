package compact

import (
	"crypto/ed25519"
	"crypto/tls"
	"fmt"

	"berm/netcode/identity"
	"berm/netcode/protocol/action"
)

// Secrets are what both ends of one TLS session, and nobody else, can derive
// from it. A man in the middle has two sessions, with different secrets.
type Secrets struct {
	up, down [keySize]byte // seal the client's datagrams, and the server's
	binding  [32]byte      // ties proofs to the session
}

// Export derives the secrets of a TLS session.
func Export(state tls.ConnectionState) (*Secrets, error) {
	var s Secrets
	material, err := state.ExportKeyingMaterial("EXPORTER-berm-compact-1", nil, 2*keySize+len(s.binding))
	if err != nil {
		return nil, fmt.Errorf("exporting keys: %w", err)
	}
	copy(s.up[:], material)
	copy(s.down[:], material[keySize:])
	copy(s.binding[:], material[2*keySize:])
	return &s, nil
}

// Hello returns a client's first command.
func (s *Secrets) Hello(key *identity.Key, run [16]byte, seats []action.Seat) *action.Hello {
	return &action.Hello{Key: [32]byte(key.Public()), Signature: [64]byte(key.Sign(s.bound("berm hello"))), Run: run, Seats: seats}
}

// Verify reports whether the sender of a Hello holds its key.
func (s *Secrets) Verify(hello *action.Hello) bool {
	return ed25519.Verify(hello.Key[:], s.bound("berm hello"), hello.Signature[:])
}

func (s *Secrets) bound(label string) []byte { return append([]byte(label), s.binding[:]...) }
