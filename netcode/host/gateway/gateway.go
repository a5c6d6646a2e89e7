// Package gateway owns a game's port. It opens and reads the port, and gives each stream and datagram to the server, the
// tunnels, STUN, discovery, the rendezvous or the relay: see demux.go. It also makes the port reachable: it shows the game on
// the local network, has the router forward the port, and makes invites.
package gateway

import (
	"cmp"
	"context"
	"crypto/rand"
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

// Gateway is a game's way in. All its methods may be called from any goroutine.
type Gateway struct {
	server     *server.Server
	options    Options
	id         string // for discovery
	port       *link.Port
	addr       netip.AddrPort
	wantedPort uint16
	cert       tls.Certificate
	public     *public // nil unless offered
	streams    *streams
	guests     *guestBook
	changes    chan struct{}
	reading    sync.WaitGroup // the two goroutines that read the port
	leaving    sync.WaitGroup // receptions that are seeing their guests off

	mu                sync.Mutex
	closed            bool
	reach             config.Reach
	reception         *reception // nil while invites are off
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
	h := &Gateway{server: game, options: options, id: strings.ToLower(rand.Text()[:12]), changes: make(chan struct{}, 1)}
	h.guests = &guestBook{changed: h.changed}
	if h.options.Internet.Rendezvous, err = rendezvousAddress(options.Internet.Rendezvous); err != nil {
		return nil, err
	}
	if h.cert, err = options.Key.Certificate(); err != nil {
		return nil, err
	}
	if h.port, h.wantedPort, err = listen(options.Listen, options.AnyPort); err != nil {
		return nil, err
	}
	h.addr = h.port.Addr()
	h.streams = newStreams(maxTunnelStreams, maxTunnelStreamsPerAddress)
	if options.Public.Enabled {
		if h.public, err = newPublic(options.Public, h.cert, h.send); err != nil {
			return nil, errors.Join(err, h.port.Close())
		}
	}
	if err := h.SetReach(options.Reach); err != nil {
		h.Close()
		return nil, err
	}
	h.reading.Go(h.readDatagrams)
	h.reading.Go(h.acceptStreams)
	return h, nil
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
func (h *Gateway) Addr() netip.AddrPort { return h.addr }

// Changes signals that [Gateway.Status] may have news. It is for one reader.
func (h *Gateway) Changes() <-chan struct{} { return h.changes }

func (h *Gateway) changed() {
	select {
	case h.changes <- struct{}{}:
	default:
	}
}

// SetReach switches each way of being found on or off. It does not wait.
// Switching invites off sends the invited guests home and voids their invite.
func (h *Gateway) SetReach(reach config.Reach) error {
	defer h.changed()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return net.ErrClosed
	}
	return h.setReach(reach)
}

func (h *Gateway) setReach(reach config.Reach) (err error) {
	h.reach = reach
	if !reach.Announce {
		h.unannounced = nil
	}
	if !reach.MapPort {
		h.mapping = nil
	}
	h.announcer.set(reach.Announce, func(ctx context.Context) {
		discovery.Announce(ctx, h.id, h.addr, func(err error) { h.hear(ctx, func() { h.unannounced = err }) })
	})
	h.mapper.set(reach.MapPort, func(ctx context.Context) {
		portmap.Keep(ctx, h.addr.Port(), func(m portmap.Mapping) { h.hear(ctx, func() { h.mapping = &m }) })
	})
	switch {
	case reach.Invite && h.reception == nil:
		h.reception, err = openReception(h)
	case !reach.Invite && h.reception != nil:
		h.leaving.Go(h.reception.close)
		h.reception = nil
	}
	return err
}

// hear records a task's news, unless the task has been switched off meanwhile.
func (h *Gateway) hear(task context.Context, record func()) {
	defer h.changed()
	h.mu.Lock()
	defer h.mu.Unlock()
	if task.Err() == nil {
		record()
	}
}

func (h *Gateway) invited() *reception {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.reception
}

// Answer takes the reply code that a guest sent, and starts to look for a way
// to them. [Status.Guests] tells how that goes.
func (h *Gateway) Answer(code string) error {
	r := h.invited()
	if r == nil {
		return ErrInvitesOff
	}
	return r.answerReply(code)
}

// Close sees the guests off, removes the port mapping and closes the port.
func (h *Gateway) Close() {
	h.mu.Lock()
	h.closed = true
	_ = h.setReach(config.Reach{}) // switching off cannot fail
	announcer, mapper := h.announcer, h.mapper
	h.mu.Unlock()
	h.leaving.Wait()
	h.streams.close()
	if h.public != nil {
		h.public.close()
	}
	announcer.wait()
	mapper.wait()
	h.port.Close()
	h.reading.Wait()
}
