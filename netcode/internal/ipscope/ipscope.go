// Package ipscope tells the local network from the internet, and lists this
// machine's addresses.
package ipscope

import (
	"net/netip"
	"slices"
)

// Public reports whether the whole internet could route to addr. Any other
// address may still be a stranger's: trust goes by [Locate].
func Public(addr netip.Addr) bool {
	return addr.IsGlobalUnicast() && !addr.IsPrivate() && !Within(addr, []netip.Prefix{
		netip.PrefixFrom(netip.AddrFrom4([4]byte{0}), 8),
		netip.PrefixFrom(netip.AddrFrom4([4]byte{100, 64}), 10), // providers' NATs, and overlays such as Tailscale
		netip.PrefixFrom(netip.AddrFrom4([4]byte{192}), 24),     // a router whose IPv4 travels inside IPv6: DS-Lite and 464XLAT
		netip.PrefixFrom(netip.AddrFrom4([4]byte{198, 18}), 15), // for benchmarks, and used by proxies
		netip.PrefixFrom(netip.AddrFrom4([4]byte{240}), 4),
		netip.PrefixFrom(netip.AddrFrom16([16]byte{0xfe, 0xc0}), 10), // site-local
	})
}

// Within reports whether addr is on one of the networks.
func Within(addr netip.Addr, networks []netip.Prefix) bool {
	return slices.ContainsFunc(networks, func(n netip.Prefix) bool { return n.Contains(bare(addr)) })
}

// bare returns an address in the one form in which addresses are compared.
func bare(addr netip.Addr) netip.Addr { return addr.Unmap().WithZone("") }
