//go:build darwin || dragonfly || freebsd || netbsd || openbsd

package ipscope

import (
	"net/netip"
	"syscall"

	"golang.org/x/net/route"
)

// readTables reads the routes. macOS lists its neighbours among them, as routes to a hardware address.
func (l *Links) readTables() error {
	table, err := route.FetchRIB(syscall.AF_UNSPEC, route.RIBTypeRoute, 0)
	if err != nil {
		return err
	}
	messages, err := route.ParseRIB(route.RIBTypeRoute, table)
	for _, message := range messages {
		entry, ok := message.(*route.RouteMessage)
		if !ok || len(entry.Addrs) <= syscall.RTAX_GATEWAY {
			continue
		}
		if link, ok := entry.Addrs[syscall.RTAX_GATEWAY].(*route.LinkAddr); ok {
			l.addNeighbour(addrOf(entry.Addrs[syscall.RTAX_DST]), entry.Index, link.Addr)
		} else if entry.Flags&syscall.RTF_GATEWAY != 0 {
			l.addGateway(addrOf(entry.Addrs[syscall.RTAX_GATEWAY]), entry.Index)
		}
	}
	return err
}

func addrOf(addr route.Addr) netip.Addr {
	switch addr := addr.(type) {
	case *route.Inet4Addr:
		return netip.AddrFrom4(addr.IP)
	case *route.Inet6Addr:
		return netip.AddrFrom16(addr.IP)
	}
	return netip.Addr{}
}
