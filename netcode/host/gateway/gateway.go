// Package gateway owns a game's port. It opens and reads the port, and gives each stream and datagram to the server, the
// tunnels, STUN, discovery, the rendezvous or the relay: see demux.go. It also makes the port reachable: it shows the game on
// the local network, has the router forward the port, and makes invites.
package gateway

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"sync"
	"time"

	"berm/config"
	"berm/netcode/discovery"
	"berm/netcode/identity"
	"berm/netcode/internal/ipscope"
	"berm/netcode/link"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/portmap"
	"berm/netcode/server"
)

// Options says what to host.
type Options struct {
	Listen string // as for [link.Listen]
	// AnyPort picks another port if that one is taken, which Status then says.
	AnyPort bool
	// Reach is who can find and join the game at first. With the zero value nothing is announced, and only the local network can join.
	Reach    config.Reach
	Key      *identity.Key
	Internet config.Internet
	Public   config.Public

	Log *slog.Logger // nil for none
	// Locate stands in for [ipscope.Locate] if it is set.
	Locate func(netip.Addr) ipscope.Place
}

// Gateway is a game's port, with everything that makes it reachable. All its methods may be called from any goroutine.
type Gateway struct {
	server     *server.Server
	options    Options
	id         string // for discovery
	port       *link.Port
	addr       netip.AddrPort
	wantedPort uint16
	cert       tls.Certificate
	public     *public // nil unless offered
	streams    *streamLimiter
	clients    *clientList
	changes    chan struct{}
	reading    sync.WaitGroup // the two goroutines that read the port
	leaving    sync.WaitGroup // invites that were switched off, and are still closing their tunnels

	mu                sync.Mutex
	closed            bool
	reach             config.Reach
	invites           *invites // nil while invites are off
	announcer, mapper task
	unannounced       error
	mapping           *portmap.Mapping // nil until the router has been asked
	knownLinks        ipscope.Links
	linksRead         time.Time
}

// Open opens a port and serves it until [Gateway.Close]. It waits for no network.
func Open(game *server.Server, options Options) (_ *Gateway, err error) {
	if options.Locate == nil {
		options.Locate = ipscope.Locate
	}
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	g := &Gateway{server: game, options: options, id: strings.ToLower(rand.Text()[:12]), changes: make(chan struct{}, 1)}
	g.clients = &clientList{changed: g.changed}
	g.options.Internet.Rendezvous, err = rendezvousAddress(options.Internet.Rendezvous)
	if err != nil {
		return nil, err
	}
	g.cert, err = options.Key.Certificate()
	if err != nil {
		return nil, err
	}
	g.port, g.wantedPort, err = listen(options.Listen, options.AnyPort)
	if err != nil {
		return nil, err
	}
	g.addr = g.port.Addr()
	g.streams = newStreamLimiter(maxTunnelStreams, maxTunnelStreamsPerAddress)
	if options.Public.Enabled {
		g.public, err = newPublic(options.Public, g.cert, g.send)
		if err != nil {
			return nil, errors.Join(err, g.port.Close())
		}
	}
	if err := g.SetReach(options.Reach); err != nil {
		g.Close()
		return nil, err
	}
	game.UsePort(g.port)
	g.reading.Go(g.readDatagrams)
	g.reading.Go(g.acceptStreams)
	return g, nil
}

// rendezvousAddress returns a server's address in the form that an invite carries.
func rendezvousAddress(address string) (string, error) {
	if strings.TrimSpace(address) == "" {
		return "", nil
	}
	address, err := link.WithPort(address)
	if err != nil {
		return "", fmt.Errorf("the rendezvous server: %w", err)
	}
	if name, _, _ := net.SplitHostPort(address); net.ParseIP(name) == nil && !invite.ValidHostName(name) {
		return "", fmt.Errorf("the rendezvous server: %q is not a host name of up to %d letters", name, invite.MaxHostName)
	}
	return address, nil
}

// Addr returns the address that the port listens on.
func (g *Gateway) Addr() netip.AddrPort { return g.addr }

// Changes signals that [Gateway.Status] may have news. It is for one reader.
func (g *Gateway) Changes() <-chan struct{} { return g.changes }

func (g *Gateway) changed() {
	select {
	case g.changes <- struct{}{}:
	default:
	}
}

// SetReach switches each way of being found on or off. It does not wait.
// Switching invites off disconnects the invited clients and voids their invite.
func (g *Gateway) SetReach(reach config.Reach) error {
	defer g.changed()
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.closed {
		return net.ErrClosed
	}
	return g.setReach(reach)
}

func (g *Gateway) setReach(reach config.Reach) (err error) {
	g.reach = reach
	if !reach.Announce {
		g.unannounced = nil
	}
	if !reach.MapPort {
		g.mapping = nil
	}
	g.announcer.set(reach.Announce, func(ctx context.Context) {
		discovery.Announce(ctx, g.id, g.addr, func(err error) { g.recordResult(ctx, func() { g.unannounced = err }) })
	})
	g.mapper.set(reach.MapPort, func(ctx context.Context) {
		secret := g.options.Key.Sign([]byte("berm port mapping")) // the same after every start
		portmap.Keep(ctx, g.addr.Port(), secret, func(m portmap.Mapping) { g.recordResult(ctx, func() { g.mapping = &m }) })
	})
	switch {
	case reach.Invite && g.invites == nil:
		g.invites, err = openInvites(g)
	case !reach.Invite && g.invites != nil:
		g.leaving.Go(g.invites.close)
		g.invites = nil
	}
	return err
}

// recordResult records a task's result, unless the task has been switched off meanwhile.
func (g *Gateway) recordResult(task context.Context, record func()) {
	defer g.changed()
	g.mu.Lock()
	defer g.mu.Unlock()
	if task.Err() == nil {
		record()
	}
}

func (g *Gateway) currentInvites() *invites {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.invites
}

// Invited reports whether a text is the invite that new guests are let in with.
func (g *Gateway) Invited(text string) bool {
	in := g.currentInvites()
	inv, err := invite.Parse(text)
	if in == nil || err != nil {
		return false
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	return subtle.ConstantTimeCompare(in.current().secret[:], inv.Secret[:]) == 1
}

// Answer takes the reply code that a client sent, and starts to look for a path
// to it. [Status.Clients] tells how that goes.
func (g *Gateway) Answer(code string) error {
	in := g.currentInvites()
	if in == nil {
		return ErrInvitesOff
	}
	return in.answerReply(code)
}

// Close disconnects the invited clients, removes the port mapping and closes the port.
func (g *Gateway) Close() {
	g.mu.Lock()
	g.closed = true
	_ = g.setReach(config.Reach{}) // switching off cannot fail
	announcer, mapper := g.announcer, g.mapper
	g.mu.Unlock()
	g.leaving.Wait()
	g.streams.close()
	if g.public != nil {
		g.public.close()
	}
	announcer.wait()
	mapper.wait()
	g.port.Close()
	g.reading.Wait()
}
