// Package punch finds a carrier between two machines behind routers, with ICE:
// through holes punched in both, or through a TURN relay.
package punch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"

	"berm/config"
	"berm/netcode/internal/ipscope"
	"berm/netcode/internal/pause"
	"berm/netcode/link"
	"berm/netcode/nat/detect"
)

const (
	// keepAliveEvery is well inside the 20 seconds after which the hastiest
	// routers forget a mapping.
	keepAliveEvery = 8 * time.Second
	// stunTime is how long STUN servers get to answer.
	stunTime = 3 * time.Second
)

// Socket is a UDP socket on a random port that any number of attempts share.
type Socket struct {
	servers []string
	port    uint16
	stun    *detect.Client
	mux     *ice.UDPMuxDefault
	conn    *net.UDPConn
	limits  probeLimits // for all its attempts together
}

// STUNServers returns those of the settings and the rendezvous server, if there
// is one, which answers STUN too.
func STUNServers(rendezvous string, settings config.Internet) []string {
	if rendezvous == "" {
		return settings.STUN
	}
	return append([]string{rendezvous}, settings.STUN...)
}

// Listen opens a socket that learns its outside address from the STUN servers.
func Listen(stunServers []string) (*Socket, error) {
	conn, err := net.ListenUDP("udp", nil)
	if err != nil {
		return nil, fmt.Errorf("opening a socket for hole punching: %w", err)
	}
	s := &Socket{servers: stunServers, port: link.AddrPort(conn.LocalAddr()).Port(), stun: detect.NewClient(conn)}
	s.conn, s.limits = conn, newProbeLimits()
	s.mux = ice.NewUDPMuxDefault(ice.UDPMuxParams{UDPConn: stunFilter{conn, s.stun}, Logger: silence().NewLogger("ice")})
	return s, nil
}

func silence() logging.LoggerFactory {
	return &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled}
}

// stunFilter takes the STUN servers' answers out of what ICE reads.
type stunFilter struct {
	net.PacketConn
	stun *detect.Client
}

func (s stunFilter) ReadFrom(p []byte) (int, net.Addr, error) {
	for {
		// Windows also reports ICMP messages and oversized datagrams here.
		n, from, err := s.PacketConn.ReadFrom(p)
		if errors.Is(err, net.ErrClosed) || err == nil && !s.stun.Handle(p[:n], from) {
			return n, from, err
		}
	}
}

// Inside returns the socket's addresses on this machine's networks.
func (s *Socket) Inside() []netip.AddrPort { return ipscope.Own(ipscope.Networks(), s.port) }

// Outside asks for the socket's address on the internet. It is not valid if no
// server answers.
func (s *Socket) Outside(ctx context.Context) netip.AddrPort {
	return askOutside(ctx, s.stun, s.servers)
}

func askOutside(ctx context.Context, stun *detect.Client, servers []string) netip.AddrPort {
	ctx, cancel := context.WithTimeout(ctx, stunTime)
	defer cancel()
	outside, _ := stun.Outside(ctx, servers)
	return outside
}

// Reachable picks the addresses of a socket that belong in a code: those that
// someone on the internet could send to.
func Reachable(outside netip.AddrPort, inside []netip.AddrPort) (addrs []netip.AddrPort) {
	if outside.IsValid() {
		addrs = append(addrs, outside)
	}
	for _, addr := range inside {
		if addr != outside && ipscope.Public(addr.Addr()) {
			addrs = append(addrs, addr)
		}
	}
	return addrs
}

// KeepAlive holds the socket's mapping open until ctx ends. It reports the
// outside address, or that there is none, at first and whenever it moves.
func (s *Socket) KeepAlive(ctx context.Context, report func(netip.AddrPort)) {
	// A symmetric NAT shows each server another port, which is no move.
	seen := map[netip.AddrPort]bool{}
	for {
		outside := s.Outside(ctx)
		if ctx.Err() != nil {
			return
		}
		if len(seen) == 0 || outside.IsValid() && !seen[outside] {
			if len(seen) > len(s.servers) {
				clear(seen)
			}
			seen[outside] = true
			report(outside)
		}
		if !pause.For(ctx, keepAliveEvery) {
			return
		}
	}
}

// Close ends every attempt and carrier on the socket.
func (s *Socket) Close() error { return s.mux.Close() }
