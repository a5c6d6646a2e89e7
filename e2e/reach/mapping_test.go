//go:build e2e && linux

package reach_test

import (
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/netcode/link"
)

// mappingRouter returns a lab whose router a runs miniupnpd, and which lets no hole be punched.
func mappingRouter(t *testing.T) *internet {
	t.Helper()
	harness.Require(t, "miniupnpd")
	in := newInternet(t, harness.Symmetric, harness.Symmetric)
	in.Do("upnp", "a")
	return in
}

// methods returns each protocol for mapping ports, with nft's words for its requests. PCP and NAT-PMP differ in their first byte.
func methods() map[string]string {
	return map[string]string{"UPnP": "udp dport 1900", "NAT-PMP": "udp dport 5351 @th,64,8 0", "PCP": "udp dport 5351 @th,64,8 2"}
}

// offerOnly makes router a deaf to the other methods.
func (in *internet) offerOnly(method string) {
	for other, requests := range methods() {
		if other != method {
			in.Host("a").Run("nft", "add rule inet home input "+requests+" drop")
		}
	}
}

// addVPNAndBridge gives a1 two more networks with routes of their own. Sending on the first fails, as on some VPNs.
func (in *internet) addVPNAndBridge() {
	in.ip("a1", "link add vpn up type veth peer docker", "link set docker up", "addr add 10.8.0.2/24 dev vpn",
		"addr add 172.17.0.1/16 dev docker", "route add default dev vpn metric 900", "route add 10.9.0.0/16 via 172.17.0.2")
	in.Host("a1").Run("nft", "add table ip vpn; add chain ip vpn out { type filter hook output priority 0; };"+
		"add rule ip vpn out oifname vpn drop")
}

func (in *internet) mappings() int {
	return strings.Count(in.Host("a").Run("nft", "list chain inet home upnp_pre"), "dnat")
}

func TestAMappedPortLetsInvitedPlayersInAndIsRemoved(t *testing.T) {
	t.Parallel()
	for method := range methods() {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			in := mappingRouter(t)
			in.offerOnly(method)
			in.addVPNAndBridge()
			game, invite := in.host("--map-port", "--invite")
			game.Await(`The router forwards ` + routerA + `:4130 by ` + method)
			home, guest := in.pair(invite)
			guest.connected(link.Direct, true)
			playTogether(home, guest)
			fails(t, in.berm("b2", "netcheck", routerA), `for invited players`)
			game.Await(routerB + ` was turned away`)

			if n := in.mappings(); n != 2 {
				t.Errorf("the router has %d mappings, want one for TCP and one for UDP", n)
			}
			if err := game.Stop(); err != nil {
				t.Error(err)
			}
			if n := in.mappings(); n != 0 {
				t.Errorf("%d mappings are left", n)
			}
		})
	}
}

func TestAPCPMappingThatOutlivedACrashIsTakenOver(t *testing.T) {
	t.Parallel()
	in := mappingRouter(t)
	in.offerOnly("PCP")
	host, settings := in.machine("a1", "server.toml")
	start := func() *harness.Process {
		game := host.BermServer("--map-port", "--config", settings)
		game.Await(`The router forwards ` + routerA + `:4130 by PCP`)
		return game
	}
	start().Kill()
	if err := start().Stop(); err != nil || in.mappings() != 0 {
		t.Errorf("%d mappings are left: %v", in.mappings(), err)
	}
}

func TestARouterBehindAnotherIsCalledSo(t *testing.T) {
	t.Parallel()
	harness.Require(t, "miniupnpd")
	in := newInternet(t, harness.PortRestricted, harness.Open)
	in.ip("a", "addr flush dev eth0", "addr add 192.0.0.2/29 dev eth0")
	in.Do("upnp", "a")
	// By PCP, miniupnpd only says that it has no resources.
	in.server("a1", "--map-port").Await(`No port is mapped: .* by NAT-PMP: .* behind another router`)
	in.offerOnly("UPnP")
	in.server("a2", "--map-port").Await(`No port is mapped: .* by UPnP: .* behind another router`)
}

func TestAPortThatWasForwardedByHandIsInTheInvite(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.Symmetric, harness.Symmetric)
	in.coturn()
	in.Do("forward", "a", "4130")
	_, invite := in.host("--invite")
	home, guest := in.pair(invite)
	guest.connected(link.Direct, true)
	playTogether(home, guest)
}

func TestXMotoJoinsAnOpenGameThroughAMappedPort(t *testing.T) {
	t.Parallel()
	in := mappingRouter(t)
	in.server("a1", "--map-port", "--invite", "--open").Await(`The router forwards .* X-Moto too`)
	home := in.player("a1", "Hanna", "127.0.0.1")
	home.joined()
	in.Host("b1").StockClient(routerA, "Stock").Say("through the router")
	home.Await(`^Stock says .*through the router`)
}

func TestTwoGamesBehindOneRouterGetAPortEach(t *testing.T) {
	t.Parallel()
	in := mappingRouter(t)
	in.server("a1", "--map-port").Await(`The router forwards ` + routerA + `:4130 `)
	second := in.server("a2", "--map-port").Await(`The router forwards (\S+) `)[1]
	if second == routerA+":4130" {
		t.Error("the second game has taken the first one's port")
	}
	succeeds(t, in.berm("b1", "netcheck", second), `^dialect=compact path=direct udp=yes mapped=`+routerB+`:`)
}
