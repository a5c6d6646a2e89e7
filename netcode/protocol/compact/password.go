package compact

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"slices"

	"github.com/gtank/ristretto255"
	"golang.org/x/text/unicode/norm"

	"berm/netcode/protocol/action"
)

// Exchange is one side of the proof of a join password, in which each side shows the other that
// it knows it. It is a Diffie-Hellman exchange whose generator comes from the password and the
// session, as in CPace. A false server or client learns only whether its one guess was right:
// nothing that is sent lets it try others afterwards.
type Exchange struct {
	binding []byte
	secret  *ristretto255.Scalar
	share   [32]byte

	// Set once the other side's share is known.
	key, transcript []byte
}

// Exchange starts a proof.
func (s *Secrets) Exchange(password string) *Exchange {
	var random [64]byte
	rand.Read(random[:])
	return s.exchange(password, random)
}

func (s *Secrets) exchange(password string, random [64]byte) *Exchange {
	// SetUniformBytes fails only for a length other than 64.
	secret, _ := ristretto255.NewScalar().SetUniformBytes(random[:])
	e := &Exchange{binding: s.bound("berm password"), secret: secret}
	hash := sha512.Sum512(slices.Concat(e.binding, []byte(norm.NFC.String(password))))
	generator, _ := ristretto255.NewIdentityElement().SetUniformBytes(hash[:])
	e.share = [32]byte(generator.ScalarMult(e.secret, generator).Bytes())
	return e
}

// Challenge is the server's first part.
func (e *Exchange) Challenge() *action.Challenge { return &action.Challenge{Share: e.share} }

// Prove is the client's answer. It fails if the challenge is malformed.
func (e *Exchange) Prove(challenge *action.Challenge) (*action.Proof, bool) {
	if !e.agree(challenge.Share, challenge.Share, e.share) {
		return nil, false
	}
	return &action.Proof{Share: e.share, Tag: e.tag("")}, true
}

// Check reports whether the client used the same password.
func (e *Exchange) Check(proof *action.Proof) bool {
	return e.agree(proof.Share, e.share, proof.Share) && sameTag(e.tag(""), proof.Tag)
}

// ServerTag is the server's own proof, for its [action.Welcome] after a Check that passed.
func (e *Exchange) ServerTag() [32]byte { return e.tag("server") }

// CheckServer reports, after Prove, whether the server used the same password.
func (e *Exchange) CheckServer(welcome *action.Welcome) bool {
	return sameTag(e.ServerTag(), welcome.Tag)
}

// agree derives the key from the other side's share, and reports whether that is a valid one.
func (e *Exchange) agree(theirs, server, client [32]byte) bool {
	point, err := ristretto255.NewIdentityElement().SetCanonicalBytes(theirs[:])
	// The neutral element would give the same key for every password.
	if err != nil || point.Equal(ristretto255.NewIdentityElement()) == 1 {
		return false
	}
	e.key = point.ScalarMult(e.secret, point).Bytes()
	e.transcript = slices.Concat(e.binding, server[:], client[:])
	return true
}

// tag signs the transcript and a label, which keeps one side from echoing the other's tag.
func (e *Exchange) tag(label string) [32]byte {
	mac := hmac.New(sha256.New, e.key)
	mac.Write(e.transcript)
	mac.Write([]byte(label))
	return [32]byte(mac.Sum(nil))
}

func sameTag(a, b [32]byte) bool { return hmac.Equal(a[:], b[:]) }
