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

const (
	moveTime   = 3 * time.Second
	probeEvery = 100 * time.Millisecond
	// overlap is how long a carrier is still read after the link has left it.
	overlap = 2 * time.Second
)

// ClientConn is the guest's end of a link.
type ClientConn struct {
	endpoint
	packets  *inbox.Conn
	meter    meter
	lastPing atomic.Uint32
	released chan struct{}

	mu   sync.Mutex
	key  pingKey        // nil during the handshake
	seen netip.AddrPort // this side, as the host's latest pong had it
}

// hostAddr is where the guest's QUIC believes the host to be, on every carrier.
func hostAddr() net.Addr { return &net.UDPAddr{IP: net.IPv4(192, 0, 2, 2), Port: 1} }

// Dial connects to the host of an invite over a carrier, which it takes over.
func Dial(ctx context.Context, carrier Carrier, inv invite.Invite, who Hello) (*ClientConn, error) {
	ctx, cancel := context.WithTimeout(ctx, handshakeTime)
	defer cancel()
	out := &sender{prefix: make([]byte, len(label{})), carrier: carrier}
	rand.Read(out.prefix)
	g := &ClientConn{released: make(chan struct{})}
	g.packets = inbox.New(&net.UDPAddr{}, datagramDepth, func(p []byte, _ net.Addr) { out.send(p) })
	transport := &quic.Transport{Conn: g.packets}
	release := func() {
		transport.Close()
		g.packets.Close()
		out.current().(Carrier).Close()
		close(g.released)
	}
	go g.read(carrier, nil)
	conn, stream, err := handshake(ctx, transport, inv, who)
	if err == nil {
		g.mu.Lock()
		g.key, err = exportPingKey(conn)
		g.mu.Unlock()
	}
	if err != nil {
		release()
		return nil, err
	}
	g.meter.restart()
	g.start(conn, stream, out)
	go func() {
		defer release()
		g.pingUntilDone()
	}()
	return g, nil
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
func (g *ClientConn) read(carrier Carrier, ponged chan<- struct{}) {
	host := hostAddr()
	pump(carrier, func(p []byte) {
		if len(p) > 0 && p[0] >= firstQUIC {
			g.packets.Deliver(p, host)
			return
		}
		g.mu.Lock()
		defer g.mu.Unlock()
		if kind, number, body, ok := g.key.open(p); ok && kind == kindPong {
			g.meter.answer(number)
			if len(body) > 0 && g.seen.UnmarshalBinary(body) == nil {
				g.seen = netip.AddrPortFrom(g.seen.Addr().WithZone(""), g.seen.Port())
			}
			select {
			case ponged <- struct{}{}:
			default:
			}
		}
	})
}

func (g *ClientConn) pingUntilDone() {
	for ticks := time.Tick(pingEvery); ; {
		g.claim()
		select {
		case <-ticks:
		case <-g.Done():
			return
		}
	}
}

func (g *ClientConn) claim() {
	number := g.lastPing.Add(1)
	g.meter.sent(number)
	g.ping(g.rail.current(), kindClaim, number)
}

func (g *ClientConn) ping(over packetWriter, kind byte, number uint32) {
	_, _ = over.Write(slices.Concat(g.rail.prefix, g.key.seal(kind, number, nil))) // or it is lost
}

// Released is closed once the link has ended and its carrier is closed.
func (g *ClientConn) Released() <-chan struct{} { return g.released }

// Health returns the round trip and loss of the carrier in use.
func (g *ClientConn) Health() Health { return g.meter.health() }

// Outside returns this side's address on the internet, if it is known.
func (g *ClientConn) Outside() netip.AddrPort {
	way := g.Way()
	g.mu.Lock()
	defer g.mu.Unlock()
	if way.Path != link.Relayed && g.seen.IsValid() {
		return g.seen
	}
	return way.Outside
}

// Move continues the link over another carrier, which it takes over, once the
// host has answered on it. It is for one goroutine at a time.
func (g *ClientConn) Move(carrier Carrier) error {
	ponged := make(chan struct{}, 1)
	go g.read(carrier, ponged)
	if !g.probe(carrier, ponged) {
		carrier.Close()
		return fmt.Errorf("the host does not answer on the %s path", carrier.Way().Path)
	}
	previous := g.rail.current().(Carrier)
	time.AfterFunc(overlap, func() { previous.Close() })
	g.meter.restart()
	g.ping(carrier, kindClaim, g.lastPing.Add(1)) // first, so that the answers to what follows come this way
	g.rail.switchTo(carrier)
	context.AfterFunc(g.conn.Context(), func() { // in case the link has ended meanwhile
		<-g.released
		carrier.Close()
	})
	return nil
}

func (g *ClientConn) probe(carrier Carrier, ponged <-chan struct{}) bool {
	for range moveTime / probeEvery {
		g.ping(carrier, kindProbe, g.lastPing.Add(1))
		select {
		case <-ponged:
			return true
		case <-g.Done():
			return false
		case <-time.After(probeEvery):
		}
	}
	return false
}
