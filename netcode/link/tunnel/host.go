package tunnel

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/quic-go/quic-go"
	"golang.org/x/time/rate"

	"berm/netcode/internal/inbox"
	"berm/netcode/nat/invite"
	"berm/netcode/protocol/action"
)

const (
	// maxGreeting is how many connections may be yet to show an invite.
	maxGreeting       = 64
	unprovenPerSecond = 4
	queueDepth        = 4096
)

// Hello is what a client says of itself, after the invite's secret.
type Hello struct {
	ID   invite.ClientID
	Name string
}

func (h Hello) append(dst []byte) []byte {
	name := action.CleanName(h.Name)
	return append(append(append(dst, h.ID[:]...), byte(len(name))), name...)
}

func readHello(r io.Reader) (secret invite.Secret, h Hello, err error) {
	var head [len(secret) + len(h.ID) + 1]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return secret, h, err
	}
	name := make([]byte, head[len(head)-1])
	_, err = io.ReadFull(r, name)
	return invite.Secret(head[:]), Hello{invite.ClientID(head[len(secret):]), action.CleanName(string(name))}, err
}

// HostConn is the host's end of a link.
type HostConn struct {
	endpoint
	Hello Hello
}

// RTT returns the smoothed round trip to the client.
func (c *HostConn) RTT() time.Duration { return c.conn.ConnectionStats().SmoothedRTT }

// Lost reports whether the link ended because no carrier worked any more.
func (c *HostConn) Lost() bool {
	_, lost := errors.AsType[*quic.IdleTimeoutError](context.Cause(c.conn.Context()))
	return lost
}

// Host says how a Listener treats its clients.
type Host struct {
	Certificate  tls.Certificate
	SendDatagram func(p []byte, to netip.AddrPort)    // answers what came through HandleDatagram
	Admit        func(invite.Secret, Hello, Way) bool // judges a client's secret
	Serve        func(invite.Secret, *HostConn)       // takes an admitted client, on a goroutine of its own
}

// Listener accepts clients over any number of carriers.
type Listener struct {
	host      Host
	packets   *inbox.Conn
	transport *quic.Transport
	peers     peerTable
}

// Listen starts a Listener.
func Listen(host Host) (*Listener, error) {
	l := &Listener{host: host, peers: peerTable{byLabel: map[label]*peer{}}}
	l.packets = inbox.New(&net.UDPAddr{}, queueDepth, func(p []byte, to net.Addr) { to.(*peer).send(p) })
	// On the game's port a sender's address may be forged, and with pieces an answer would be six times what came. So there
	// it must prove its address first. Other carriers have proved theirs, and do so again only in a flood, to save memory.
	unproven := rate.NewLimiter(unprovenPerSecond, maxGreeting)
	l.transport = &quic.Transport{Conn: l.packets, VerifySourceAddress: func(from net.Addr) bool {
		_, onPort := from.(*peer).current().(portWriter)
		return onPort || !unproven.Allow()
	}}
	listener, err := l.transport.Listen(&tls.Config{
		Certificates: []tls.Certificate{host.Certificate}, NextProtos: []string{protocol}, SessionTicketsDisabled: true,
	}, quicConfig())
	if err != nil {
		return nil, fmt.Errorf("listening for guests: %w", err)
	}
	go l.accept(listener)
	return l, nil
}

// HandleDatagram takes a packet that came to the game's port. It does not
// block or keep p.
func (l *Listener) HandleDatagram(p []byte, from netip.AddrPort) {
	l.peers.handle(p, func() packetWriter { return portWriter{&l.host, from} }, l.packets)
}

// Carry takes packets from a carrier until it fails or the client has left it,
// and then closes it.
func (l *Listener) Carry(carrier Carrier) {
	defer carrier.Close()
	idle := time.AfterFunc(IdleTimeout, func() { carrier.Close() })
	defer idle.Stop()
	from := func() packetWriter { return carrier }
	pump(carrier, func(p []byte) {
		idle.Reset(IdleTimeout)
		l.peers.handle(p, from, l.packets)
	})
}

// Close drops every client without a word: close their links first.
func (l *Listener) Close() error { return errors.Join(l.transport.Close(), l.packets.Close()) }

func (l *Listener) accept(listener *quic.Listener) {
	greeting := make(chan struct{}, maxGreeting)
	for {
		conn, err := listener.Accept(context.Background())
		if err != nil {
			return
		}
		select {
		case greeting <- struct{}{}:
			go func() {
				hostConn, secret := l.greet(conn)
				<-greeting
				if hostConn == nil {
					_ = conn.CloseWithError(codeRefused, "")
					return
				}
				l.host.Serve(secret, hostConn)
			}()
		default:
			go conn.CloseWithError(codeBusy, "the host is busy") //nolint:errcheck // it always returns nil
		}
	}
}

// greet returns nil for a client that is not let in.
func (l *Listener) greet(conn *quic.Conn) (_ *HostConn, secret invite.Secret) {
	defer time.AfterFunc(handshakeTime, func() { _ = conn.CloseWithError(codeBusy, "too slow") }).Stop()
	remote := conn.RemoteAddr().(*peer)
	stream, err := conn.AcceptStream(conn.Context())
	if err != nil {
		return nil, secret
	}
	secret, hello, err := readHello(stream)
	if err != nil || !l.host.Admit(secret, hello, remote.current().Way()) {
		return nil, secret
	}
	key, err := exportPingKey(conn)
	if err != nil || !l.peers.add(conn.Context(), remote, key) {
		return nil, secret
	}
	if _, err := stream.Write([]byte{0}); err != nil {
		return nil, secret
	}
	c := &HostConn{endpoint: endpoint{sender: &remote.sender}, Hello: hello}
	c.start(conn, stream)
	return c, secret
}
