package tunnel

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"berm/netcode/internal/inbox"
	"berm/netcode/link"
	"berm/netcode/nat/invite"
)

// DialUDP knocks at addr until the invite's host answers or ctx ends.
func DialUDP(ctx context.Context, addr netip.AddrPort, inv invite.Invite) (Carrier, error) {
	// Not connected: a host with several addresses may answer from another.
	conn, err := net.ListenUDP("udp", nil)
	if err != nil {
		return nil, err
	}
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	outside, err := knock(conn, addr, inv)
	if !stop() {
		err = ctx.Err()
	}
	if err != nil {
		conn.Close()
		return nil, err
	}
	return &socket{conn: conn, way: Way{Path: link.Direct, Peer: addr, Outside: outside}}, nil
}

func knock(conn *net.UDPConn, addr netip.AddrPort, inv invite.Invite) (netip.AddrPort, error) {
	for p := make([]byte, knockSize); ; {
		if _, err := conn.WriteToUDPAddrPort(knockFor(inv), addr); err != nil {
			return netip.AddrPort{}, err
		}
		next := time.Now().Add(knockEvery)
		_ = conn.SetReadDeadline(next) // fails only once closed, which the next write reports
		if n, err := conn.Read(p); err == nil {
			if outside, err := readAnswer(p[:n], inv); !errors.Is(err, ErrStranger) {
				return outside, errors.Join(err, conn.SetReadDeadline(time.Time{}))
			}
		}
		time.Sleep(time.Until(next))
	}
}

// socket is a carrier by UDP.
type socket struct {
	conn *net.UDPConn
	way  Way
	out  prefixer
}

func (s *socket) Way() Way     { return s.way }
func (s *socket) Close() error { return s.conn.Close() }

func (s *socket) Read(p []byte) (int, error) {
	for {
		// Any other error reports an ICMP message about an earlier datagram.
		if n, err := s.conn.Read(p); errors.Is(err, net.ErrClosed) {
			return 0, err
		} else if n > 0 && p[0] == kindTunnel {
			return copy(p, p[1:n]), nil
		}
	}
}

func (s *socket) Write(p []byte) (n int, err error) {
	s.out.withKind(p, func(packet []byte) { _, err = s.conn.WriteToUDPAddrPort(packet, s.way.Peer) })
	return len(p), err
}

// A prefixer puts the tunnel's byte before packets without allocating.
type prefixer struct {
	mu     sync.Mutex
	packet [1 + inbox.MaxPacket]byte
}

func (x *prefixer) withKind(p []byte, send func(packet []byte)) {
	x.mu.Lock()
	defer x.mu.Unlock()
	send(append(append(x.packet[:0], kindTunnel), p...))
}
