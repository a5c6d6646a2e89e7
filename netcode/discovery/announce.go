package discovery

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"github.com/libp2p/zeroconf/v2"

	"berm/netcode/internal/ipscope"
	"berm/netcode/internal/pause"
)

const (
	service = "_berm._tcp"
	domain  = "local."
	// recheckEvery is how soon a game shows up on a network that has just come up.
	recheckEvery = 3 * time.Second
)

// ErrNoNetwork means that there is nowhere to announce a game.
var ErrNoNetwork = errors.New("the game listens on no network that others are on")

// Announce shows the game with that Info.ID, listening on addr, on every
// interface until ctx ends. It reports nil each time that starts, or else why
// it cannot.
func Announce(ctx context.Context, id string, addr netip.AddrPort, report func(error)) {
	for ctx.Err() == nil {
		networks := ipscope.Networks()
		server, err := register(id, addr, networks)
		report(err)
		for ctx.Err() == nil && slices.Equal(networks, ipscope.Networks()) {
			pause.For(ctx, recheckEvery)
		}
		if err == nil {
			server.Shutdown()
		}
	}
}

func register(id string, addr netip.AddrPort, networks []netip.Prefix) (*zeroconf.Server, error) {
	var ips []string
	for _, network := range networks {
		if addr.Addr().IsUnspecified() || addr.Addr() == network.Addr() {
			ips = append(ips, network.Addr().String())
		}
	}
	if len(ips) == 0 {
		return nil, ErrNoNetwork
	}
	// A host name of its own keeps out of the way of the system's mDNS responder.
	server, err := zeroconf.RegisterProxy(id, service, domain, int(addr.Port()), "berm-"+id, ips, []string{"txtvers=1"}, nil)
	if err != nil {
		return nil, fmt.Errorf("announcing the game: %w", err)
	}
	return server, nil
}
