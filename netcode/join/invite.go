package join

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"berm/netcode/link"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/detect"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/rendezvous"
)

const (
	// stallTime is the silence after which the client looks for another way. A
	// false alarm costs nothing, as the link stays where it is meanwhile.
	stallTime  = 1200 * time.Millisecond
	watchEvery = 100 * time.Millisecond
	// A relayed client tries for a hole again after a pause that doubles between these bounds.
	firstRepunch = time.Second
	lastRepunch  = time.Minute
)

// A inviteDialer joins by an invite, and keeps its link on a carrier that works.
type inviteDialer struct {
	ctx        context.Context // ends with the Client
	invite     invite.Invite
	id         invite.ClientID
	options    Options
	measureNAT func() // starts once

	mu           sync.Mutex
	link         *tunnel.ClientConn // the latest
	exchange     *exchange
	nat          detect.Kind
	wasConnected bool
	stalled      time.Time     // when the latest link fell silent, unless it has been heard since
	searches     *rate.Limiter // among many ports; full again when a hole is found
}

func newInviteDialer(ctx context.Context, inv invite.Invite, options Options) *inviteDialer {
	d := &inviteDialer{ctx: ctx, invite: inv, id: invite.NewClientID(), options: options, searches: newSearchLimit()}
	d.measureNAT = sync.OnceFunc(func() {
		go func() {
			kind := detect.Detect(ctx, d.stunServers()).Kind
			d.mu.Lock()
			defer d.mu.Unlock()
			d.nat = kind
		}()
	})
	return d
}

func (d *inviteDialer) dial(ctx context.Context) (link.Link, error) {
	d.measureNAT()
	d.record(nil)
	ctx, refuse := context.WithCancelCause(ctx)
	defer refuse(nil)
	s := startSearch(d.ctx, d.routes(false, refuse), false)
	l, err := d.connect(ctx, s)
	if err != nil {
		s.stop()
		return nil, err
	}
	d.settle(s, l.Way())
	d.record(l)
	go d.keep(l, s)
	return l, nil
}

func (d *inviteDialer) record(l *tunnel.ClientConn) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.link = l
	d.wasConnected = d.wasConnected || l != nil
}

func (d *inviteDialer) wait() {
	d.dropExchange()
	d.mu.Lock()
	l := d.link
	d.mu.Unlock()
	if l != nil {
		<-l.Released()
	}
}

// connect makes the link over the first carrier on which the host answers.
func (d *inviteDialer) connect(ctx context.Context, s *search) (*tunnel.ClientConn, error) {
	var handshake error
	for {
		select {
		case carrier, ok := <-s.found:
			if !ok && handshake != nil {
				return nil, handshake
			} else if !ok {
				return nil, d.failure(s)
			}
			l, err := tunnel.Dial(ctx, carrier, d.invite, tunnel.Hello{ID: d.id, Name: d.options.Session.FirstName()})
			if err == nil || errors.Is(err, invite.ErrExpired) {
				return l, err
			}
			handshake = err
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// settle ends what a working way makes needless.
func (d *inviteDialer) settle(s *search, way tunnel.Way) {
	s.keepBetterThan(rankOf(way))
	d.dropExchange()
	d.mu.Lock()
	defer d.mu.Unlock()
	d.stalled = time.Time{}
	if way.Path == link.Punched {
		d.searches = newSearchLimit()
	}
}

// keep moves the link to each better carrier that the search still finds. It starts a new
// search whenever the link stalls, and one for a hole for as long as the link is relayed.
func (d *inviteDialer) keep(l *tunnel.ClientConn, s *search) {
	defer func() { s.stop() }()
	found, repairing := s.found, false
	var settled time.Time // when the link last came back
	repunch := firstRepunch
	for ticks := time.Tick(watchEvery); ; {
		select {
		case carrier, ok := <-found:
			switch {
			case !ok:
				found = nil
			case !repairing && rankOf(carrier.Way()) >= rankOf(l.Way()):
				carrier.Close()
			case l.Move(carrier) == nil:
				d.settle(s, l.Way())
				repairing, settled = false, time.Now()
			default:
				repairing = false // that route is spent, so search afresh if need be
			}
		case <-ticks:
			switch stalled := l.Health().Silence > stallTime; {
			case stalled && !repairing:
				s.stop()
				s = startSearch(d.ctx, d.routes(l.Path() == link.Relayed, func(error) {}), true)
				found, repairing, repunch = s.found, true, firstRepunch
				d.mu.Lock()
				d.stalled = time.Now()
				d.mu.Unlock()
			case !stalled && repairing:
				d.settle(s, l.Way())
				repairing, settled = false, time.Now()
			case !repairing && !settled.IsZero() && time.Since(settled) > callTime:
				s.stop()
				settled = time.Time{}
			case !repairing && found == nil && l.Path() == link.Relayed && d.invite.Rendezvous != "":
				s = startSearch(d.ctx, []route{{punched, repunch, d.call(rendezvous.Punch, newSignalling())}}, false)
				found, settled, repunch = s.found, time.Time{}, min(2*repunch, lastRepunch)
			}
		case <-l.Done():
			return
		}
	}
}

// describe prefers the tunnel's figures to the session's: it pings more often,
// and knows what carries its datagrams.
func (d *inviteDialer) describe(r *Report) {
	d.mu.Lock()
	l, x, wasConnected := d.link, d.exchange, d.wasConnected
	r.NAT = d.nat
	d.mu.Unlock()
	if l != nil && r.Path != "" {
		way, health := l.Way(), l.Health()
		r.Path, r.TCP, r.UDP = way.Path, way.TCP, r.UDP && !way.TCP
		r.Outside, r.RTT, r.Loss = l.Outside(), health.RTT, health.Loss
		if health.Silence > stallTime {
			r.Stage, r.Err = Repairing, ErrWayStalled
		}
	}
	if x == nil || r.Stage == Connected || r.Stage == Failed {
		return
	}
	var mapping invite.Mapping
	r.Reply, r.Outside, mapping = x.code()
	if r.Reply == "" {
		return
	}
	r.Stage, r.Err = AwaitingHost, nil
	r.StrictNAT = !mapping.Meets(d.invite.Mapping) && len(d.options.Internet.TURN) == 0
	switch {
	case wasConnected:
		r.ReplyReason = ConnectionLost
	case d.invite.Rendezvous != "":
		r.ReplyReason = RendezvousUnreachable
	default:
		r.ReplyReason = NoRendezvous
	}
}
