package ipscope

import (
	"net/netip"
	"slices"
)

// Links is what this machine knows, at one moment, of the networks that it is attached to.
type Links struct {
	Networks []netip.Prefix // as [Networks] returns them
	// Gateways are the next hops of all routes, not only of the default route.
	Gateways []Hop
	// Neighbours holds the hardware addresses that ARP and IPv6's neighbour discovery have found.
	Neighbours map[Hop]string
}

// Hop is an address on one link. Two routers on different links may both be fe80::1.
type Hop struct {
	Addr      netip.Addr
	Interface int // its index
}

// ReadLinks asks the system. It sends nothing. A peer that has a TCP connection is
// among the neighbours if it is on a link, so read them after the peer has connected.
func ReadLinks() (Links, error) {
	links := Links{Networks: Networks(), Neighbours: map[Hop]string{}}
	err := links.readTables()
	return links, err
}

func (l *Links) addGateway(addr netip.Addr, device int) {
	if addr.IsValid() && !addr.IsUnspecified() {
		l.Gateways = append(l.Gateways, Hop{bare(addr), device})
	}
}

// addNeighbour leaves out an entry that is unanswered, or of a tunnel.
func (l *Links) addNeighbour(addr netip.Addr, device int, hardware []byte) {
	if addr.IsValid() && slices.ContainsFunc(hardware, func(b byte) bool { return b != 0 }) {
		l.Neighbours[Hop{bare(addr), device}] = string(hardware)
	}
}

// Place is where a peer is, as far as its address tells.
type Place int

// The places.
const (
	Elsewhere Place = iota
	// Local is this machine, or another on one of its links. A private address is
	// not enough: a provider's other customers and the rest of a campus have those too.
	Local
	// Router is a router of this machine. Some forward a port under their own address,
	// so the peer may be anywhere.
	Router
)

// Place says where a peer is.
func (l Links) Place(addr netip.Addr) Place {
	addr = bare(addr)
	own := func(network netip.Prefix) bool { return network.Addr() == addr }
	switch {
	case addr.IsLoopback() || slices.ContainsFunc(l.Networks, own):
		return Local
	case l.isRouter(addr):
		return Router
	case addr.IsLinkLocalUnicast() || Within(addr, l.Networks):
		return Local
	case addr.Is6() && l.isNeighbour(addr): // an address from DHCPv6 does not tell the size of its network
		return Local
	}
	return Elsewhere
}

// isRouter also knows a gateway's other addresses, by its hardware address. An
// IPv6 route names a link-local address, and the router forwards under its global one.
func (l Links) isRouter(addr netip.Addr) bool {
	return slices.ContainsFunc(l.Gateways, func(gateway Hop) bool {
		hardware, known := l.Neighbours[Hop{addr, gateway.Interface}]
		return gateway.Addr == addr || known && l.Neighbours[gateway] == hardware
	})
}

func (l Links) isNeighbour(addr netip.Addr) bool {
	for hop := range l.Neighbours {
		if hop.Addr == addr {
			return true
		}
	}
	return false
}
