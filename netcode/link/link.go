// Package link carries bytes between a client and a server: a reliable stream
// and, beside it, datagrams that may be lost, repeated or reordered.
package link

import (
	"context"
	"net"
	"net/netip"
	"time"
)

// MaxDatagram is the size of the largest datagram that is sent on a link. It
// leaves room for QUIC and a relay within IPv6's smallest MTU.
const MaxDatagram = 1150

// Link is one end of a connection. Its stream is the [net.Conn], whose
// deadlines must work. Close ends the stream and the datagrams, but what was
// written before it still arrives.
type Link interface {
	net.Conn
	// SendDatagram sends b or loses it. It does not wait for the peer, keeps
	// nothing of b, and may be called from several goroutines.
	SendDatagram(b []byte)
	// ReceiveDatagram waits for a datagram and copies it into b. It fails only
	// once the link has ended.
	ReceiveDatagram(b []byte) (int, error)
	// Path tells how the link reaches its peer.
	Path() Path
}

// Dialer makes a new link to one server each time it is called. The context
// bounds the attempt, not the link.
type Dialer func(ctx context.Context) (Link, error)

// Path is a way of reaching a peer.
type Path string

// The paths. Only a direct one leaves it to its user to keep NAT mappings alive.
const (
	Direct  Path = "direct"  // TCP and UDP to the server's port
	Punched Path = "punched" // through holes in both routers
	Relayed Path = "relayed" // through a third machine
	Memory  Path = "memory"  // within one process
)

// HandshakeTime returns how long a handshake may take on the path, given the usual time. A hole or a relay gets
// enough for a very lossy line: only invited players have one, and to find another may take a new reply code.
func (p Path) HandshakeTime(usual time.Duration) time.Duration {
	if p == Punched || p == Relayed {
		return 30 * time.Second
	}
	return usual
}

// AddrPort returns the IP address and port of addr, with IPv4 in its plain
// form, or the zero value if it has none.
func AddrPort(addr net.Addr) netip.AddrPort {
	if ip, ok := addr.(interface{ AddrPort() netip.AddrPort }); ok {
		return unmap(ip.AddrPort())
	}
	return netip.AddrPort{}
}

func unmap(addr netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(addr.Addr().Unmap(), addr.Port())
}
