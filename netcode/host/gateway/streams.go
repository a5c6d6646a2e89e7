package gateway

import (
	"net"
	"sync"

	"berm/netcode/internal/throttle"
	"berm/netcode/link"
)

// streamLimiter keeps count of the TCP connections that are not players': tunnels,
// signalling and relaying.
type streamLimiter struct {
	most, perAddress int

	mu        sync.Mutex
	open      map[net.Conn]bool // nil once closed
	byAddress throttle.Census
}

func newStreamLimiter(most, perAddress int) *streamLimiter {
	return &streamLimiter{most: most, perAddress: perAddress, open: map[net.Conn]bool{}, byAddress: throttle.Census{}}
}

// serve gives conn to a service, which must close it, or turns it away past a limit.
func (s *streamLimiter) serve(conn net.Conn, service func(net.Conn)) {
	if counted, ok := s.admit(conn); ok {
		service(counted)
	} else {
		conn.Close()
	}
}

// admit returns conn with a Close that frees its place, or false past a limit.
func (s *streamLimiter) admit(conn net.Conn) (net.Conn, bool) {
	from := link.AddrPort(conn.RemoteAddr()).Addr()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open == nil || len(s.open) >= s.most || s.byAddress.Of(from) >= s.perAddress {
		return nil, false
	}
	counted := &countedConn{Conn: conn}
	counted.release = sync.OnceFunc(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.open, counted)
		s.byAddress.Add(from, -1)
	})
	s.open[counted] = true
	s.byAddress.Add(from, 1)
	return counted, true
}

func (s *streamLimiter) close() {
	s.mu.Lock()
	open := s.open
	s.open = nil
	s.mu.Unlock()
	for conn := range open {
		conn.Close()
	}
}

type countedConn struct {
	net.Conn
	release func()
}

func (c *countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}
