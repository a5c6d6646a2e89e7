//go:build e2e && linux

package reach_test

import (
	"net"
	"net/http"
	"strings"
	"testing"

	"berm/e2e/harness"
)

// ip runs commands of the ip tool on a host.
func (in *internet) ip(on string, commands ...string) {
	in.t.Helper()
	for _, command := range commands {
		in.Host(on).Run("ip", strings.Fields(command)...)
	}
}

// forwardAsRouter has a machine pass the game's port on to an address, under its own address.
func (in *internet) forwardAsRouter(router, from, to string) {
	in.t.Helper()
	family := "ip"
	if strings.Contains(to, ":") {
		family = "ip6"
	}
	table := " " + family + " forwarder "
	in.Host(router).Run("sysctl", "-qw", "net.ipv4.ip_forward=1", "net.ipv6.conf.all.forwarding=1")
	in.Host(router).Run("nft", "add table"+table+
		"; add chain"+table+"pre { type nat hook prerouting priority -101; }"+
		"; add chain"+table+"post { type nat hook postrouting priority 99; }"+
		"; add rule"+table+"pre "+family+" daddr "+from+" tcp dport 4130 dnat to "+net.JoinHostPort(to, "4130")+
		"; add rule"+table+"post ct status dnat masquerade")
}

func (in *internet) admitted(on, target string) {
	in.t.Helper()
	in.player(on, "Nils", target).joined()
}

func (in *internet) refused(on, target string) {
	in.t.Helper()
	if outcome := in.player(on, "Eve", target).Await(`^(joined|failed).*\n`)[0]; !strings.Contains(outcome, "for invited players") {
		in.t.Errorf("from %s to %s: %s", on, target, outcome)
	}
}

func TestAPrivateAddressBehindARouterNeedsAnInvite(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ home, away, bits string }{
		"carrier": {"100.64.1.", "100.100.7.", "/24"}, "private": {"10.1.1.", "10.1.2.", "/24"}, "IPv6": {"fd00:1::", "fd00:2::", "/64"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := newInternet(t, harness.Open, harness.Open)
			game, _ := in.host("--invite")

			// These networks come up while the game runs: a1 and a2 are on one, and b1 is behind their router.
			host, guest := c.home+"9", c.away+"9"
			in.ip("b1", "link add cable type veth peer cable netns "+in.Host("a").Run("ip", "netns", "identify"))
			in.ip("a", "addr add "+c.home+"1"+c.bits+" dev lan", "addr add "+c.away+"1"+c.bits+" dev cable", "link set cable up")
			in.Host("a").Run("sysctl", "-qw", "net.ipv6.conf.all.forwarding=1")
			in.ip("b1", "addr add "+guest+c.bits+" dev cable", "link set cable up", "route add "+host+" via "+c.away+"1")
			in.ip("a1", "addr add "+host+c.bits+" dev eth0", "route add "+guest+" via "+c.home+"1")
			in.ip("a2", "addr add "+c.home+"20"+c.bits+" dev eth0")

			in.admitted("a2", host)
			in.refused("b1", host)
			game.Await(guest + ` was turned away`)
		})
	}
}

func TestAForwarderThatHidesTheSourceAdmitsNobody(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.PortRestricted, harness.PortRestricted)
	game, _ := in.host("--invite")
	in.forwardAsRouter("a", routerA, in.Addr("a1"))
	in.refused("b1", routerA)
	game.Await(`192\.168\.1\.1 is your router`)
	in.admitted("a2", in.Addr("a1"))
}

func TestAnIPv6RouterIsKnownUnderItsGlobalAddress(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.Open, harness.Open)
	in.ip("public", "addr add 2001:db8::10/64 dev eth0")
	in.ip("a", "addr add 2001:db8::1/64 dev eth0", "addr add 2001:db8:1::1/64 dev lan", "addr add fe80::1/64 dev lan")
	in.ip("a1", "addr add 2001:db8:1::11/64 dev eth0", "route del default", "-6 route add default via fe80::1 dev eth0")
	in.ip("a2", "addr add 2001:db8:1::12/64 dev eth0")
	in.forwardAsRouter("a", "2001:db8::1", "2001:db8:1::11")
	game, _ := in.host("--invite")
	in.refused("public", "2001:db8::1")
	game.Await(`2001:db8:1::1 is your router`)
	in.admitted("a2", "2001:db8:1::11")
}

func TestEveryGatewayCountsAsARouterWhileItIsOne(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.PortRestricted, harness.Open)
	in.host("--invite")
	host, second := in.Addr("a1"), in.Addr("a2")
	for _, route := range []string{
		"default via " + second + " metric 200",
		"10.7.0.0/16 via " + second,
		"default table 52 via " + second,
		"10.7.0.0/16 nexthop via 192.168.1.1 nexthop via " + second,
	} {
		in.ip("a1", "route add "+route)
		in.refused("a2", host)
		in.ip("a1", "route del "+route)
	}
	in.admitted("a2", host)
}

func TestAPublicServerHasAGameOnlyIfAsked(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.Open, harness.PortRestricted)
	in.server("public", "--public").Await(`No game runs here`)
	in.player("b1", "Gus", public).Await(`^failed .*No game runs here.*ask your host for an invite`)
	in.server("public", "--public", "--open", "--listen", "4301")
	in.admitted("b1", public+":4301")
}

func TestAnAddressThatDropsPacketsGetsAdvice(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.PortRestricted, harness.Open)
	fails(t, in.berm("b1", "netcheck", "--wait=7s", routerA+":4301"), `does not answer.*host's firewall.*port 4301.*TCP and UDP`)
}

func TestAClearLoginIsTakenOnlyFromALink(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.PortRestricted, harness.PortRestricted)
	in.server("a1", "--web", "0.0.0.0:8080").Await(`web side`)
	const login = `{"name": "Ann", "args": "a wrong one"}`
	for on, want := range map[string]int{"a1": http.StatusUnauthorized, "a2": http.StatusUnauthorized, "a": http.StatusForbidden} {
		client := http.Client{Transport: &http.Transport{DialContext: in.Host(on).DialContext, DisableKeepAlives: true}}
		answer, err := client.Post("http://"+in.Addr("a1")+":8080/api/commands/login", "application/json", strings.NewReader(login))
		if err != nil {
			t.Fatal(err)
		}
		answer.Body.Close()
		if answer.StatusCode != want {
			t.Errorf("a wrong password from %s gets %s, want %d", on, answer.Status, want)
		}
	}
}
