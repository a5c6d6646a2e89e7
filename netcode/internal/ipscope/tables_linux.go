package ipscope

import (
	"errors"
	"net"
	"net/netip"

	"github.com/vishvananda/netlink"
)

// readTries is how often the tables are read if they change while that is done.
const readTries = 5

func (l *Links) readTables() (err error) {
	for range readTries {
		err = errors.Join(l.readRoutes(), l.readNeighbours())
		if !errors.Is(err, netlink.ErrDumpInterrupted) {
			break
		}
	}
	return err
}

func (l *Links) readRoutes() error {
	// An empty filter on the table means all of them. A VPN often has its own.
	routes, err := netlink.RouteListFiltered(netlink.FAMILY_ALL, &netlink.Route{}, netlink.RT_FILTER_TABLE)
	for _, route := range routes {
		for _, hop := range append(route.MultiPath, &netlink.NexthopInfo{LinkIndex: route.LinkIndex, Gw: route.Gw, Via: route.Via}) {
			l.addGateway(addrOf(hop.Gw), hop.LinkIndex)
			if via, ok := hop.Via.(*netlink.Via); ok { // an IPv4 route through an IPv6 gateway
				l.addGateway(addrOf(via.Addr), hop.LinkIndex)
			}
		}
	}
	return err
}

func (l *Links) readNeighbours() error {
	neighbours, err := netlink.NeighList(0, netlink.FAMILY_ALL)
	for _, neighbour := range neighbours {
		l.addNeighbour(addrOf(neighbour.IP), neighbour.LinkIndex, neighbour.HardwareAddr)
	}
	return err
}

func addrOf(ip net.IP) netip.Addr {
	addr, _ := netip.AddrFromSlice(ip) // which is invalid for none
	return addr
}
