package portmap

import (
	"context"
	"net/netip"
	"net/url"
	"slices"

	"github.com/huin/goupnp"
	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/httpu"
	"github.com/huin/goupnp/ssdp"

	"berm/netcode/internal/ipscope"
)

// searchCopies is how often a search is sent, in case one is lost.
const searchCopies = 3

// findUPnP searches each network by itself, so that one that cannot send, such as a VPN, spoils no other's answers.
func findUPnP(ctx context.Context) []router {
	var searches []finder
	for _, network := range ipscope.MulticastNetworks() {
		if !network.Addr().Is4() {
			continue
		}
		for _, kind := range []string{igd.URN_WANIPConnection_2, igd.URN_WANIPConnection_1, igd.URN_WANPPPConnection_1} {
			searches = append(searches, func(ctx context.Context) []router { return searchUPnP(ctx, network.Addr(), kind) })
		}
	}
	return slices.Collect(findAll(ctx, searches))
}

// searchUPnP returns the connections of one kind that the routers around an address of this machine offer.
func searchUPnP(ctx context.Context, local netip.Addr, kind string) (routers []router) {
	client, err := httpu.NewHTTPUClientAddr(local.String())
	if err != nil {
		return nil
	}
	defer client.Close()
	searching, stopSearching := context.WithTimeout(ctx, requestTimeout)
	defer stopSearching()
	// A network that cannot be searched has no router.
	answers, _ := ssdp.RawSearch(searching, client, kind, searchCopies) //nolint:bodyclose // they are datagrams, in memory

	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	for _, answer := range answers {
		if location, err := answer.Location(); err == nil {
			routers = append(routers, describedAt(ctx, location, kind, local)...)
		}
	}
	return routers
}

// describedAt returns the connections of one kind in a router's description of itself.
func describedAt(ctx context.Context, location *url.URL, kind string, local netip.Addr) (routers []router) {
	services, _ := goupnp.NewServiceClientsByURLCtx(ctx, location, kind) // one that cannot be read offers none
	for _, service := range services {
		switch kind {
		case igd.URN_WANIPConnection_2:
			routers = append(routers, upnpRouter{&igd.WANIPConnection2{ServiceClient: service}, local})
		case igd.URN_WANIPConnection_1:
			routers = append(routers, upnpRouter{&igd.WANIPConnection1{ServiceClient: service}, local})
		case igd.URN_WANPPPConnection_1:
			routers = append(routers, upnpRouter{&igd.WANPPPConnection1{ServiceClient: service}, local})
		}
	}
	return routers
}
