package gateway

import (
	"errors"
	"net"
	"net/netip"
	"strconv"
	"time"

	"berm/netcode/discovery"
	"berm/netcode/internal/ipscope"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

const (
	// sparePorts is how many ports above a taken one are tried before any free one.
	sparePorts = 9
	// linksLife is how long what is known of this machine's links serves for datagrams and the status.
	linksLife = 3 * time.Second
	// The limits on clients who come by TCP with an invite.
	maxTunnelStreams           = 256
	maxTunnelStreamsPerAddress = 32
)

// What a player is told who joins by the address, and is turned away.
var (
	ErrUninvited = conn.Refuse(action.ReasonUninvited)
	ErrNoGame    = conn.Refuse(action.ReasonNoGame)
)

// listen returns the port, and the number that was asked for.
func listen(address string, anyPort bool) (*link.Port, uint16, error) {
	address, err := link.WithPort(address)
	if err != nil {
		return nil, 0, err
	}
	name, digits, _ := net.SplitHostPort(address)
	wanted, _ := strconv.Atoi(digits)
	port, refusal := link.Listen(address)
	if refusal == nil || !anyPort {
		return port, uint16(wanted), refusal
	}
	// Neighbours first: they are easy to remember and to forward.
	for spare := 1; spare <= sparePorts+1; spare++ {
		number := wanted + spare
		if spare > sparePorts {
			number = 0
		}
		port, err = link.Listen(net.JoinHostPort(name, strconv.Itoa(number)))
		if err == nil {
			return port, uint16(wanted), nil
		}
	}
	return nil, 0, errors.Join(refusal, err)
}

func (g *Gateway) send(p []byte, to netip.AddrPort) {
	_, _ = g.port.UDP.WriteToUDPAddrPort(p, to) // a datagram that cannot be sent is a lost one
}

// links needs g.mu. It may be a few seconds behind.
func (g *Gateway) links() ipscope.Links {
	if time.Since(g.linksRead) > linksLife {
		g.knownLinks, _ = ipscope.ReadLinks() // the networks are there even with an error, and Admit does not rely on the rest
		g.linksRead = time.Now()
	}
	return g.knownLinks
}

// answers reports whether someone at addr may ask about the game.
func (g *Gateway) answers(addr netip.Addr) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return !g.reach.NoGame && (g.reach.Open || g.links().Place(addr) == ipscope.Local)
}

// Admit judges a player who has come to the port without an invite.
func (g *Gateway) Admit(from netip.Addr) error {
	g.mu.Lock()
	reach := g.reach
	g.mu.Unlock()
	switch {
	case reach.NoGame:
		return ErrNoGame
	case reach.Open && !reach.Invite:
		return nil // and the host has no list of clients to watch
	}
	switch place := g.options.Locate(from); {
	case place == ipscope.Local:
		return nil
	case reach.Open:
		g.clients.connectedDirectly(from)
		return nil
	default:
		g.clients.uninvited(from, place)
		return ErrUninvited
	}
}

// describe returns what a list of games shows of this one.
func (g *Gateway) describe() discovery.Info {
	s := g.server.Summary()
	return discovery.Info{ID: g.id, Name: s.Name, Players: s.Players, Level: s.Level, Password: s.Password}
}
