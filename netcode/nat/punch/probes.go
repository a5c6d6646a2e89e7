package punch

import (
	"context"
	"net"
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"berm/netcode/internal/pause"
	"berm/netcode/nat/invite"
)

const (
	// ordinaryTime is how long ordinary punching gets before the host goes further.
	ordinaryTime = time.Second
	// holesTime is how long the holes of a reply code get before the host supposes that they end short of an outer NAT.
	holesTime = 8 * time.Second
	// probeRate is how many probes a host sends in a second, to all its clients together.
	probeRate = 200
	// probeBurst lets a host keep that rate with a coarse timer.
	probeBurst = 4
	// probeLife is how long a socket that was opened for one probe waits. It keeps those that are open to manyHoles.
	probeLife = (manyHoles - probeBurst) * time.Second / probeRate
	// A host may spend probeStock probes in one go, and gains maxProbes a minute.
	probeStock = 5 * maxProbes
	// offeredRate is how many probes a second go to the ports that offers name, for all clients together. They have
	// a limit of their own, so that neither a long search nor a spent stock keeps out a client who needs no search.
	offeredRate = 100
)

// probeLimits keep a host from scanning, however many clients ask it to.
type probeLimits struct{ pace, stock, offered *rate.Limiter }

func newProbeLimits() probeLimits {
	return probeLimits{
		pace:    rate.NewLimiter(probeRate, probeBurst),
		stock:   rate.NewLimiter(rate.Every(time.Minute/maxProbes), probeStock),
		offered: rate.NewLimiter(offeredRate, probeBurst),
	}
}

// wait returns true when one more probe may go out, or false if the search must end.
func (l probeLimits) wait(ctx context.Context) bool {
	return l.pace.Wait(ctx) == nil && l.stock.Allow()
}

// Answer runs the host's side of an attempt that a reply code announced, until it has a carrier or ctx ends. The mapping is
// the one that the invite gave.
func (s *Socket) Answer(ctx context.Context, secret invite.Secret, mapping invite.Mapping, reply invite.Reply) (*Agent, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	a, err := s.Start(Plan{Role: Host, Secret: secret, Attempt: reply.Attempt})
	if err != nil {
		return nil, err
	}
	go a.answer(ctx, mapping, reply)
	return a, a.Wait(ctx)
}

func (a *Agent) answer(ctx context.Context, mapping invite.Mapping, reply invite.Reply) {
	offered := a.plan.trusts(reply.Offer)
	// The client's ordinary checks have been arriving for a while. If this side sent to where they come from, a router
	// that shifts its port would do so, and use the new port for whatever the shared socket sends next, to any client.
	var lastResort []invite.Candidate
	for _, c := range reply.Candidates {
		if offered && mapping.Allocation == invite.Kept && c.Addr.Addr() == netip.AddrFrom4(reply.Offer.IP) {
			lastResort = append(lastResort, c)
		} else {
			a.Add(c)
		}
	}
	if !offered {
		return
	}
	spares, holesFailed := a.newSpares(ctx), time.Now().Add(holesTime)
	go a.probeOffered(spares.ctx, a.socket.conn, reply.Offer)
	if !pause.For(ctx, ordinaryTime) {
		return
	}
	if mapping.Allocation == invite.Counted { // it has counted on since the invite was made
		if now := a.socket.Mapping(ctx); now.Allocation == invite.Counted {
			mapping = now
		}
	}
	a.probeMany(spares, a.socket.conn, mapping, reply.Offer)
	if pause.For(ctx, max(ordinaryTime, time.Until(holesFailed))) {
		for _, c := range lastResort {
			a.Add(c)
		}
	}
}

// probeOffered probes the ports that an offer names from one socket, until ctx ends.
func (a *Agent) probeOffered(ctx context.Context, base *net.UDPConn, client invite.Offer) {
	probe := a.plan.probe()
	a.socket.limits.repeat(ctx, client.Addrs(), func(to netip.AddrPort) { send(base, probe, to) })
}

// repeat probes the addresses of an offer as often as ICE checks one, or as the limit allows. It takes them up one at a
// time, since a later one has sent further and is likelier to have spoilt the host's port.
func (l probeLimits) repeat(ctx context.Context, addrs []netip.AddrPort, probe func(to netip.AddrPort)) {
	for round := 1; ; round++ {
		for _, addr := range addrs[:min(round, len(addrs))] {
			if l.offered.Wait(ctx) != nil {
				return
			}
			probe(addr)
		}
		if !pause.For(ctx, checkEvery) {
			return
		}
	}
}

// probeMany searches for one of the client's many holes, if it has opened them. Behind a router that changes its port, each
// probe takes a new socket, and with it a new port.
func (a *Agent) probeMany(spares *spares, base *net.UDPConn, own invite.Mapping, client invite.Offer) {
	if !needsMany(own, client.Mapping) {
		return
	}
	probe := a.plan.probe()
	for _, port := range probePorts(own, client) {
		if !a.socket.limits.wait(spares.ctx) {
			return
		}
		if own.Allocation == invite.Kept {
			send(base, probe, client.Addr(port))
		} else if socket, err := spares.listen(probeLife); err == nil {
			send(socket.conn, probe, client.Addr(port))
		}
	}
}

func send(conn *net.UDPConn, p []byte, to netip.AddrPort) {
	_, _ = conn.WriteToUDPAddrPort(p, to) // a packet that cannot be sent is a lost one
}
