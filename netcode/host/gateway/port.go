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
)

const (
	// sparePorts is how many ports above a taken one are tried before any free one.
	sparePorts = 9
	// linksLife is how long what is known of this machine's links serves for datagrams and the status.
	linksLife = 3 * time.Second
	// The limits on guests who come by TCP with an invite.
	maxTunnelStreams           = 256
	maxTunnelStreamsPerAddress = 32
)

// What a player is told who joins by the address, and is turned away.
var (
	ErrUninvited = errors.New("this game is for invited players: ask the host for an invite")
	ErrNoGame    = errors.New("no game runs here: this server only helps hosts and guests to meet, so ask your host for an invite")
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
		if port, err = link.Listen(net.JoinHostPort(name, strconv.Itoa(number))); err == nil {
			return port, uint16(wanted), nil
		}
	}
	return nil, 0, errors.Join(refusal, err)
}

func (h *Gateway) send(p []byte, to netip.AddrPort) {
	_, _ = h.port.UDP.WriteToUDPAddrPort(p, to) // a datagram that cannot be sent is a lost one
}

// links needs h.mu. It may be a few seconds behind.
func (h *Gateway) links() ipscope.Links {
	if time.Since(h.linksRead) > linksLife {
		h.knownLinks, _ = ipscope.ReadLinks() // the networks are there even with an error, and Admit does not rely on the rest
		h.linksRead = time.Now()
	}
	return h.knownLinks
}

// answers reports whether someone at addr may ask about the game.
func (h *Gateway) answers(addr netip.Addr) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return !h.reach.NoGame && (h.reach.Open || h.links().Place(addr) == ipscope.Local)
}

// Admit judges a player who has come to the port without an invite.
func (h *Gateway) Admit(from netip.Addr) error {
	h.mu.Lock()
	reach := h.reach
	h.mu.Unlock()
	switch {
	case reach.NoGame:
		return ErrNoGame
	case reach.Open && !reach.Invite:
		return nil // and the host has no list of guests to watch
	}
	switch place := h.options.Locate(from); {
	case place == ipscope.Local:
		return nil
	case reach.Open:
		h.guests.walkedIn(from)
		return nil
	default:
		h.guests.turnedAway(from, place)
		return ErrUninvited
	}
}

// describe returns what a list of games shows of this one.
func (h *Gateway) describe() discovery.Info {
	s := h.server.Summary()
	return discovery.Info{ID: h.id, Name: s.Name, Players: s.Players, Level: s.Level, Password: s.Password}
}
