package tunnel

import (
	"context"
	"net/netip"
	"sync"

	"berm/netcode/internal/inbox"
	"berm/netcode/link"
)

// A peer is the one address at which the host's QUIC sees a client.
type peer struct {
	sender
	name string // the label, and where its first packet came from
	key  pingKey

	pinging   sync.Mutex
	lastClaim uint32
}

func (*peer) Network() string  { return "tunnel" }
func (p *peer) String() string { return p.name }

// answer takes a ping. An old claim, late or replayed, moves nothing.
func (p *peer) answer(ping []byte, from packetWriter) {
	kind, number, body, ok := p.key.open(ping)
	if ok && kind == kindHeard {
		p.sizes.takeReport(body)
	}
	if !ok || kind != kindProbe && kind != kindClaim {
		return
	}
	p.pinging.Lock()
	fresh := number > p.lastClaim
	if fresh && kind == kindClaim {
		p.lastClaim = number
	}
	p.pinging.Unlock()
	var seen []byte
	if kind == kindClaim {
		if !fresh {
			return
		}
		p.switchTo(from)
		seen, _ = from.Way().Peer.MarshalBinary() // it cannot fail
	}
	_, _ = from.Write(p.key.seal(kindPong, number, seen)) // or it is lost
	if report := p.sizes.report(); report != nil {
		_, _ = p.current().Write(p.key.seal(kindHeard, number, report)) // likewise
	}
}

// peerTable holds the peers of the admitted clients. Any other is kept only by
// QUIC, and only during a handshake.
type peerTable struct {
	mu      sync.RWMutex
	byLabel map[label]*peer
	pieces  assembler
}

// handle takes a packet from a client. It asks where the packet came from only
// when that matters, which spares most packets an allocation.
func (t *peerTable) handle(p []byte, from func() packetWriter, quic *inbox.Conn) {
	if len(p) <= len(label{}) {
		return
	}
	id, p := label(p), p[len(label{}):]
	t.mu.RLock()
	known := t.byLabel[id]
	t.mu.RUnlock()
	deliver := func(packet []byte) {
		if known != nil {
			quic.Deliver(packet, known)
			return
		}
		// With the address in its name, QUIC's proof that a sender can receive holds for that address alone.
		carrier := from()
		quic.Deliver(packet, &peer{name: string(id[:]) + carrier.Way().Peer.String(), sender: sender{carrier: carrier}})
	}
	switch {
	case p[0] == kindPiece:
		t.pieces.add(p, deliver)
	case p[0] >= firstQUIC:
		if known != nil {
			known.sizes.hear(len(p))
		}
		deliver(p)
	case known != nil:
		known.answer(p, from())
	}
}

// add keeps a peer until ctx ends, unless its label is taken.
func (t *peerTable) add(ctx context.Context, p *peer, key pingKey) bool {
	id := label([]byte(p.name))
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byLabel[id] != nil {
		return false
	}
	p.key, t.byLabel[id] = key, p
	context.AfterFunc(ctx, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.byLabel, id)
	})
	return true
}

// portWriter is the way back to a client that sends to the game's own port.
type portWriter struct {
	host *Host
	to   netip.AddrPort
}

func (o portWriter) Way() Way { return Way{Path: link.Direct, Peer: o.to} }

func (o portWriter) Write(p []byte) (int, error) {
	o.host.SendDatagram(p, o.to)
	return len(p), nil
}
