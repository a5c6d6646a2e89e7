package server

import (
	"net/netip"
	"time"

	"berm/netcode/link"
	"berm/netcode/protocol/action"
)

const (
	bindCopies = 3 // as X-Moto sends
	// A client whose datagrams have stopped is asked to bind again after quietTime,
	// and then ever more slowly. That also keeps the NAT mapping of an idle X-Moto.
	quietTime      = 1500 * time.Millisecond
	lastQueryPause = 12 * time.Second
	// answerTime is how long it has to answer before its frames go on the stream.
	answerTime = 2 * time.Second
	// strayTime is the silence after which a datagram from a new port may be a client's.
	strayTime = 300 * time.Millisecond
	strayRate = 20 // such datagrams looked into in a second
)

// bindKey ties unsealed datagrams to a connection. X-Moto's keys can be
// guessed, so one counts only from the connection's own address.
type bindKey struct {
	from netip.Addr
	key  string
}

func (c *Client) bindKey() bindKey { return bindKey{c.remote, c.hello.BindKey} }

// datagramPath is the state of a client's datagrams.
type datagramPath struct {
	to        link.Sender    // nil until one has come
	addr      netip.AddrPort // of a client of the port
	told      bool           // the client knows that its datagrams arrive
	confirmed bool           // it has said that ours do, which X-Moto says only once

	heard, queried time.Time
	unanswered     time.Time // the first query since the last datagram
	pause          time.Duration
}

// move notes where a client's datagrams come from.
func (s *Server) move(c *Client, port *link.Port, to netip.AddrPort) {
	if other := s.byAddr[to]; other != nil {
		if other.conn.Secure() && !c.conn.Secure() {
			return // an unsealed datagram may have a forged source
		}
		s.unbind(other)
	}
	delete(s.byAddr, c.path.addr)
	c.path.to, c.path.addr, s.byAddr[to] = port.Route(c.local, to), to, c
	c.usePath()
}

// unbind forgets a client's path, so that its frames go on the stream.
func (s *Server) unbind(c *Client) {
	delete(s.byAddr, c.path.addr)
	c.path.to, c.path.addr, c.path.told = nil, netip.AddrPort{}, false
	c.usePath()
}

func (c *Client) usePath() {
	if c.path.confirmed || !c.conn.Can(action.KindUDPBindValidation) {
		c.conn.UseDatagrams(c.path.to)
	} else {
		c.conn.UseDatagrams(nil)
	}
}

func (c *Client) queryPath(now time.Time) {
	p := &c.path
	if !p.unanswered.After(p.heard) {
		p.unanswered = now
	}
	p.queried, p.pause = now, min(max(2*p.pause, quietTime), lastQueryPause)
	c.send(&action.UDPBindQuery{})
}

// queryStray asks the sender of a datagram to bind, if it may be a client whose
// router has forgotten it. Such a router may pass nothing on the stream either until
// the client writes there, which X-Moto seldom does: the ping makes it.
func (s *Server) queryStray(now time.Time, port *link.Port, from netip.AddrPort) {
	if !s.strays.AllowN(now, 1) {
		return
	}
	for _, c := range s.clients {
		if c.remote == from.Addr() && !c.conn.Secure() && c.path.confirmed && now.Sub(c.path.heard) > strayTime {
			route := port.Route(c.local, from)
			c.conn.Probe(route, action.FromServer(&action.UDPBindQuery{}))
			c.conn.Probe(route, action.FromServer(&action.Ping{Number: -1}))
			return
		}
	}
}

func (c *Client) takeBind() {
	if p := &c.path; !p.told && p.to != nil {
		p.told = true
		c.send(&action.UDPBindValidation{})
		c.offerPath(bindCopies)
		c.usePath()
	}
}

// offerPath sends datagrams that the client is to confirm.
func (c *Client) offerPath(copies int) {
	for ; copies > 0 && !c.path.confirmed && c.conn.Can(action.KindUDPBindValidation); copies-- {
		c.conn.Probe(c.path.to, action.FromServer(&action.UDPBind{Key: "XMS"}))
	}
}

func (c *Client) confirmPath() {
	c.path.confirmed = true
	c.usePath()
}

func (s *Server) keepPath(now time.Time, c *Client) {
	p := &c.path
	switch quiet := now.Sub(p.heard) >= quietTime; {
	case !quiet && p.told:
		c.offerPath(1)
	case quiet && p.to != nil && p.unanswered.After(p.heard) && now.Sub(p.unanswered) >= answerTime:
		s.unbind(c)
	case quiet && now.Sub(p.queried) >= p.pause:
		c.queryPath(now)
	}
}
