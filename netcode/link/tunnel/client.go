package tunnel

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/quic-go/quic-go"

	"berm/netcode/internal/inbox"
	"berm/netcode/link"
	"berm/netcode/nat/invite"
)

// ErrWrongHost means that whoever answered does not hold the invite's key.
var ErrWrongHost = errors.New("not the host who made this invite")

// HandshakeError means that the host stopped answering before the link was made.
type HandshakeError struct{ Err error }

func (e *HandshakeError) Error() string { return "the host stopped answering: " + e.Err.Error() }
func (e *HandshakeError) Unwrap() error { return e.Err }

// Timeout tells a session that another try may work.
func (*HandshakeError) Timeout() bool { return true }

const (
	moveTime   = 3 * time.Second
	probeEvery = 100 * time.Millisecond
	// overlap is how long a carrier is still read after the link has left it.
	overlap = 2 * time.Second
)

// ClientConn is the client's end of a link.
type ClientConn struct {
	endpoint
	packets  *inbox.Conn
	pieces   assembler
	meter    meter
	lastPing atomic.Uint32
	released chan struct{}

	mu   sync.Mutex
	key  pingKey        // nil during the handshake
	seen netip.AddrPort // this side, as the host's latest pong had it
}

// hostAddr is where the client's QUIC believes the host to be, on every carrier.
func hostAddr() net.Addr { return &net.UDPAddr{IP: net.IPv4(192, 0, 2, 2), Port: 1} }

// Dial connects to the host of an invite over a carrier, which it takes over.
func Dial(ctx context.Context, carrier Carrier, inv invite.Invite, who Hello) (*ClientConn, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTime)
	defer cancel()
	out := &sender{prefix: make([]byte, len(label{})), carrier: carrier}
	rand.Read(out.prefix)
	c := &ClientConn{endpoint: endpoint{sender: out}, released: make(chan struct{})}
	c.packets = inbox.New(&net.UDPAddr{}, datagramDepth, func(p []byte, _ net.Addr) { out.send(p) })
	transport := &quic.Transport{Conn: c.packets}
	release := func() {
		transport.Close()
		c.packets.Close()
		out.current().(Carrier).Close()
		close(c.released)
	}
	go c.read(carrier, nil)
	conn, stream, err := handshake(ctx, transport, inv, who)
	if err == nil {
		c.mu.Lock()
		c.key, err = exportPingKey(conn)
		c.mu.Unlock()
	}
	if err != nil {
		release()
		return nil, err
	}
	c.meter.restart()
	c.start(conn, stream)
	go func() {
		defer release()
		c.pingUntilDone()
	}()
	return c, nil
}

func handshake(ctx context.Context, transport *quic.Transport, inv invite.Invite, who Hello) (*quic.Conn, *quic.Stream, error) {
	conn, err := transport.Dial(ctx, hostAddr(), &tls.Config{
		NextProtos:         []string{protocol},
		InsecureSkipVerify: true, // no authority vouches for a player: the invite does
		VerifyConnection: func(state tls.ConnectionState) error {
			if invite.KeyIn(state.PeerCertificates[0]) != inv.Key {
				return ErrWrongHost
			}
			return nil
		},
	}, quicConfig())
	if errors.Is(err, ErrWrongHost) {
		return nil, nil, ErrWrongHost
	} else if err != nil {
		return nil, nil, &HandshakeError{Err: err}
	}
	defer context.AfterFunc(ctx, func() { _ = conn.CloseWithError(codeDone, "") })()
	stream, err := conn.OpenStream()
	if err == nil {
		_, err = stream.Write(who.append(inv.Secret[:]))
	}
	if err == nil {
		_, err = io.ReadFull(stream, make([]byte, 1))
	}
	if closed, ok := errors.AsType[*quic.ApplicationError](err); ok && closed.ErrorCode == codeRefused {
		return nil, nil, invite.ErrExpired
	} else if err != nil {
		return nil, nil, &HandshakeError{Err: err}
	}
	return conn, stream, nil
}

// read takes in a carrier's packets, and tells of each pong that comes over it.
func (c *ClientConn) read(carrier Carrier, ponged chan<- struct{}) {
	host := hostAddr()
	deliver := func(packet []byte) { c.packets.Deliver(packet, host) }
	pump(carrier, func(p []byte) {
		switch {
		case len(p) == 0:
		case p[0] >= firstQUIC:
			c.sender.sizes.hear(len(p))
			deliver(p)
		case p[0] == kindPiece:
			c.pieces.add(p, deliver)
		case c.takePing(p) == kindPong:
			select {
			case ponged <- struct{}{}:
			default:
			}
		}
	})
}

// takePing returns the kind of a ping from the host, or zero if it is not authentic.
func (c *ClientConn) takePing(p []byte) byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	kind, number, body, _ := c.key.open(p)
	switch kind {
	case kindHeard:
		c.sender.sizes.takeReport(body)
	case kindPong:
		c.meter.answer(number)
		if len(body) > 0 && c.seen.UnmarshalBinary(body) == nil {
			c.seen = netip.AddrPortFrom(c.seen.Addr().WithZone(""), c.seen.Port())
		}
	}
	return kind
}

func (c *ClientConn) pingUntilDone() {
	for ticks := time.Tick(pingEvery); ; {
		c.claim()
		select {
		case <-ticks:
		case <-c.Done():
			return
		}
	}
}

func (c *ClientConn) claim() {
	number := c.lastPing.Add(1)
	c.meter.sent(number)
	c.ping(c.sender.current(), kindClaim, number, nil)
	if report := c.sender.sizes.report(); report != nil {
		c.ping(c.sender.current(), kindHeard, number, report)
	}
}

func (c *ClientConn) ping(over packetWriter, kind byte, number uint32, body []byte) {
	_, _ = over.Write(slices.Concat(c.sender.prefix, c.key.seal(kind, number, body))) // or it is lost
}

// Released is closed once the link has ended and its carrier is closed.
func (c *ClientConn) Released() <-chan struct{} { return c.released }

// Health returns the round trip and loss of the carrier in use.
func (c *ClientConn) Health() Health { return c.meter.health() }

// Outside returns this side's address on the internet, if it is known.
func (c *ClientConn) Outside() netip.AddrPort {
	way := c.Way()
	c.mu.Lock()
	defer c.mu.Unlock()
	if way.Path != link.Relayed && c.seen.IsValid() {
		return c.seen
	}
	return way.Outside
}

// Move continues the link over another carrier, which it takes over, once the
// host has answered on it. It is for one goroutine at a time.
func (c *ClientConn) Move(carrier Carrier) error {
	ponged := make(chan struct{}, 1)
	go c.read(carrier, ponged)
	if !c.probe(carrier, ponged) {
		carrier.Close()
		return fmt.Errorf("the host does not answer on the %s path", carrier.Way().Path)
	}
	previous := c.sender.current().(Carrier)
	time.AfterFunc(overlap, func() { previous.Close() })
	c.meter.restart()
	c.ping(carrier, kindClaim, c.lastPing.Add(1), nil) // first, so that the answers to what follows come this way
	c.sender.switchTo(carrier)
	context.AfterFunc(c.conn.Context(), func() { // in case the link has ended meanwhile
		<-c.released
		carrier.Close()
	})
	return nil
}

func (c *ClientConn) probe(carrier Carrier, ponged <-chan struct{}) bool {
	for range moveTime / probeEvery {
		c.ping(carrier, kindProbe, c.lastPing.Add(1), nil)
		select {
		case <-ponged:
			return true
		case <-c.Done():
			return false
		case <-time.After(probeEvery):
		}
	}
	return false
}
