// Package inbox provides a net.PacketConn with no socket of its own. It lets a
// library that wants a socket, such as QUIC or TURN, share one or run over
// several.
package inbox

import (
	"net"
	"os"
	"sync"
	"time"

	"github.com/pion/transport/v5/deadline"
)

// MaxPacket is the size of the largest packet that a Conn takes.
const MaxPacket = 1500

// Conn reads the packets given to Deliver and writes through a function.
type Conn struct {
	local   net.Addr
	send    func(p []byte, to net.Addr)
	queue   chan *packet
	spare   sync.Pool
	expiry  *deadline.Deadline
	closed  chan struct{}
	closing sync.Once
}

type packet struct {
	from net.Addr
	size int
	data [MaxPacket]byte
}

// New returns a Conn that holds up to depth unread packets. Like a real
// network, send may lose a packet without saying so; it must not keep p.
func New(local net.Addr, depth int, send func(p []byte, to net.Addr)) *Conn {
	return &Conn{
		local:  local,
		send:   send,
		queue:  make(chan *packet, depth),
		spare:  sync.Pool{New: func() any { return new(packet) }},
		expiry: deadline.New(),
		closed: make(chan struct{}),
	}
}

// Deliver copies p for a reader. It never blocks: p is lost if it is too large
// or the queue is full.
func (c *Conn) Deliver(p []byte, from net.Addr) {
	if len(p) > MaxPacket {
		return
	}
	next := c.spare.Get().(*packet)
	next.from, next.size = from, copy(next.data[:], p)
	select {
	case c.queue <- next:
	default:
		c.spare.Put(next)
	}
}

// ReadFrom waits for the next delivered packet.
func (c *Conn) ReadFrom(p []byte) (int, net.Addr, error) {
	select {
	case next := <-c.queue:
		defer c.spare.Put(next)
		return copy(p, next.data[:next.size]), next.from, nil
	case <-c.expiry.Done():
		return 0, nil, os.ErrDeadlineExceeded
	case <-c.closed:
		return 0, nil, net.ErrClosed
	}
}

// WriteTo hands p to the send function.
func (c *Conn) WriteTo(p []byte, to net.Addr) (int, error) {
	c.send(p, to)
	return len(p), nil
}

// Close ends all reads.
func (c *Conn) Close() error {
	c.closing.Do(func() { close(c.closed) })
	return nil
}

// LocalAddr returns the address given to New.
func (c *Conn) LocalAddr() net.Addr { return c.local }

// SetDeadline is SetReadDeadline, as writes do not wait.
func (c *Conn) SetDeadline(t time.Time) error { return c.SetReadDeadline(t) }

// SetReadDeadline makes reads fail from t on.
func (c *Conn) SetReadDeadline(t time.Time) error {
	c.expiry.Set(t)
	return nil
}

// SetWriteDeadline does nothing, as writes do not wait.
func (c *Conn) SetWriteDeadline(time.Time) error { return nil }

// SetReadBuffer does nothing. Without it quic-go prints a warning.
func (c *Conn) SetReadBuffer(int) error { return nil }

// SetWriteBuffer does nothing. Without it quic-go prints a warning.
func (c *Conn) SetWriteBuffer(int) error { return nil }
