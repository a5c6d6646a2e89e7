package server

import (
	"net/netip"
	"time"

	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// HandleDatagram takes a datagram of either dialect that has come to a port, through which any answer is sent. It does not
// keep the bytes.
func (s *Server) HandleDatagram(datagram []byte, port *link.Port, from netip.AddrPort) {
	now := time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.handleDatagram(now, datagram, port, from)
}

func (s *Server) handleDatagram(now time.Time, datagram []byte, port *link.Port, from netip.AddrPort) {
	s.countDatagram(datagram)
	u := &s.unpacker
	var c *Client
	var first action.Packet
	var moves bool // the datagram shows where its client is now
	if id, sealed := conn.Sender(datagram); sealed {
		c = s.byID[id]
		if c != nil && c.link == nil && c.conn.Secure() {
			if newest, ok := u.Open(c.conn, datagram); ok {
				first, _ = u.Next()
				moves = newest
			}
		}
	} else {
		u.OpenPlain(datagram)
		first, _ = u.Next()
		c = s.byAddr[from]
		if c != nil && c.conn.Secure() {
			c = nil
		}
		if bind, ok := first.Action.(*action.UDPBind); ok {
			c, moves = s.byKey[bindKey{from.Addr(), bind.Key}], true
		} else if c == nil && first.Action != nil {
			s.queryStray(now, port, from)
		}
	}
	if c == nil || c.link != nil || first.Action == nil || !c.limits.datagrams.AllowN(now, 1) {
		s.stats.DatagramsRejected++
		return
	}
	if moves && from != c.path.addr {
		s.move(c, port, from)
	}
	s.takeDatagram(now, c, first, u)
}

// readLink handles the datagrams of a client that has a link of its own.
func (c *Client) readLink() {
	s := c.server
	var u conn.Unpacker
	for buf := make([]byte, link.MaxDatagram); ; {
		n, err := c.link.ReceiveDatagram(buf)
		if err != nil {
			return
		}
		now := time.Now()
		var first action.Packet
		s.mu.Lock()
		s.countDatagram(buf[:n])
		if _, ok := u.Open(c.conn, buf[:n]); ok {
			first, _ = u.Next()
		}
		if c.gone || first.Action == nil || !c.limits.datagrams.AllowN(now, 1) {
			s.stats.DatagramsRejected++
		} else {
			c.path.to = c.link
			s.takeDatagram(now, c, first, &u)
		}
		s.mu.Unlock()
	}
}

func (s *Server) countDatagram(datagram []byte) {
	s.stats.DatagramsIn++
	s.stats.DatagramBytesIn += uint64(len(datagram))
}

// takeDatagram handles the first packet of a datagram and those that follow it, up to one for each seat.
func (s *Server) takeDatagram(now time.Time, c *Client, p action.Packet, rest *conn.Unpacker) {
	c.liveness.heard, c.path.heard = now, now
	for n, more := 0, true; more && n < action.MaxSeats && p.Action.Kind().Lossy(); n++ {
		switch a := p.Action.(type) {
		case *action.UDPBind:
			c.takeBind()
		case *action.Ping:
			if !a.Pong { // by the same way, which is what the client is testing
				_ = c.conn.SendLossy(action.FromServer(&action.Ping{Pong: true, Number: a.Number}))
			}
		default:
			c.path.pause = 0
			s.take(now, c, p)
		}
		p, more = rest.Next()
	}
	s.deliver(now, c.room)
}

// LocalAddrFor returns the address of this machine that a client has connected to, given where its datagrams come from.
// It is invalid for a stranger. A client takes answers only from that address, which matters on a machine with several.
func (s *Server) LocalAddrFor(client netip.AddrPort) netip.Addr {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c := s.byAddr[client]; c != nil {
		return c.local
	}
	return netip.Addr{}
}
