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
// blocks or keeps the bytes.
func (h *Gateway) readDatagrams() {
	var binding stunResponder
	buf := make([]byte, 64<<10)
	for {
		n, from, err := h.port.Receive(buf)
		if err != nil {
			return
		}
		switch datagram := buf[:n]; {
		case n == 0:
		case conn.Ours(datagram):
			h.server.HandleDatagram(datagram, h.port, from)
		case tunnel.Starts(datagram[0]):
			if r := h.invited(); r != nil {
				r.door.HandleDatagram(datagram, from, r.tunnels)
			}
		case relay.Starts(datagram[0]) && h.public != nil: // which answers STUN too
			h.public.relay.HandleDatagram(datagram, from)
		case !h.answers(from.Addr()): // the rest would tell a stranger that there is a game
		case discovery.IsQuery(datagram):
			h.send(h.describe().Answer(), from)
		case stun.IsMessage(datagram):
			if answer := binding.answer(datagram, from); answer != nil {
				h.port.Route(h.server.LocalAddrFor(from), from).SendDatagram(answer)
			}
		}
	}
}

// acceptStreams serves each TCP connection on a goroutine of its own, until the port is closed.
func (h *Gateway) acceptStreams() {
	for {
		stream, err := h.port.TCP.AcceptTCP()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			h.options.Log.Warn("cannot accept a connection", "error", err)
			time.Sleep(acceptPause)
		default:
			go h.serveStream(newPeekConn(stream))
		}
	}
}

// serveStream gives a connection to the protocol that its first byte belongs to. Until that byte comes, the connection is
// under the server's limits on handshakes, so that staying silent gains nothing.
func (h *Gateway) serveStream(stream *peekConn) {
	pending := h.server.Accept(stream)
	if pending == nil {
		return
	}
	first, err := stream.peek()
	if err != nil || classic.Starts(first) { // both dialects begin in the classic one; the server counts and logs a failure
		pending.Serve(h.Admit)
		return
	}
	pending.Release()
	switch r := h.invited(); {
	case tunnel.Starts(first) && r != nil:
		h.streams.serve(stream, func(stream net.Conn) { r.door.HandleStream(stream, r.tunnels) })
	case rendezvous.Starts(first) && h.public != nil:
		h.public.streams.serve(stream, h.public.rendezvous.Serve)
	case relay.Starts(first) && h.public != nil:
		h.public.streams.serve(stream, h.public.relay.HandleStream)
	default:
		stream.Close()
	}
}
