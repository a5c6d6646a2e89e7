package ipscope

import (
	"net"
	"net/netip"
	"strconv"
	"time"
)

const (
	// How long a gateway gets to tell its hardware address, and how often the table is read meanwhile.
	resolveTime  = 300 * time.Millisecond
	resolveEvery = 20 * time.Millisecond
	discardPort  = 9
)

// Locate says where a peer that has connected is now. It may take a moment. If
// the routers cannot be listed, only loopback is local.
func Locate(peer netip.Addr) Place {
	if peer.IsLoopback() {
		return Local
	}
	for deadline := time.Now().Add(resolveTime); ; time.Sleep(resolveEvery) {
		links, err := ReadLinks()
		if err != nil {
			return Elsewhere
		}
		place, unknown := links.Place(peer), links.unresolved(bare(peer))
		if place != Local || len(unknown) == 0 || time.Now().After(deadline) {
			return place
		}
		for _, gateway := range unknown {
			resolve(gateway)
		}
	}
}

// unresolved returns the link-local gateways beside an IPv6 peer whose hardware addresses the
// system has not needed yet. Until it has those, the peer could be one of them.
func (l Links) unresolved(peer netip.Addr) (gateways []Hop) {
	for _, gateway := range l.Gateways {
		beside := peer.Is6() && l.Neighbours[Hop{peer, gateway.Interface}] != ""
		if beside && gateway.Addr.IsLinkLocalUnicast() && l.Neighbours[gateway] == "" {
			gateways = append(gateways, gateway)
		}
	}
	return gateways
}

// resolve makes the system look a gateway up, by sending it an empty datagram.
func resolve(gateway Hop) {
	to := netip.AddrPortFrom(gateway.Addr.WithZone(strconv.Itoa(gateway.Interface)), discardPort)
	if conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(to)); err == nil {
		_, _ = conn.Write(nil) // a gateway that cannot be reached forwards nothing
		conn.Close()
	}
}
