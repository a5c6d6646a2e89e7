package ipscope

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"berm/e2e/testkit"
)

func TestOnlyPeersOnALinkAreLocal(t *testing.T) {
	links := Links{Neighbours: map[Hop]string{}}
	for _, network := range []string{"100.64.1.9/24", "198.51.100.7/24", "10.8.0.2/32", "2001:db8:1::7/64", "fd00:1::7/128"} {
		links.Networks = append(links.Networks, netip.MustParsePrefix(network))
	}
	for _, gateway := range []string{"100.64.1.1", "198.51.100.254", "fe80::1%eth0", "10.8.0.2", "0.0.0.0"} {
		links.addGateway(netip.MustParseAddr(gateway), 1)
	}
	links.addGateway(netip.MustParseAddr("fe80::1"), 2)
	links.addNeighbour(netip.MustParseAddr("fe80::1"), 2, []byte("second router"))
	links.addNeighbour(netip.MustParseAddr("fd00:3::1"), 2, []byte("second router"))
	for addr, hardware := range map[string]string{
		"fe80::1": "router", "2001:db8:1::1": "router", "100.64.1.2": "router", "100.64.1.20": "friend", "fd00:1::9": "friend",
		"203.0.113.9": "proxy", "fd00:2::1": "\x00\x00",
	} {
		links.addNeighbour(netip.MustParseAddr(addr), 1, []byte(hardware))
	}
	for want, peers := range map[Place][]string{
		Local: {
			"127.0.0.1", "::1", "::ffff:127.0.0.1", "100.64.1.9", "10.8.0.2", "100.64.1.20", "198.51.100.200", "::ffff:198.51.100.200",
			"2001:db8:1::9", "fd00:1::9", "fe80::9%eth0", "169.254.3.4",
		},
		Router: {"100.64.1.1", "::ffff:100.64.1.1", "198.51.100.254", "100.64.1.2", "fe80::1%eth0", "2001:db8:1::1", "fd00:3::1"},
		Elsewhere: {
			"100.100.7.9", "100.64.2.9", "192.168.4.2", "::ffff:10.0.0.1", "10.8.0.3", "172.16.0.1", "fd00:2::1", "fd00:1::8",
			"198.51.101.1", "203.0.113.9", "2001:db8:2::9", "0.0.0.0",
		},
	} {
		for _, peer := range peers {
			if got := links.Place(netip.MustParseAddr(peer)); got != want {
				t.Errorf("Place(%s) = %v, want %v", peer, got, want)
			}
		}
	}
	if got := links.Place(netip.Addr{}); got != Elsewhere {
		t.Errorf("no address is at %v", got)
	}
}

func TestThisSystemsTablesCanBeRead(t *testing.T) {
	testkit.NeedInterfaces(t)
	links, err := ReadLinks()
	if err != nil {
		t.Fatal(err)
	}
	for _, network := range links.Networks {
		if got := links.Place(network.Addr()); got != Local {
			t.Errorf("this machine's %v is at %v", network, got)
		}
	}
}

func TestOnlyWhatTheInternetRoutesIsPublic(t *testing.T) {
	for want, addrs := range map[bool]string{
		true: "11.0.0.1 ::ffff:11.0.0.1 192.0.1.1 198.20.0.1 100.128.0.1 2a01::1",
		false: "0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 169.254.1.1 192.0.0.2 ::ffff:192.0.0.4 192.168.0.1 198.19.0.1 " +
			"240.0.0.1 255.255.255.255 fd00::1 fe80::1 fec0::1",
	} {
		for addr := range strings.FieldsSeq(addrs) {
			if Public(netip.MustParseAddr(addr)) != want {
				t.Errorf("Public(%s) is not %t", addr, want)
			}
		}
	}
}

func TestCodesCarryTheAddressesThatTheSystemSendsFrom(t *testing.T) {
	const listed = "fd00::7 172.17.0.1 172.18.0.1 10.8.0.2 2001:db8:1::7 192.168.1.7 2001:db8:2::7"
	for sources, want := range map[string]string{
		"192.168.1.7 2001:db8:2::7": "[192.168.1.7:1 172.17.0.1:1 172.18.0.1:1 [2001:db8:2::7]:1]",
		"10.8.0.2 fd00::7":          "[10.8.0.2:1 172.17.0.1:1 172.18.0.1:1 [2001:db8:1::7]:1]",
		"":                          "[172.17.0.1:1 172.18.0.1:1 10.8.0.2:1 [2001:db8:1::7]:1]",
	} {
		var networks []netip.Prefix
		for addr := range strings.FieldsSeq(listed) {
			networks = append(networks, netip.MustParsePrefix(addr+"/24"))
		}
		var from []netip.Addr
		for addr := range strings.FieldsSeq(sources) {
			from = append(from, netip.MustParseAddr(addr))
		}
		sortNetworks(networks, from...)
		if got := fmt.Sprint(Own(networks, 1)); got != want {
			t.Errorf("sending from %q: got %s, want %s", sources, got, want)
		}
	}
}
