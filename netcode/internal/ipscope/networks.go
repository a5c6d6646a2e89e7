package ipscope

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
)

// Networks returns this machine's addresses with the sizes of their networks,
// without loopback and link-local ones. IPv4 comes first, and in each family the
// address that is likeliest to reach others. It is empty on a machine that is offline.
func Networks() []netip.Prefix { return networksWith(net.FlagRunning) }

// MulticastNetworks returns those of [Networks] whose interfaces offer multicast.
func MulticastNetworks() []netip.Prefix { return networksWith(net.FlagRunning | net.FlagMulticast) }

func networksWith(flags net.Flags) []netip.Prefix {
	var networks []netip.Prefix
	interfaces, _ := net.Interfaces() // none that can be listed is the same as offline
	for _, device := range interfaces {
		if device.Flags&flags != flags {
			continue
		}
		addrs, _ := device.Addrs()
		for _, addr := range addrs {
			if network, err := netip.ParsePrefix(addr.String()); err == nil && network.Addr().IsGlobalUnicast() {
				networks = append(networks, network)
			}
		}
	}
	// These are kept for documentation, so only the default routes lead to them.
	far4, far6 := netip.MustParseAddr("203.0.113.1"), netip.MustParseAddr("2001:db8:ffff::1")
	sortNetworks(networks, Source(far4), Source(far6))
	return networks
}

// sortNetworks orders networks as [Networks] does, given the addresses from which the system sends to the internet.
func sortNetworks(networks []netip.Prefix, sources ...netip.Addr) {
	rank := func(addr netip.Addr) (rank int) {
		if addr.Is6() && !Public(addr) { // routers do not translate IPv6, so this one leads nowhere else
			rank += 2
		}
		if !slices.Contains(sources, addr) {
			rank++
		}
		return rank
	}
	slices.SortStableFunc(networks, func(a, b netip.Prefix) int {
		return cmp.Or(cmp.Compare(a.Addr().BitLen(), b.Addr().BitLen()), cmp.Compare(rank(a.Addr()), rank(b.Addr())))
	})
}

// Source returns the address from which the system would send to another. It is
// not valid if there is no route. Nothing is sent.
func Source(to netip.Addr) netip.Addr {
	conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(netip.AddrPortFrom(to, discardPort)))
	if err != nil {
		return netip.Addr{}
	}
	defer conn.Close()
	return bare(conn.LocalAddr().(*net.UDPAddr).AddrPort().Addr())
}

// Own returns where others on the networks may find a socket that listens on
// port: the first three IPv4 addresses and the first IPv6 address, which keeps codes short.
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
