package tunnel

import (
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"berm/netcode/link"
)

const (
	// datagramDepth is how many datagrams wait to be sent, and packets to be read.
	datagramDepth = 128
	// linger is how long Close gives what was written to arrive.
	linger = 3 * time.Second
)

// endpoint is what the two ends of a link have in common.
type endpoint struct {
	conn   *quic.Conn
	stream *quic.Stream
	sender *sender

	outgoing chan *[]byte
	spare    sync.Pool

	writing    sync.Mutex // quic-go forbids closing a stream during a write
	closed     atomic.Bool
	open       context.Context // ends with Close or the connection
	markClosed context.CancelFunc
	peerDone   atomic.Bool
}

func (e *endpoint) start(conn *quic.Conn, stream *quic.Stream) {
	e.conn, e.stream = conn, stream
	e.open, e.markClosed = context.WithCancel(conn.Context())
	e.outgoing = make(chan *[]byte, datagramDepth)
	e.spare.New = func() any { return new([]byte) }
	go e.transmit()
}

// transmit has a goroutine of its own because quic-go waits when the line is full.
func (e *endpoint) transmit() {
	for {
		select {
		case p := <-e.outgoing:
			_ = e.conn.SendDatagram(*p) // a datagram that cannot be sent is a lost one
			e.spare.Put(p)
		case <-e.Done():
			return
		}
	}
}

// SendDatagram sends b or loses it.
func (e *endpoint) SendDatagram(b []byte) {
	p := e.spare.Get().(*[]byte)
	*p = append((*p)[:0], b...)
	select {
	case e.outgoing <- p:
	default:
		e.spare.Put(p)
	}
}

// ReceiveDatagram waits for a datagram, or for the link to end.
func (e *endpoint) ReceiveDatagram(b []byte) (int, error) {
	p, err := e.conn.ReceiveDatagram(e.open)
	if err != nil {
		return 0, net.ErrClosed
	}
	return copy(b, p), nil
}

// Read reads the stream.
func (e *endpoint) Read(p []byte) (int, error) {
	if e.closed.Load() {
		return 0, net.ErrClosed
	}
	n, err := e.stream.Read(p)
	err = e.translate(err)
	if errors.Is(err, io.EOF) {
		e.peerDone.Store(true)
	}
	return n, err
}

// Write writes to the stream.
func (e *endpoint) Write(p []byte) (int, error) {
	e.writing.Lock()
	defer e.writing.Unlock()
	if e.closed.Load() {
		return 0, net.ErrClosed
	}
	n, err := e.stream.Write(p)
	return n, e.translate(err)
}

// translate turns the ways in which QUIC ends into those of a TCP connection.
func (e *endpoint) translate(err error) error {
	if err == nil {
		return nil
	}
	if e.closed.Load() {
		return net.ErrClosed
	}
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok && closed.Remote && closed.ErrorCode == codeDone {
		return io.EOF
	}
	return err
}

// Close ends the link. The connection lasts until the peer has read the end of
// the stream and closed it, or for a short while if it does not.
func (e *endpoint) Close() error {
	if e.closed.Swap(true) {
		return nil
	}
	e.markClosed()
	_ = e.stream.SetDeadline(time.Now()) // wakes a reader and a writer; it cannot fail
	go func() {
		defer e.conn.CloseWithError(codeDone, "") //nolint:errcheck // it always returns nil
		e.writing.Lock()
		err := e.stream.Close()
		e.writing.Unlock()
		if err == nil && !e.peerDone.Load() {
			select {
			case <-e.Done():
			case <-time.After(linger):
			}
		}
	}()
	return nil
}

// Done is closed once the connection has ended.
func (e *endpoint) Done() <-chan struct{} { return e.conn.Context().Done() }

// Way describes the carrier in use.
func (e *endpoint) Way() Way { return e.sender.current().Way() }

// Path tells how the link reaches its peer now.
func (e *endpoint) Path() link.Path { return e.Way().Path }

// LocalAddr returns this side's outside address, if it is known.
func (e *endpoint) LocalAddr() net.Addr { return net.UDPAddrFromAddrPort(e.Way().Outside) }

// RemoteAddr returns the peer's address.
func (e *endpoint) RemoteAddr() net.Addr { return net.UDPAddrFromAddrPort(e.Way().Peer) }

// SetDeadline sets both deadlines of the stream.
func (e *endpoint) SetDeadline(t time.Time) error { return e.stream.SetDeadline(t) }

// SetReadDeadline sets the stream's read deadline.
func (e *endpoint) SetReadDeadline(t time.Time) error { return e.stream.SetReadDeadline(t) }

// SetWriteDeadline sets the stream's write deadline.
func (e *endpoint) SetWriteDeadline(t time.Time) error { return e.stream.SetWriteDeadline(t) }
