package compact

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"math"
	"sync"

	"berm/netcode/protocol/action"
)

// Marker starts every sealed datagram. Neither the classic dialect, STUN, TURN nor QUIC starts with it.
const Marker = 0xA5

const (
	keySize     = 16
	counterSize = 4
	idSize      = 4
	// SealOverhead is the most that sealing adds to a datagram.
	SealOverhead = 1 + idSize + counterSize + 16
	// LongestPing is the most that a client's datagram with a ping takes: a rider, a flag and a number. Any frame takes more.
	LongestPing = SealOverhead + HeaderSize + 2 + 1 + binary.MaxVarintLen32
	// ReplayWindow is how many datagrams may overtake one that is still accepted.
	ReplayWindow = 64
)

// Sealed reports whether a datagram that begins with b may be a sealed one.
func Sealed(b byte) bool { return b == Marker }

// Sender returns the client that a sealed datagram claims to come from.
func Sender(datagram []byte) (action.ID, bool) {
	if len(datagram) < SealOverhead {
		return 0, false
	}
	return action.ID(binary.LittleEndian.Uint32(datagram[1:])), true
}

// Sealer seals one connection's datagrams and opens its peer's.
type Sealer struct {
	out, in cipherState
}

// cipherState is the state of one direction of a connection's datagrams.
type cipherState struct {
	prefix []byte // what comes before the counter
	aead   cipher.AEAD

	mu      sync.Mutex
	nonce   [12]byte
	counter uint32 // the highest one used or accepted
	seen    uint64 // bit n: counter−n was accepted
}

// ClientSealer returns the sealer of the client with an id.
func (s *Secrets) ClientSealer(id action.ID) *Sealer {
	sealer := &Sealer{}
	s.key(&sealer.out, &sealer.in, id)
	return sealer
}

// ServerSealer returns the server's sealer for the client with an id.
func (s *Secrets) ServerSealer(id action.ID) *Sealer {
	sealer := &Sealer{}
	s.key(&sealer.in, &sealer.out, id)
	return sealer
}

func (s *Secrets) key(up, down *cipherState, id action.ID) {
	up.aead, up.prefix = newAEAD(s.up), binary.LittleEndian.AppendUint32([]byte{Marker}, uint32(id))
	down.aead, down.prefix = newAEAD(s.down), []byte{Marker}
}

func newAEAD(key [keySize]byte) cipher.AEAD {
	block, _ := aes.NewCipher(key[:]) // neither call can fail with a key of this size
	aead, _ := cipher.NewGCM(block)
	return aead
}

// Seal appends a datagram that holds content. Once the counter is used up,
// after years, it appends nothing rather than repeat a nonce.
func (s *Sealer) Seal(dst, content []byte) []byte {
	w := &s.out
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.counter == math.MaxUint32 {
		return dst
	}
	w.counter++
	binary.LittleEndian.PutUint32(w.nonce[:], w.counter)
	dst = append(append(dst, w.prefix...), w.nonce[:counterSize]...)
	return w.aead.Seal(dst, w.nonce[:], content, w.prefix)
}

// Open decrypts a datagram in place, and tells whether it is the newest so
// far. It refuses one that was changed, was seen before or is too old to tell.
func (s *Sealer) Open(datagram []byte) (content []byte, newest, ok bool) {
	w := &s.in
	header := len(w.prefix) + counterSize
	if len(datagram) < header {
		return nil, false, false
	}
	counter := binary.LittleEndian.Uint32(datagram[len(w.prefix):])
	w.mu.Lock()
	defer w.mu.Unlock()
	newest = counter > w.counter
	if age := w.counter - counter; !newest && (age >= ReplayWindow || w.seen>>age&1 == 1) {
		return nil, false, false
	}
	binary.LittleEndian.PutUint32(w.nonce[:], counter)
	content, err := w.aead.Open(datagram[header:header], w.nonce[:], datagram[header:], datagram[:len(w.prefix)])
	if err != nil {
		return nil, false, false
	}
	if newest { // the window moves only for a datagram that is genuine
		w.seen, w.counter = w.seen<<(counter-w.counter), counter
	}
	w.seen |= 1 << (w.counter - counter)
	return content, newest, true
}
