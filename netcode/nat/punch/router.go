package punch

import (
	"context"
	"slices"
	"sync"
	"time"

	"berm/netcode/link"
	"berm/netcode/nat/detect"
	"berm/netcode/nat/invite"
)

const (
	// laterAnswerTime is how long further STUN answers get once one has come. It has room for two more tries on a lossy line.
	laterAnswerTime = 500 * time.Millisecond
	// countSamples new sockets, of one more than that, must get ports within countSpan of each other for a router to be
	// taken to count. Random ports are that close once in 400 million times.
	countSamples = 4
	countSpan    = 32
	// The bounds of a short time to live. A packet with the least gets through the home's router and no further.
	leastTTL = 2
	mostTTL  = 7
)

// Mapping measures how the router picks ports, from new sockets. With a single STUN server, a router that keeps one port
// for a socket, but not the socket's own, passes for Random. Without an answer the result is the zero Mapping.
func (s *Socket) Mapping(ctx context.Context) invite.Mapping {
	ctx, cancel := context.WithTimeout(ctx, stunTime)
	defer cancel()
	socket, err := listenSpare(ctx, nil)
	if err != nil {
		return invite.Mapping{}
	}
	first, kept := socket.keepsPort(ctx, s.servers)
	if kept || !first.Server.IsValid() {
		return invite.Mapping{}
	}
	return mappingOf(samplePorts(ctx, first.Server.String()))
}

// keepsPort returns the first answer of a server, and whether the socket has one outside port for all destinations.
func (s *spare) keepsPort(ctx context.Context, servers []string) (first detect.Sighting, kept bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for seen := range s.stun.Sightings(ctx, servers) {
		switch {
		case seen.Outside.Port() == link.AddrPort(s.conn.LocalAddr()).Port():
			return seen, true
		case !first.Server.IsValid():
			first = seen
			time.AfterFunc(laterAnswerTime, cancel)
		case seen.Server.Addr() != first.Server.Addr(): // one server may be listed twice, or under two names
			return first, seen.Outside == first.Outside
		}
	}
	return first, false
}

// samplePorts returns the outside ports of some new sockets, or zero for one that got no answer.
func samplePorts(ctx context.Context, server string) []uint16 {
	ports := make([]uint16, countSamples+1)
	var asking sync.WaitGroup
	for i := range ports {
		asking.Go(func() {
			if socket, err := listenSpare(ctx, nil); err == nil {
				ports[i] = socket.outside(ctx, []string{server}).Port()
			}
		})
	}
	asking.Wait()
	return ports
}

// mappingOf judges the ports that a router gave to sockets which were opened at the same moment. Other traffic may have
// taken some in between. One socket may have an old port, if it has the number of a socket that the router remembers.
func mappingOf(ports []uint16) invite.Mapping {
	ports = slices.Compact(slices.Sorted(slices.Values(ports)))
	for end := len(ports); end >= countSamples; end-- {
		run := ports[end-countSamples : end]
		if last := ports[end-1]; run[0] != 0 && last-run[0] <= countSpan {
			step := uint16(countSpan)
			for i, port := range run[1:] {
				step = min(step, port-run[i])
			}
			return invite.Mapping{Allocation: invite.Counted, Step: uint8(step), Next: last + step}
		}
	}
	return invite.Mapping{Allocation: invite.Random}
}

// hopsOut returns the least time to live with which a STUN server answers, or mostTTL. Such a packet has passed every NAT
// on this side, however many there are.
func hopsOut(ctx context.Context, servers []string) int {
	ctx, cancel := context.WithTimeout(ctx, laterAnswerTime)
	defer cancel()
	answered := make(chan int, mostTTL)
	for ttl := leastTTL; ttl < mostTTL; ttl++ {
		go func() {
			socket, err := listenSpare(ctx, nil)
			if err == nil && socket.setTTL(ttl) == nil && socket.outside(ctx, servers).IsValid() {
				answered <- ttl
			}
		}()
	}
	least := mostTTL
	for least > leastTTL {
		select {
		case ttl := <-answered:
			least = min(least, ttl)
		case <-ctx.Done():
			return least
		}
	}
	return least
}
