package conn

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"sync/atomic"

	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/compact"
)

// readBuffer is small because a server has thousands. Longer packets pass by it.
const readBuffer = 512

// Conn is a connection. One goroutine reads it; any may send, and none waits for the peer.
type Conn struct {
	raw    *bufferedConn
	half   halfCloser // nil unless the stream is one
	meter  *Meter
	ctx    context.Context
	cancel context.CancelCauseFunc

	// Set during the handshake, before the Conn is shared.
	stream    net.Conn      // raw, or TLS over it
	plaintext *bufio.Reader // over TLS, for which each read costs as much as decoding a packet
	dialect   dialect
	secrets   *compact.Secrets
	sealer    *compact.Sealer
	password  *compact.Exchange // nil unless the password was asked for, and proved

	// Owned by the reading goroutine.
	classic classic.Decoder
	compact compact.Decoder

	datagrams atomic.Pointer[link.Sender] // nil while the stream stands in
	outbox    outbox
}

type halfCloser interface{ CloseWrite() error }

type bufferedConn struct {
	net.Conn
	r *bufio.Reader
}

func (b *bufferedConn) Read(p []byte) (int, error) { return b.r.Read(p) }

// NewConn takes over a stream, on which everything starts in the classic dialect.
func NewConn(stream net.Conn, meter *Meter) *Conn {
	half, _ := stream.(halfCloser)
	stream = &meteredConn{stream, meter}
	raw := &bufferedConn{stream, bufio.NewReaderSize(stream, readBuffer)}
	c := &Conn{raw: raw, half: half, meter: meter, stream: raw, dialect: newestClassic}
	c.ctx, c.cancel = context.WithCancelCause(context.Background())
	return c
}

// Can reports whether the peer knows a kind of action.
func (c *Conn) Can(kind action.Kind) bool { return c.dialect.can(kind) }

// Secure reports whether the connection is encrypted, and its datagrams prove their sender.
func (c *Conn) Secure() bool { return c.dialect == compactDialect }

// PasswordProved reports whether both ends have shown that they know the join password.
func (c *Conn) PasswordProved() bool { return c.password != nil }

// Dialect names the dialect, for people: "classic" or "compact".
func (c *Conn) Dialect() string {
	if c.dialect == compactDialect {
		return "compact"
	}
	return "classic"
}

// Read returns the stream's next action. A frame is valid until the next call.
// After an error that wraps [action.ErrContent], reading can go on.
func (c *Conn) Read() (action.Packet, error) {
	if c.dialect == compactDialect {
		return c.compact.Read(c.plaintext)
	}
	for {
		// An X-Moto whose physics has gone wrong sends such frames, and its server relays them.
		if p, err := c.classic.Read(c.raw.r); !errors.Is(err, classic.ErrFrame) {
			return p, err
		}
	}
}

// Context ends, with the reason as its cause, when the connection starts to close.
func (c *Conn) Context() context.Context { return c.ctx }

// Close closes the connection at once. The first reason given is kept.
func (c *Conn) Close(reason error) {
	c.cancel(reason)
	_ = c.raw.Close() // below TLS, whose own Close would wait for a peer that does not read
}

// Linger is for the reading goroutine after [Conn.Finish]. It discards what
// still arrives, since closing on unread data could destroy our last words.
func (c *Conn) Linger() {
	_, _ = io.CopyN(io.Discard, c.raw, 1<<20)
	c.outbox.writer.Wait()
	c.Close(nil)
}
