package join

import (
	"context"
	"errors"
	"sync"
	"time"

	"berm/netcode/link"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/detect"
	"berm/netcode/nat/invite"
)

const (
	// stallTime is the silence after which the guest looks for another way. A
	// false alarm costs nothing, as the link stays where it is meanwhile.
	stallTime  = 1200 * time.Millisecond
	watchEvery = 100 * time.Millisecond
)

// A inviteDialer joins by an invite, and keeps its link on a carrier that works.
type inviteDialer struct {
	ctx        context.Context // ends with the Visit
	invite     invite.Invite
	id         invite.ClientID
	options    Options
	measureNAT func() // starts once

	mu           sync.Mutex
	link         *tunnel.ClientConn // the latest
	exchange     *exchange
	nat          detect.Kind
	wasConnected bool
}

func newInviteDialer(ctx context.Context, inv invite.Invite, options Options) *inviteDialer {
	g := &inviteDialer{ctx: ctx, invite: inv, id: invite.NewClientID(), options: options}
	g.measureNAT = sync.OnceFunc(func() {
		go func() {
			kind := detect.Detect(ctx, g.stunServers()).Kind
			g.mu.Lock()
			defer g.mu.Unlock()
			g.nat = kind
		}()
	})
	return g
}

func (g *inviteDialer) dial(ctx context.Context) (link.Link, error) {
	g.measureNAT()
	g.record(nil)
	ctx, refuse := context.WithCancelCause(ctx)
	defer refuse(nil)
	s := startSearch(g.ctx, g.routes(false, refuse), false)
	l, err := g.connect(ctx, s)
	if err != nil {
		s.stop()
		return nil, err
	}
	g.settle(s, l.Way())
	g.record(l)
	go g.keep(l, s)
	return l, nil
}

func (g *inviteDialer) record(l *tunnel.ClientConn) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.link = l
	g.wasConnected = g.wasConnected || l != nil
}

func (g *inviteDialer) wait() {
	g.dropExchange()
	g.mu.Lock()
	l := g.link
	g.mu.Unlock()
	if l != nil {
		<-l.Released()
	}
}

// connect makes the link over the first carrier on which the host answers.
func (g *inviteDialer) connect(ctx context.Context, s *search) (*tunnel.ClientConn, error) {
	var handshake error
	for {
		select {
		case carrier, ok := <-s.found:
			if !ok && handshake != nil {
				return nil, handshake
			} else if !ok {
				return nil, g.explain(s)
			}
			l, err := tunnel.Dial(ctx, carrier, g.invite, tunnel.Hello{ID: g.id, Name: g.options.Session.Name})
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
func (g *inviteDialer) settle(s *search, way tunnel.Way) {
	s.keepBetterThan(rankOf(way))
	g.dropExchange()
}

// keep moves the link to each better carrier that the search still finds, and
// starts a new search whenever the link stalls.
func (g *inviteDialer) keep(l *tunnel.ClientConn, s *search) {
	defer func() { s.stop() }()
	found, repairing := s.found, false
	var settled time.Time // when the link last came back
	for ticks := time.Tick(watchEvery); ; {
		select {
		case carrier, ok := <-found:
			switch {
			case !ok:
				found = nil
			case !repairing && rankOf(carrier.Way()) >= rankOf(l.Way()):
				carrier.Close()
			case l.Move(carrier) == nil:
				g.settle(s, l.Way())
				repairing, settled = false, time.Now()
			default:
				repairing = false // that route is spent, so search afresh if need be
			}
		case <-ticks:
			switch stalled := l.Health().Silence > stallTime; {
			case stalled && !repairing:
				s.stop()
				s = startSearch(g.ctx, g.routes(l.Path() == link.Relayed, func(error) {}), true)
				found, repairing = s.found, true
			case !stalled && repairing:
				g.settle(s, l.Way())
				repairing, settled = false, time.Now()
			case !repairing && !settled.IsZero() && time.Since(settled) > callTime:
				s.stop()
			}
		case <-l.Done():
			return
		}
	}
}
