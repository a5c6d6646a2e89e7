package portmap

import (
	"context"
	"encoding/xml"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"slices"

	"github.com/huin/goupnp"
	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/httpu"
	"github.com/huin/goupnp/ssdp"

	"berm/netcode/internal/ipscope"
)

const (
	// searchCopies is how often a search is sent, in case one is lost.
	searchCopies = 3
	// maxDescription is in bytes. A router's description takes a few thousand.
	maxDescription = 1 << 20
)

// findUPnP searches each network by itself, so that one that cannot send, such as a VPN, spoils no other's answers.
func findUPnP(ctx context.Context) []router {
	var searches []finder
	for _, network := range ipscope.MulticastNetworks() {
		if !network.Addr().Is4() {
			continue
		}
		for _, kind := range []string{igd.URN_WANIPConnection_2, igd.URN_WANIPConnection_1, igd.URN_WANPPPConnection_1} {
			searches = append(searches, func(ctx context.Context) []router { return searchUPnP(ctx, network, kind) })
		}
	}
	return slices.Collect(findAll(ctx, searches))
}

// searchUPnP returns the connections of one kind that the routers on a network of this machine offer.
func searchUPnP(ctx context.Context, network netip.Prefix, kind string) (routers []router) {
	client, err := httpu.NewHTTPUClientAddr(network.Addr().String())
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
			routers = append(routers, describedAt(ctx, location, kind, network)...)
		}
	}
	return routers
}

// describedAt returns the connections of one kind in a router's description of itself. Any machine can answer
// a search, so it must not be able to direct requests beyond the network, such as to a service on loopback.
func describedAt(ctx context.Context, location *url.URL, kind string, network netip.Prefix) (routers []router) {
	if !onNetwork(location, network) {
		return nil
	}
	root, err := readDescription(ctx, location)
	if err != nil {
		return nil
	}
	services, _ := goupnp.NewServiceClientsFromRootDevice(root, location, kind) // it fails if there are none
	for _, service := range services {
		if !onNetwork(&service.SOAPClient.EndpointURL, network) {
			continue
		}
		service.SOAPClient.HTTPClient = *directClient()
		switch local := network.Addr(); kind {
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

// onNetwork reports whether a URL's host is an IP address on the network. A name could lead anywhere.
func onNetwork(u *url.URL, network netip.Prefix) bool {
	addr, err := netip.ParseAddr(u.Hostname())
	return err == nil && network.Contains(addr)
}

// directClient returns an HTTP client that uses no proxy and follows no redirect.
func directClient() *http.Client {
	return &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// readDescription stands in for goupnp.DeviceByURLCtx, whose HTTP client can be changed only for the whole program.
func readDescription(ctx context.Context, location *url.URL) (*goupnp.RootDevice, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, location.String(), nil)
	if err != nil {
		return nil, err
	}
	response, err := directClient().Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	decoder, root := xml.NewDecoder(io.LimitReader(response.Body, maxDescription)), new(goupnp.RootDevice)
	decoder.DefaultSpace = goupnp.DeviceXMLNamespace
	if err := decoder.Decode(root); err != nil {
		return nil, err
	}
	base, err := location.Parse(root.URLBaseStr) // which is the location itself if there is none
	if err != nil {
		return nil, err
	}
	root.SetURLBase(base)
	return root, nil
}
