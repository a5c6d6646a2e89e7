package join

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
	"time"

	"berm/netcode/link/tunnel"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/punch"
)

// ReplyLife is how long a client waits for the host to paste its reply code.
const ReplyLife = 15 * time.Minute

// relayTime is how long a reply code waits for the addresses of the client's relays.
const relayTime = time.Second

// An exchange is a reply code that waits for the host. It outlives a search,
// and a link too, because the player may have sent the code already.
type exchange struct {
	cancel context.CancelFunc
	done   chan struct{}
	agent  *punch.Agent // set, or else err is, before done is closed
	err    error

	mu      sync.Mutex
	reply   invite.Reply
	outside netip.AddrPort
	relayed []invite.Candidate
}

// awaitExchange waits for the running exchange, or for a new one.
func (d *inviteDialer) awaitExchange(ctx context.Context) (tunnel.Carrier, error) {
	d.mu.Lock()
	if d.exchange == nil {
		d.exchange = d.startExchange()
	}
	x := d.exchange
	d.mu.Unlock()
	select {
	case <-x.done:
	case <-ctx.Done():
		return nil, errNotNeeded
	}
	if !d.takeExchange(x) {
		return nil, errNotNeeded
	}
	if x.err != nil {
		return nil, x.err
	}
	return x.agent, nil
}

// takeExchange makes the caller the one owner of x's result.
func (d *inviteDialer) takeExchange(x *exchange) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if x == nil || d.exchange != x {
		return false
	}
	d.exchange = nil
	return true
}

// dropExchange withdraws the reply code, if there is one.
func (d *inviteDialer) dropExchange() {
	d.mu.Lock()
	x := d.exchange
	d.mu.Unlock()
	if d.takeExchange(x) {
		x.cancel()
		<-x.done
		if x.err == nil {
			x.agent.Close()
		}
	}
}

func (d *inviteDialer) startExchange() *exchange {
	ctx, cancel := context.WithTimeoutCause(d.ctx, ReplyLife, ErrReplyUnused)
	x := &exchange{
		cancel: cancel, done: make(chan struct{}),
		reply: invite.Reply{Invite: d.invite.Secret.Tag(), Attempt: d.id.NewAttempt()},
	}
	go func() {
		defer close(x.done)
		defer cancel()
		x.agent, x.err = x.run(ctx, d)
	}()
	return x
}

func (x *exchange) run(ctx context.Context, d *inviteDialer) (*punch.Agent, error) {
	socket, err := punch.Listen(d.stunServers())
	if err != nil {
		return nil, err
	}
	relays := d.options.Internet.TURN
	agent, err := socket.Start(punch.Plan{
		Role: punch.Client, Secret: d.invite.Secret, Attempt: x.reply.Attempt, Relays: relays, OnRelay: x.add,
	})
	if err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	// Checks go out all the while, so the hole is open whenever the host tries it.
	for _, addr := range d.invite.Punch {
		agent.Add(invite.Candidate{Addr: addr})
	}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	go func() {
		if len(relays) > 0 {
			time.Sleep(relayTime)
		}
		holes := replyHoles{agent: agent, invite: d.invite}
		socket.KeepAlive(ctx, func(outside netip.AddrPort) {
			agent.SetOutside(outside)
			if !x.publish(outside, socket.Inside(), holes.offerFrom(ctx, outside)) {
				fail(ErrNoSTUN)
			}
		})
	}()
	return agent, agent.Wait(ctx)
}

// replyHoles are the holes that a reply code offers the host.
type replyHoles struct {
	agent  *punch.Agent
	invite invite.Invite
	offer  invite.Offer
	close  context.CancelFunc
}

// offerFrom returns the offer for an outside address that is new, with holes that are open until ctx ends.
func (h *replyHoles) offerFrom(ctx context.Context, outside netip.AddrPort) invite.Offer {
	// Where the router changes its port anyway, that is no reason to void a code that may have been sent.
	same := h.offer.Mapping.Allocation != invite.Kept && netip.AddrFrom4(h.offer.IP) == outside.Addr()
	if same || !outside.Addr().Is4() {
		return h.offer
	}
	if h.close != nil {
		h.close()
	}
	ctx, h.close = context.WithCancel(ctx)
	h.offer, _ = h.agent.OpenHoles(ctx, h.invite.Punch[0], h.invite.Mapping, func() bool { return true }) // or it is zero
	return h.offer
}

func (x *exchange) add(c invite.Candidate) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if len(x.relayed) < invite.MaxRelayed {
		x.relayed = append(x.relayed, c)
	}
}

// publish makes the code, unless there is no address to put in it.
func (x *exchange) publish(outside netip.AddrPort, inside []netip.AddrPort, offer invite.Offer) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.reply.Candidates = slices.Clone(x.relayed)
	for _, addr := range punch.Reachable(outside, inside) {
		x.reply.Candidates = append(x.reply.Candidates, invite.Candidate{Addr: addr})
	}
	x.outside, x.reply.Offer = outside, offer
	return len(x.reply.Candidates) > 0
}

// code returns the reply code, the outside address and the router's mapping, once they are known.
func (x *exchange) code() (string, netip.AddrPort, invite.Mapping) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if len(x.reply.Candidates) == 0 {
		return "", x.outside, invite.Mapping{}
	}
	return x.reply.String(), x.outside, x.reply.Offer.Mapping
}

// signalling is what the first call of a search showed.
type signalling struct {
	once  sync.Once
	known chan struct{}
	works bool // set before known is closed
}

func newSignalling() *signalling { return &signalling{known: make(chan struct{})} }

func (s *signalling) settle(works bool) {
	s.once.Do(func() {
		s.works = works
		close(s.known)
	})
}

// codesRoute is the two-code exchange, for when no server introduces the client. It ends with the other
// routes, so that the next search tries those again while the host is yet to paste the code.
func (d *inviteDialer) codesRoute(signalling *signalling) route {
	await := func(ctx context.Context) (tunnel.Carrier, error) {
		ctx, cancel := context.WithTimeout(ctx, callTime)
		defer cancel()
		return d.awaitExchange(ctx)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.exchange != nil {
		return route{lastResort, 0, await}
	}
	return route{lastResort, codesAfter, func(ctx context.Context) (tunnel.Carrier, error) {
		select {
		case <-signalling.known:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if signalling.works {
			return nil, errNotNeeded
		}
		return await(ctx)
	}}
}
