package tunnel

import (
	"context"
	"net/netip"
	"sync"

	"berm/netcode/internal/inbox"
	"berm/netcode/link"
)

// A peer is the one address at which the host's QUIC sees a guest.
type peer struct {
	sender
	name string // the label
	key  pingKey

	pinging   sync.Mutex
	lastClaim uint32
}

func (*peer) Network() string  { return "tunnel" }
func (b *peer) String() string { return b.name }

// answer takes a ping. An old claim, late or replayed, moves nothing.
func (b *peer) answer(p []byte, from packetWriter) {
	kind, number, _, ok := b.key.open(p)
	if !ok || kind == kindPong {
		return
	}
	b.pinging.Lock()
	fresh := number > b.lastClaim
	if fresh && kind == kindClaim {
		b.lastClaim = number
	}
	b.pinging.Unlock()
	var seen []byte
	if kind == kindClaim {
		if !fresh {
			return
		}
		b.switchTo(from)
		seen, _ = from.Way().Peer.MarshalBinary() // it cannot fail
	}
	_, _ = from.Write(b.key.seal(kindPong, number, seen)) // or it is lost
}

// peerTable holds those of the guests who are in. A stranger's is kept only by
// QUIC, and only during a handshake.
type peerTable struct {
	mu      sync.RWMutex
	byLabel map[label]*peer
}

// handle takes a packet from a guest. It asks where the packet came from only
// when that matters, which spares most packets an allocation.
func (bs *peerTable) handle(p []byte, from func() packetWriter, quic *inbox.Conn) {
	if len(p) <= len(label{}) {
		return
	}
	id, p := label(p), p[len(label{}):]
	bs.mu.RLock()
	b := bs.byLabel[id]
	bs.mu.RUnlock()
	switch {
	case p[0] >= firstQUIC && b == nil:
		quic.Deliver(p, &peer{name: string(id[:]), sender: sender{carrier: from()}})
	case p[0] >= firstQUIC:
		quic.Deliver(p, b)
	case b != nil:
		b.answer(p, from())
	}
}

// moor keeps a berth until ctx ends, unless its label is taken.
func (bs *peerTable) moor(ctx context.Context, b *peer, key pingKey) bool {
	id := label([]byte(b.name))
	bs.mu.Lock()
	defer bs.mu.Unlock()
	if bs.byLabel[id] != nil {
		return false
	}
	b.key, bs.byLabel[id] = key, b
	context.AfterFunc(ctx, func() {
		bs.mu.Lock()
		defer bs.mu.Unlock()
		delete(bs.byLabel, id)
	})
	return true
}

// portWriter is the way back to a guest who sends to the game's own port.
type portWriter struct {
	host *Host
	to   netip.AddrPort
}

func (o portWriter) Way() Way { return Way{Path: link.Direct, Peer: o.to} }

func (o portWriter) Write(p []byte) (int, error) {
	o.host.SendDatagram(p, o.to)
	return len(p), nil
}
