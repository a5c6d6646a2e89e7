package join

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"berm/netcode/link/tunnel"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/punch"
	"berm/netcode/nat/rendezvous"
)

// When each kind of route starts. A worse one that wins is used at once, and
// left when a better one gets through.
const (
	punchAfter = 100 * time.Millisecond
	tcpAfter   = 400 * time.Millisecond
	turnAfter  = 500 * time.Millisecond
	relayAfter = 800 * time.Millisecond
	codesAfter = time.Second
)

// On a lossy line, TCP's growing waits can outlast a call. The relay is the last
// way in, so further calls to it start beside one that is slow.
const (
	relayCalls  = 3
	recallAfter = 2 * time.Second
)

// How long one try may take.
const (
	directTime = 5 * time.Second
	callTime   = 12 * time.Second
)

// A client has the host probe many ports in vain maxSearches times in a row, and from then on
// once in searchEvery. To a router that looks like a scan.
const (
	maxSearches = 3
	searchEvery = 3 * time.Minute
)

func newSearchLimit() *rate.Limiter { return rate.NewLimiter(rate.Every(searchEvery), maxSearches) }

var (
	errNoAnswer  = errors.New("no answer")
	errNotNeeded = errors.New("not needed")
)

// routes lists what the invite allows. A link that needed a relay before gets
// one again without waiting. The host's word that the invite is over goes to refuse.
func (d *inviteDialer) routes(wasRelayed bool, refuse func(error)) []route {
	var routes []route
	for _, addr := range d.invite.Direct {
		routes = append(routes,
			route{directUDP, 0, d.knock(tunnel.DialUDP, addr, refuse)},
			route{directTCP, tcpAfter, d.knock(tunnel.DialTCP, addr, refuse)})
	}
	signalling := newSignalling()
	if d.invite.Rendezvous == "" {
		signalling.settle(false)
	} else {
		turn, skip := rendezvous.HostTURN, time.Duration(0)
		if len(d.options.Internet.TURN) > 0 {
			turn = rendezvous.ClientTURN
		}
		if wasRelayed {
			skip = turnAfter
		}
		routes = append(routes,
			route{punched, punchAfter, d.call(rendezvous.Punch, signalling)},
			route{relayed, turnAfter - skip, d.call(turn, signalling)})
		for n := range time.Duration(relayCalls) {
			routes = append(routes, route{relayed, relayAfter - skip + n*recallAfter, d.call(rendezvous.Relay, signalling)})
		}
	}
	if len(d.invite.Punch) > 0 {
		routes = append(routes, d.codesRoute(signalling))
	}
	return routes
}

type knocker func(context.Context, netip.AddrPort, invite.Invite) (tunnel.Carrier, error)

func (d *inviteDialer) knock(dial knocker, addr netip.AddrPort, refuse func(error)) func(context.Context) (tunnel.Carrier, error) {
	return func(ctx context.Context) (tunnel.Carrier, error) {
		ctx, cancel := context.WithTimeout(ctx, directTime)
		defer cancel()
		carrier, err := dial(ctx, addr, d.invite)
		if errors.Is(err, invite.ErrExpired) {
			refuse(invite.ErrExpired)
		}
		return carrier, err
	}
}

func (d *inviteDialer) call(mode rendezvous.Mode, signalling *signalling) func(context.Context) (tunnel.Carrier, error) {
	return func(ctx context.Context) (tunnel.Carrier, error) {
		calling, hangUp := context.WithTimeoutCause(ctx, callTime, errNoAnswer)
		defer hangUp()
		call, err := rendezvous.Dial(calling, d.invite, d.id.NewAttempt(), mode)
		signalling.settle(!errors.Is(err, rendezvous.ErrUnreachable) || ctx.Err() != nil)
		if err != nil {
			return nil, err
		}
		socket, err := punch.Listen(d.stunServers())
		if err != nil {
			return nil, err
		}
		agent, err := socket.Negotiate(calling, punch.Signalled{
			Role: punch.Client, Secret: d.invite.Secret, Call: call, Server: d.invite.Rendezvous, TURN: d.options.Internet.TURN,
			Host: d.invite.Punch, MayProbe: d.mayProbe,
		})
		if err != nil {
			socket.Close()
			return nil, err
		}
		return agent, nil
	}
}

// mayProbe counts a search among many ports, unless too many have failed lately.
func (d *inviteDialer) mayProbe() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.searches.Allow()
}

func (d *inviteDialer) stunServers() []string {
	return punch.STUNServers(d.invite.Rendezvous, d.options.Internet)
}
