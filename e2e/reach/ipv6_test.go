//go:build e2e && linux

package reach_test

import (
	"fmt"
	"testing"

	"berm/e2e/harness"
	"berm/netcode/link"
)

const public6 = "2001:db8::10"

// ipv6Guest returns a lab that routes IPv6 as well, in which b1 has nothing else. The system lists the
// addresses of a1 with the useless ones first: one that is private, and one that the provider has withdrawn.
func ipv6Guest(t *testing.T) *internet {
	t.Helper()
	in := newInternet(t, harness.PortRestricted, harness.PortRestricted)
	in.ip("public", "addr add "+public6+"/64 dev eth0")
	for home, ends := range map[string][2]string{"a": {"1", "2"}, "b": {"2", "1"}} {
		own, other := ends[0], ends[1]
		in.Host(home).Run("sysctl", "-qw", "net.ipv6.conf.all.forwarding=1")
		in.ip(home, "addr add 2001:db8::"+own+"/64 dev eth0", "addr add 2001:db8:"+own+"::1/64 dev lan",
			"route add 2001:db8:"+other+"::/64 via 2001:db8::"+other)
		in.Host(home).Run("nft", "insert rule inet home post meta nfproto ipv6 accept") // which keeps it from being translated
		in.ip(home+"1", "addr add 2001:db8:"+own+"::11/64 dev eth0", "route add default via 2001:db8:"+own+"::1")
		in.ip("public", "route add 2001:db8:"+own+"::/64 via 2001:db8::"+own)
	}
	in.ip("a1", "addr add 2001:db8:dead::11/64 dev eth0 preferred_lft 0", "addr add fd00::11/64 dev eth0")
	in.ip("b1", "-4 addr flush dev eth0")
	return in
}

func TestAGuestWithOnlyIPv6JoinsDirectly(t *testing.T) {
	t.Parallel()
	in := ipv6Guest(t)
	in.Host("a").Run("nft", "insert rule inet home forward meta nfproto ipv6 accept")
	in.server("public", "--public")
	_, invite := in.host("--invite")
	in.settings = fmt.Sprintf("stun = [%q, %q]\n", public+":4130", "["+public6+"]:4130")
	check := in.berm("b1", "netcheck", invite)
	succeeds(t, check, `^dialect=compact path=direct udp=yes mapped=\[2001:db8:2::11\]:`)
	check.Await(`^NAT: none\. `)
}

func TestAGuestWithOnlyIPv6GetsThroughFirewalls(t *testing.T) {
	t.Parallel()
	for _, path := range []link.Path{link.Punched, link.Relayed} {
		t.Run(string(path), func(t *testing.T) {
			t.Parallel()
			in := ipv6Guest(t)
			if path == link.Relayed {
				in.ip("a", "route del 2001:db8:2::/64")
			}
			in.server("public", "--public")
			_, invite := in.host("--rendezvous", public6)
			home, guest := in.pair(invite)
			guest.connected(path, true)
			playTogether(home, guest)
		})
	}
}
