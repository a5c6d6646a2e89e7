// Package gateway makes a game reachable: it opens the port, shows the game on the
// local network, has the router forward the port, makes invites and takes the
// guests who bring one. It knows nothing of the game itself, whose server reads
// the port and hands over whatever is not in its own protocol.
package gateway

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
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
)

// Options says what to host.
type Options struct {
	Listen string // as for [link.Listen]
	// AnyPort picks another port if that one is taken, which Status then says.
	AnyPort  bool
	Key      *identity.Key
	Internet config.Internet
	Public   config.Public

	Describe func() discovery.Info // the game, for lists; the ID is filled in
	Serve    func(link.Link)       // takes an invited guest
	// Locate stands in for [ipscope.Locate] if it is set.
	Locate func(netip.Addr) ipscope.Place
}

// Host is a game's way in. All its methods may be called from any goroutine.
type Host struct {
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

// Open opens the port. Nothing is sent until [Host.SetReach] asks for it.
func Open(options Options) (_ *Host, err error) {
	if options.Locate == nil {
		options.Locate = ipscope.Locate
	}
	h := &Host{options: options, id: strings.ToLower(rand.Text()[:12]), changes: make(chan struct{}, 1)}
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

// Port returns the game's port, for its server to read.
func (h *Host) Port() *link.Port { return h.port }

// Changes signals that [Host.Status] may have news. It is for one reader.
func (h *Host) Changes() <-chan struct{} { return h.changes }

func (h *Host) changed() {
	select {
	case h.changes <- struct{}{}:
	default:
	}
}

// SetReach switches each way of being found on or off. It does not wait.
// Switching invites off sends the invited guests home and voids their invite.
func (h *Host) SetReach(reach config.Reach) error {
	defer h.changed()
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		return net.ErrClosed
	}
	return h.setReach(reach)
}

func (h *Host) setReach(reach config.Reach) (err error) {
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
		h.reception, err = openReception(desk{
			key: invite.KeyOf(h.options.Key.Fingerprint()), cert: h.cert, settings: h.options.Internet,
			send: h.send, serve: h.options.Serve, guests: h.guests, changed: h.changed,
		})
	case !reach.Invite && h.reception != nil:
		h.leaving.Go(h.reception.close)
		h.reception = nil
	}
	return err
}

// hear records a task's news, unless the task has been switched off meanwhile.
func (h *Host) hear(task context.Context, record func()) {
	defer h.changed()
	h.mu.Lock()
	defer h.mu.Unlock()
	if task.Err() == nil {
		record()
	}
}

func (h *Host) invited() *reception {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.reception
}

// Answer takes the reply code that a guest sent, and starts to look for a way
// to them. [Status.Guests] tells how that goes.
func (h *Host) Answer(code string) error {
	r := h.invited()
	if r == nil {
		return errors.New("this game makes no invites, so it takes no reply codes")
	}
	return r.answerReply(code)
}

// Close sees the guests off, removes the port mapping and closes the port.
func (h *Host) Close() {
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
}
