package compact

import (
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/tls"
	"fmt"
	"slices"

	"github.com/gtank/ristretto255"
	"golang.org/x/text/unicode/norm"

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

// Exchange is one side of the proof of a join password. It is a Diffie-Hellman
// exchange whose generator comes from the password and the session, as in
// CPace. A false server or client learns only whether its one guess was right:
// nothing that is sent lets it try others afterwards.
type Exchange struct {
	binding []byte
	secret  *ristretto255.Scalar
	share   [32]byte
}

// Exchange starts a proof.
func (s *Secrets) Exchange(password string) *Exchange {
	var random [64]byte
	rand.Read(random[:])
	e := &Exchange{binding: s.bound("berm password"), secret: ristretto255.NewScalar().FromUniformBytes(random[:])}
	hash := sha512.Sum512(slices.Concat(e.binding, []byte(norm.NFC.String(password))))
	generator := ristretto255.NewElement().FromUniformBytes(hash[:])
	e.share = [32]byte(generator.ScalarMult(e.secret, generator).Encode(nil))
	return e
}

// Challenge is the server's part.
func (e *Exchange) Challenge() *action.Challenge { return &action.Challenge{Share: e.share} }

// Prove is the client's answer. It fails if the challenge is malformed.
func (e *Exchange) Prove(challenge *action.Challenge) (*action.Proof, bool) {
	tag, ok := e.tag(challenge.Share, challenge.Share, e.share)
	return &action.Proof{Share: e.share, Tag: tag}, ok
}

// Check reports whether the client used the same password.
func (e *Exchange) Check(proof *action.Proof) bool {
	tag, ok := e.tag(proof.Share, e.share, proof.Share)
	return ok && hmac.Equal(tag[:], proof.Tag[:])
}

func (e *Exchange) tag(theirs, server, client [32]byte) (tag [32]byte, ok bool) {
	point := ristretto255.NewElement()
	// The neutral element would give the same key for every password.
	if point.Decode(theirs[:]) != nil || point.Equal(ristretto255.NewElement()) == 1 {
		return tag, false
	}
	mac := hmac.New(sha256.New, point.ScalarMult(e.secret, point).Encode(nil))
	mac.Write(slices.Concat(e.binding, server[:], client[:]))
	return [32]byte(mac.Sum(nil)), true
}
