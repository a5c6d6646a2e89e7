package portmap

import (
	"context"
	"net"
	"net/netip"
	"strings"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
	"github.com/libp2p/go-netroute"
)

type pmpRouter struct{ client *natpmp.Client }

func findNATPMP(ctx context.Context) (router, error) {
	routes, err := netroute.New()
	if err != nil {
		return nil, err
	}
	// Any far address picks the default route; nothing is sent to it.
	_, gateway, _, err := routes.Route(net.IPv4(203, 0, 113, 1))
	if err != nil || gateway == nil {
		return nil, ErrNoRouter
	}
	r := pmpRouter{natpmp.NewClientWithTimeout(gateway, requestTimeout)}
	if _, err := r.outside(ctx); err != nil {
		return nil, err
	}
	return r, nil
}

func (pmpRouter) method() string { return "NAT-PMP" }

func (r pmpRouter) outside(context.Context) (netip.Addr, error) {
	result, err := r.client.GetExternalAddress()
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.AddrFrom4(result.ExternalIPAddress), nil
}

func (r pmpRouter) forward(ctx context.Context, protocol string, inside, outside uint16) (uint16, time.Duration, error) {
	if err := ctx.Err(); err != nil {
		return 0, 0, err
	}
	result, err := r.client.AddPortMapping(strings.ToLower(protocol), int(inside), int(outside), int(lease.Seconds()))
	if err != nil {
		return 0, 0, err
	}
	return result.MappedExternalPort, time.Duration(result.PortMappingLifetimeInSeconds) * time.Second, nil
}

func (r pmpRouter) remove(_ context.Context, protocol string, inside, _ uint16) {
	_, _ = r.client.AddPortMapping(strings.ToLower(protocol), int(inside), 0, 0) // else the lease runs out
}
