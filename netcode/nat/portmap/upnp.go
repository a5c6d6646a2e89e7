package portmap

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"github.com/huin/goupnp"
	igd "github.com/huin/goupnp/dcps/internetgateway2"
	"github.com/huin/goupnp/soap"
)

// upnpService is what the three kinds of WAN connection have in common.
type upnpService interface {
	GetServiceClient() *goupnp.ServiceClient
	GetExternalIPAddressCtx(ctx context.Context) (string, error)
	AddPortMappingCtx(ctx context.Context, remote string, outside uint16, protocol string,
		inside uint16, client string, enabled bool, description string, seconds uint32) error
	DeletePortMappingCtx(ctx context.Context, remote string, outside uint16, protocol string) error
}

type upnpRouter struct{ service upnpService }

// findUPnP runs its three searches side by side, as each takes two seconds.
func findUPnP(ctx context.Context) (router, error) {
	found := make(chan router, 3)
	go func() { found <- search(ctx, igd.NewWANIPConnection2ClientsCtx) }()
	go func() { found <- search(ctx, igd.NewWANIPConnection1ClientsCtx) }()
	go func() { found <- search(ctx, igd.NewWANPPPConnection1ClientsCtx) }()
	for range cap(found) {
		if r := <-found; r != nil {
			return r, nil
		}
	}
	return nil, ErrNoRouter
}

// search returns the first service that is connected: a router may list a PPP
// and an IP connection and use only one.
func search[S upnpService](ctx context.Context, discover func(context.Context) ([]S, []error, error)) router {
	ctx, cancel := context.WithTimeout(ctx, 2*requestTimeout)
	defer cancel()
	services, _, _ := discover(ctx)
	for _, service := range services {
		r := upnpRouter{service}
		if addr, err := r.outside(ctx); err == nil && !addr.IsUnspecified() {
			return r
		}
	}
	return nil
}

func (upnpRouter) method() string { return "UPnP" }

func (r upnpRouter) outside(ctx context.Context) (netip.Addr, error) {
	text, err := r.service.GetExternalIPAddressCtx(ctx)
	if err != nil {
		return netip.Addr{}, err
	}
	return netip.ParseAddr(text)
}

func (r upnpRouter) forward(ctx context.Context, protocol string, inside, outside uint16) (uint16, time.Duration, error) {
	add := func(life time.Duration) error {
		client := r.service.GetServiceClient().LocalAddr().String()
		return r.service.AddPortMappingCtx(ctx, "", outside, protocol, inside, client, true, "Berm", uint32(life.Seconds()))
	}
	const onlyPermanentLeases = 725
	err := add(lease)
	if fault := new(*soap.SOAPFaultError); errors.As(err, fault) && (*fault).Detail.UPnPError.Errorcode == onlyPermanentLeases {
		err = add(0)
	}
	return outside, lease, err
}

func (r upnpRouter) remove(ctx context.Context, protocol string, _, outside uint16) {
	_ = r.service.DeletePortMappingCtx(ctx, "", outside, protocol) // else the lease runs out
}
