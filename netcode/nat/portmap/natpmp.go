package portmap

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strings"
	"time"

	natpmp "github.com/jackpal/go-nat-pmp"
	"github.com/libp2p/go-netroute"
)

// defaultGateway returns the router on the way to the internet. It is not valid if there is none.
func defaultGateway() netip.Addr {
	routes, err := netroute.New()
	if err != nil {
		return netip.Addr{}
	}
	// Any far address picks the default route; nothing is sent to it.
	_, gateway, _, _ := routes.Route(net.IPv4(203, 0, 113, 1))
	addr, _ := netip.AddrFromSlice(gateway.To4())
	return addr
}

// pmpRouter speaks NAT-PMP, RFC 6886.
type pmpRouter struct{ client *natpmp.Client }

func findNATPMP(context.Context) []router {
	gateway := defaultGateway()
	if !gateway.IsValid() {
		return nil
	}
	r := pmpRouter{natpmp.NewClientWithTimeout(gateway.AsSlice(), requestTimeout)}
	if _, err := r.outside(); errors.Is(err, ErrNoAnswer) {
		return nil
	}
	return []router{r}
}

func (pmpRouter) method() Method { return NATPMP }

func (r pmpRouter) outside() (netip.Addr, error) {
	result, err := r.client.GetExternalAddress()
	if err != nil {
		return netip.Addr{}, pmpCause(err)
	}
	addr := netip.AddrFrom4(result.ExternalIPAddress)
	return addr, checkOutside(addr)
}

func (r pmpRouter) forward(_ context.Context, wanted rule) (grant, error) {
	addr, err := r.outside()
	if err != nil {
		return grant{}, err
	}
	result, err := r.request(wanted, wanted.outside, lease)
	if err != nil {
		return grant{}, pmpCause(err)
	}
	return grant{netip.AddrPortFrom(addr, result.MappedExternalPort), time.Duration(result.PortMappingLifetimeInSeconds) * time.Second}, nil
}

func (r pmpRouter) remove(ctx context.Context, held rule) {
	if ctx.Err() == nil {
		_, _ = r.request(held, 0, 0)
	}
}

func (r pmpRouter) request(of rule, outside uint16, life time.Duration) (*natpmp.AddPortMappingResult, error) {
	return r.client.AddPortMapping(strings.ToLower(string(of.transport)), int(of.inside), int(outside), int(life.Seconds()))
}

// pmpCause reads the router's result code, which the library gives only as text.
func pmpCause(failure error) error {
	const unsupportedVersion, notAuthorized, networkFailure = 1, 2, 3
	var code int
	if _, err := fmt.Sscanf(failure.Error(), "Non-zero result code %d", &code); err != nil {
		return ErrNoAnswer
	}
	return causeOf(code, map[int]error{unsupportedVersion: ErrNoAnswer, notAuthorized: ErrForbidden, networkFailure: ErrNoAddress})
}
