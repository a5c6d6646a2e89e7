// Package ipscope tells the local network from the internet, and lists this
// machine's addresses.
package ipscope

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
)

// Public reports whether the whole internet could route to addr. Any other
// address may still be a stranger's: trust goes by [Locate].
func Public(addr netip.Addr) bool {
	addr = addr.Unmap()
	// Providers' NATs and overlay networks such as Tailscale use this range.
	shared := netip.PrefixFrom(netip.AddrFrom4([4]byte{100, 64}), 10)
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && !shared.Contains(addr)
}

// Within reports whether addr is on one of the networks.
func Within(addr netip.Addr, networks []netip.Prefix) bool {
	return slices.ContainsFunc(networks, func(n netip.Prefix) bool { return n.Contains(bare(addr)) })
}

// bare returns an address in the one form in which addresses are compared.
func bare(addr netip.Addr) netip.Addr { return addr.Unmap().WithZone("") }

// Networks returns this machine's addresses with the sizes of their networks,
// IPv4 first, without loopback and link-local ones. It is empty on a machine
// that is offline.
func Networks() []netip.Prefix {
	var networks []netip.Prefix
	interfaces, _ := net.Interfaces() // none that can be listed is the same as offline
	for _, device := range interfaces {
		if device.Flags&net.FlagRunning == 0 {
			continue
		}
		addrs, _ := device.Addrs()
		for _, addr := range addrs {
			if network, err := netip.ParsePrefix(addr.String()); err == nil && network.Addr().IsGlobalUnicast() {
				networks = append(networks, network)
			}
		}
	}
	slices.SortStableFunc(networks, func(a, b netip.Prefix) int {
		return cmp.Compare(a.Addr().BitLen(), b.Addr().BitLen())
	})
	return networks
}

// Own returns where others on the networks may find a socket that listens on
// port: at most three IPv4 addresses and one IPv6 address, which keeps codes short.
func Own(networks []netip.Prefix, port uint16) []netip.AddrPort {
	var own []netip.AddrPort
	for _, network := range networks {
		if addr := network.Addr(); addr.Is6() {
			return append(own, netip.AddrPortFrom(addr, port))
		} else if len(own) < 3 {
			own = append(own, netip.AddrPortFrom(addr, port))
		}
	}
	return own
}
