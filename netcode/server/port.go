package server

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/stun/v4"

	"berm/netcode/link"
	"berm/netcode/protocol/conn"
)

// acceptPause is how long to wait when the system has no descriptor to spare.
const acceptPause = 100 * time.Millisecond

// Front lets other protocols share a server's port. Any of it may be nil.
type Front struct {
	// Admit judges a client of the port by its address. The text of an error is its last message.
	Admit func(from netip.Addr) error
	// Stream takes over a connection that speaks something else. Nothing of it has been consumed.
	Stream func(net.Conn)
	// Datagram is offered each datagram that is not the game's, and reports
	// whether it took it. It must not block, or keep the bytes.
	Datagram func(b []byte, from netip.AddrPort) bool
}

// ServePort serves direct links and STUN binding requests until the port is closed.
func (s *Server) ServePort(port *link.Port, front Front) {
	var reading sync.WaitGroup
	defer reading.Wait()
	reading.Go(func() { s.readPort(port, front) })
	for {
		stream, err := port.TCP.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			s.log.Warn("cannot accept a connection", "error", err)
			time.Sleep(acceptPause)
		default:
			go s.serve(stream, nil, front)
		}
	}
}

func (s *Server) readPort(port *link.Port, front Front) {
	var unpacker conn.Unpacker
	var request, answer stun.Message
	for buf := make([]byte, 64<<10); ; {
		n, from, err := port.Receive(buf)
		if err != nil {
			return
		}
		switch datagram := buf[:n]; {
		case conn.Ours(datagram):
			s.takeFromPort(&unpacker, datagram, port, from)
		case n == 0, front.Datagram != nil && front.Datagram(datagram, from):
		case stun.IsMessage(datagram):
			if request.Raw = datagram; request.Decode() == nil && request.Type == stun.BindingRequest {
				mapped := &stun.XORMappedAddress{IP: from.Addr().AsSlice(), Port: int(from.Port())}
				if answer.Build(&request, stun.BindingSuccess, mapped) == nil {
					s.routeTo(port, from).SendDatagram(answer.Raw)
				}
			}
		}
	}
}
