// Package relay is the TURN server of "berm-server --public".
//
// It is no proxy. A grant lets one host and one client allocate an address each,
// and those addresses reach each other, in memory, and nothing else. So the
// relay sends no packet to anyone but its own clients, and needs no port beyond
// the server's.
package relay

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"
	"golang.org/x/time/rate"

	"berm/config"
	"berm/netcode/internal/inbox"
	"berm/netcode/link"
)

const (
	realm = "berm"
	// allocationLife is how long an allocation outlives a client that vanished.
	allocationLife = 2 * time.Minute
	// challengesPerSecond bounds what forged requests can reflect at a victim.
	challengesPerSecond = 500
	queueDepth          = 4096
)

// Server relays between pairs of players.
type Server struct {
	turn      *turn.Server
	datagrams *inbox.Conn
	streams   *listener
	grants    *grants
}

// New starts a relay that sends its datagrams through send.
func New(limits config.Public, send func(p []byte, to netip.AddrPort)) (*Server, error) {
	challenges := rate.NewLimiter(challengesPerSecond, challengesPerSecond)
	s := &Server{
		grants:  newGrants(limits),
		streams: &listener{conns: make(chan net.Conn), closed: make(chan struct{})},
		datagrams: inbox.New(&net.UDPAddr{IP: net.IPv4zero}, queueDepth, func(p []byte, to net.Addr) {
			const allocateError = "\x01\x13"
			if !bytes.HasPrefix(p, []byte(allocateError)) || challenges.Allow() {
				send(p, link.AddrPort(to))
			}
		}),
	}
	permit := func(_ net.Addr, peer net.IP) bool { return peer.Equal(relayedIP()) }
	var err error
	s.turn, err = turn.NewServer(turn.ServerConfig{
		Realm:               realm,
		AuthHandler:         s.grants.authenticate,
		QuotaHandler:        s.grants.mayAllocate,
		AllocationLifetime:  allocationLife,
		StrictAddressFamily: true,
		LoggerFactory:       &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled},
		PacketConnConfigs:   []turn.PacketConnConfig{{PacketConn: s.datagrams, RelayAddressGenerator: s.grants, PermissionHandler: permit}},
		ListenerConfigs:     []turn.ListenerConfig{{Listener: s.streams, RelayAddressGenerator: s.grants, PermissionHandler: permit}},
	})
	if err != nil {
		return nil, fmt.Errorf("starting the relay: %w", err)
	}
	return s, nil
}

// Starts reports whether a datagram or stream that begins with b may be TURN:
// a STUN message or channel data.
func Starts(b byte) bool { return b <= 0x03 || 0x40 <= b && b <= 0x7f }

// Grant returns short-lived credentials for one host and one client, counted
// against the client's address, or false if a quota is used up.
func (s *Server) Grant(client netip.Addr) (username, password string, ok bool) {
	return s.grants.issue(client)
}

// HandleDatagram takes a TURN datagram. It does not block or keep p.
func (s *Server) HandleDatagram(p []byte, from netip.AddrPort) {
	s.datagrams.Deliver(p, net.UDPAddrFromAddrPort(from))
}

// HandleStream takes over a TCP connection that speaks TURN.
func (s *Server) HandleStream(conn net.Conn) {
	select {
	case s.streams.conns <- impatient{conn}:
	case <-s.streams.closed:
		conn.Close()
	}
}

// Close ends every allocation.
func (s *Server) Close() error { return s.turn.Close() }

// impatient is a connection that fails when its peer neither talks nor listens
// for as long as an allocation lives.
type impatient struct{ net.Conn }

func (c impatient) Read(p []byte) (int, error) {
	if err := c.SetDeadline(time.Now().Add(allocationLife)); err != nil {
		return 0, err
	}
	return c.Conn.Read(p)
}

// listener is a net.Listener of connections that were accepted elsewhere.
type listener struct {
	conns   chan net.Conn
	closed  chan struct{}
	closing sync.Once
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.closing.Do(func() { close(l.closed) })
	return nil
}

func (*listener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero} }

var errRefused = errors.New("the relay refuses this allocation")
