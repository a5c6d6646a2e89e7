package tunnel

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"sync"

	"github.com/quic-go/quic-go"
)

// A link moves between carriers beneath QUIC, which sees one address throughout.
// QUIC's own migration will not do: quic-go sends nothing on a new path while
// packets lost on the old one fill its congestion window.
//
// So the client starts every packet with a label, and pings outside QUIC. The
// host sends wherever the newest authentic ping came from.

// A label tells the host which link a packet belongs to.
type label [8]byte

// The first byte of a ping or a piece. That of a QUIC packet is firstQUIC or more.
const (
	kindProbe = 1 // asks for a pong
	kindClaim = 2 // asks for a pong, and for the link to use this carrier
	kindPong  = 3
	kindPiece = 4
	kindHeard = 5 // tells the size of a packet that has come whole
	firstQUIC = 0x40
)

const macSize = 16

// A pingKey signs the pings of one connection.
type pingKey []byte

func exportPingKey(conn *quic.Conn) (pingKey, error) {
	state := conn.ConnectionState().TLS
	return state.ExportKeyingMaterial("berm tunnel ping", nil, sha256.Size)
}

func (k pingKey) mac(text []byte) []byte {
	mac := hmac.New(sha256.New, k)
	mac.Write(text)
	return mac.Sum(nil)[:macSize]
}

func (k pingKey) seal(kind byte, number uint32, body []byte) []byte {
	p := append(binary.BigEndian.AppendUint32([]byte{kind}, number), body...)
	return append(p, k.mac(p)...)
}

func (k pingKey) open(p []byte) (kind byte, number uint32, body []byte, ok bool) {
	end := len(p) - macSize
	if k == nil || end < 5 || !hmac.Equal(p[end:], k.mac(p[:end])) {
		return 0, 0, nil, false
	}
	return p[0], binary.BigEndian.Uint32(p[1:]), p[5:end], true
}

// A sender sends one side's packets over the carrier in use.
type sender struct {
	prefix  []byte
	sizes   sizes
	sending sync.Mutex // held while a slow carrier writes, which mu must not be

	mu      sync.Mutex
	carrier packetWriter
	recent  [32][]byte // a ring
	next    int
}

// An packetWriter is the sending half of a Carrier.
type packetWriter interface {
	Write(p []byte) (int, error)
	Way() Way
}

func (r *sender) send(p []byte) {
	r.sending.Lock()
	defer r.sending.Unlock()
	r.mu.Lock()
	packet := append(append(r.recent[r.next][:0], r.prefix...), p...)
	r.recent[r.next], r.next = packet, (r.next+1)%len(r.recent)
	carrier := r.carrier
	r.mu.Unlock()
	r.write(carrier, packet)
}

// write sends a packet that has its prefix. One that cannot be sent is a lost one.
func (r *sender) write(carrier packetWriter, packet []byte) {
	_, _ = carrier.Write(packet)
	if p := packet[len(r.prefix):]; r.sizes.needsPieces(len(p)) {
		split(r.prefix, p, func(piece []byte) { _, _ = carrier.Write(piece) })
	}
}

func (r *sender) current() packetWriter {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.carrier
}

// switchTo repeats the latest packets on the new carrier. Their acknowledgement
// wakes QUIC, whose timers have backed off for as long as the old one was dead.
func (r *sender) switchTo(carrier packetWriter) {
	var again [][]byte
	r.mu.Lock()
	if r.carrier != carrier {
		r.carrier = carrier
		r.sizes.forget()
		for i := range r.recent {
			if p := r.recent[(r.next+i)%len(r.recent)]; p != nil {
				again = append(again, bytes.Clone(p))
			}
		}
	}
	r.mu.Unlock()
	for _, p := range again {
		r.write(carrier, p)
	}
}
