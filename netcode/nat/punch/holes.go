package punch

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"golang.org/x/net/ipv4"
	"golang.org/x/net/ipv6"

	"berm/netcode/nat/invite"
)

const (
	// offeredEvery is how often the holes that an offer names are opened again.
	offeredEvery = 500 * time.Millisecond
	// manyEvery is the same for the many others. The hastiest routers forget a mapping after 20 s.
	manyEvery = 15 * time.Second
)

// A hole lets in what comes back from an address to a socket.
type hole struct {
	socket *spare
	to     netip.AddrPort
}

// OpenHoles opens the client's router to a host, and returns the offer that tells the host where to look. The holes stay
// open until one is found or ctx ends. It asks mayProbe before it opens many, which the host will need many probes for.
func (a *Agent) OpenHoles(ctx context.Context, host netip.AddrPort, hosts invite.Mapping, mayProbe func() bool) (invite.Offer, bool) {
	if !probeable(host.Addr()) {
		return invite.Offer{}, false
	}
	spares, ttl := a.newSpares(ctx), hopsOut(ctx, a.socket.servers)
	offer, offered := spares.offered(host, ttl)
	if len(offered) == 0 {
		spares.stop()
		return invite.Offer{}, false
	}
	probe := a.plan.probe()
	keepOpen(spares.ctx, offered, probe, offeredEvery)
	// Measured last, so that the next ports of a router that counts go to the holes.
	offer.Mapping = a.socket.Mapping(ctx)
	if needsMany(offer.Mapping, hosts) {
		if !mayProbe() {
			spares.stop()
			return invite.Offer{}, false
		}
		keepOpen(spares.ctx, spares.many(offered[len(offered)-1], offer.Mapping, hosts, ttl), probe, manyEvery)
	}
	return a.plan.sign(offer), true
}

// openEarly opens the client's router to the host before ICE begins, so that a check from the host that comes first does not
// make the router shift its port. Nothing else may send from the socket meanwhile.
func (s *Socket) openEarly(host []netip.AddrPort, probe []byte) {
	// On a socket for both versions of IP, Linux and Windows go by the first option and macOS by the second. Where neither
	// takes, the packet does no more harm than the check that follows it.
	setTTL := func(hops int) {
		_ = ipv4.NewConn(s.conn).SetTTL(hops)
		_ = ipv6.NewConn(s.conn).SetHopLimit(hops)
	}
	for _, addr := range host {
		if probeable(addr.Addr()) {
			setTTL(leastTTL)
			send(s.conn, probe, addr)
			setTTL(fullTTL)
		}
	}
}

// ttlSteps returns the times to live that are worth a try where the way out takes at most that many hops. One that is too
// short misses an outer NAT, and one that is too long reaches the host's router and may make it shift its port. Nobody
// can tell which has happened, so each step gets a socket of its own.
func ttlSteps(hopsOut int) []int {
	return slices.Compact([]int{leastTTL, min(4, hopsOut), hopsOut})
}

// offered returns a hole for each step of the time to live, and an offer of their addresses.
func (s *spares) offered(host netip.AddrPort, hopsOut int) (offer invite.Offer, holes []hole) {
	steps := ttlSteps(hopsOut)
	sockets, outsides := make([]*spare, len(steps)), make([]netip.AddrPort, len(steps))
	var asking sync.WaitGroup
	for i := range steps {
		asking.Go(func() {
			if socket, err := s.listen(0); err == nil {
				sockets[i], outsides[i] = socket, socket.outside(s.ctx, s.agent.socket.servers)
			}
		})
	}
	asking.Wait()
	for i, outside := range outsides {
		if probeable(outside.Addr()) && sockets[i].setTTL(steps[i]) == nil {
			offer.IP, offer.Ports[len(holes)] = outside.Addr().As4(), outside.Port()
			holes = append(holes, hole{sockets[i], host})
		}
	}
	return offer, holes
}

// many returns the holes for a host that has to search. Behind a router that keeps its port they share the offer's last socket.
func (s *spares) many(offered hole, own, hosts invite.Mapping, ttl int) (holes []hole) {
	for _, port := range holePorts(own, hosts, offered.to.Port()) {
		socket := offered.socket
		if own.Allocation != invite.Kept {
			var err error
			socket, err = s.listen(0)
			if err != nil || socket.setTTL(ttl) != nil {
				break // fewer holes may still be found
			}
		}
		holes = append(holes, hole{socket, netip.AddrPortFrom(offered.to.Addr(), port)})
	}
	return holes
}

// keepOpen opens the holes in their order, and from then on opens each again once a period, until ctx ends.
func keepOpen(ctx context.Context, holes []hole, probe []byte, period time.Duration) {
	if len(holes) == 0 {
		return
	}
	for _, h := range holes {
		send(h.socket.conn, probe, h.to)
	}
	go func() {
		ticks := time.Tick(period / time.Duration(len(holes)))
		for i := 0; ; i = (i + 1) % len(holes) {
			select {
			case <-ticks:
				send(holes[i].socket.conn, probe, holes[i].to)
			case <-ctx.Done():
				return
			}
		}
	}()
}
