package remote

import (
	"context"
	"net"
	"net/netip"

	"berm/config"
	"berm/netcode/discovery"
	"berm/netcode/host"
	"berm/netcode/host/gateway"
	"berm/netcode/join"
	"berm/netcode/link/lan"
	"berm/netcode/session"
)

// Network is every way in which the game reaches beyond this process. The program uses [Sockets], and tests a network in memory.
type Network interface {
	// Join is as [join.Start].
	Join(target string, options join.Options) (*session.Session, Way, error)
	// Host is as [host.Start]. A private game has no gateway.
	Host(options host.Options) (*host.Game, Gateway, error)
	// Search looks for games on the local network, and asks the servers at some addresses, until ctx ends.
	Search(ctx context.Context, addresses []string) (latest func() Found)
	// ListenLocal is as [lan.Listen].
	ListenLocal(port uint16) (LocalPort, error)
}

// LocalPort is a port that only the local network can reach. See the package lan.
type LocalPort interface {
	net.Listener
	Addresses() []netip.AddrPort
}

// Way is the way to another machine's game. See [join.Client].
type Way interface {
	Report() join.Report
	Done() <-chan struct{}
}

// Gateway is the way into a game that this machine hosts. See the package gateway.
type Gateway interface {
	Status() gateway.Status
	SetReach(reach config.Reach) error
	Answer(reply string) error
}

// Found is what a search has found so far.
type Found struct {
	Nearby []discovery.Game
	Err    error              // why the local network cannot be searched
	Known  []discovery.Server // one for each address that was given
}

// Sockets is the real network.
type Sockets struct{}

// Join implements [Network].
func (Sockets) Join(target string, options join.Options) (*session.Session, Way, error) {
	joined, err := join.Start(target, options)
	if err != nil {
		return nil, nil, err
	}
	return joined.Session, joined, nil
}

// Host implements [Network].
func (Sockets) Host(options host.Options) (*host.Game, Gateway, error) {
	game, err := host.Start(options)
	if err != nil || options.Private {
		return game, nil, err
	}
	return game, game.Gateway, nil
}

// Search implements [Network].
func (Sockets) Search(ctx context.Context, addresses []string) func() Found {
	nearby, known := discovery.Browse(ctx), discovery.Watch(ctx, addresses)
	return func() Found { return Found{Nearby: nearby.Games(), Err: nearby.Err(), Known: known.Servers()} }
}

// ListenLocal implements [Network].
func (Sockets) ListenLocal(port uint16) (LocalPort, error) { return lan.Listen(port) }
