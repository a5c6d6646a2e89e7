package gateway

import (
	"errors"
	"net"
	"time"

	"github.com/pion/stun/v4"

	"berm/netcode/discovery"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/relay"
	"berm/netcode/nat/rendezvous"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/conn"
)

// acceptPause is how long to wait when the system has no descriptor to spare.
const acceptPause = 100 * time.Millisecond

// readDatagrams gives each datagram to the protocol that its first bytes belong to, until the port is closed. No protocol
// blocks or keeps the bytes. It reads again at once: sleeping between reads, to gather datagrams, costs more, because Go's
// poller wakes for each one anyway.
func (g *Gateway) readDatagrams() {
	var binding stunResponder
	buf := make([]byte, 64<<10)
	for {
		n, from, err := g.port.Receive(buf)
		if err != nil {
			return
		}
		switch datagram := buf[:n]; {
		case n == 0:
		case conn.Ours(datagram):
			g.server.HandleDatagram(datagram, g.port, from)
		case tunnel.Starts(datagram[0]):
			if in := g.currentInvites(); in != nil {
				in.direct.HandleDatagram(datagram, from, in.tunnels)
			}
		case relay.Starts(datagram[0]) && g.public != nil: // which answers STUN too
			g.public.relay.HandleDatagram(datagram, from)
		case !g.answers(from.Addr()): // the rest would tell a stranger that there is a game
		case discovery.IsQuery(datagram):
			g.send(g.describe().Answer(), from)
		case stun.IsMessage(datagram):
			if answer := binding.answer(datagram, from); answer != nil {
				g.port.Route(g.server.LocalAddrFor(from), from).SendDatagram(answer)
			}
		}
	}
}

// acceptStreams serves each TCP connection on a goroutine of its own, until the port is closed.
func (g *Gateway) acceptStreams() {
	for {
		stream, err := g.port.TCP.AcceptTCP()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			g.options.Log.Warn("cannot accept a connection", "error", err)
			time.Sleep(acceptPause)
		default:
			go g.serveStream(newPeekConn(stream))
		}
	}
}

// serveStream gives a connection to the protocol that its first byte belongs to. Until that byte comes, the connection is
// under the server's limits on handshakes, so that staying silent gains nothing.
func (g *Gateway) serveStream(stream *peekConn) {
	pending := g.server.Accept(stream)
	if pending == nil {
		return
	}
	first, err := stream.peek()
	if err != nil || classic.Starts(first) { // both dialects begin in the classic one; the server counts and logs a failure
		pending.Serve(g.Admit)
		return
	}
	pending.Release()
	switch in := g.currentInvites(); {
	case tunnel.Starts(first) && in != nil:
		g.streams.serve(stream, func(stream net.Conn) { in.direct.HandleStream(stream, in.tunnels) })
	case rendezvous.Starts(first) && g.public != nil:
		g.public.streams.serve(stream, g.public.rendezvous.Serve)
	case relay.Starts(first) && g.public != nil:
		g.public.streams.serve(stream, g.public.relay.HandleStream)
	default:
		stream.Close()
	}
}
