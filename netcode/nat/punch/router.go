package punch

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"time"

	"berm/netcode/link"
	"berm/netcode/nat/invite"
)

const (
	// laterAnswerTime is how long further STUN answers get once one has come. It has room for two more tries on a lossy line.
	laterAnswerTime = 500 * time.Millisecond
	// countSamples new sockets must get ports within countSpan of each other for a router to be taken to count. Random
	// ports are that close once in two billion times.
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
	sightings := socket.askEach(ctx, s.servers)
	first, ok := <-sightings
	if !ok || first.outside.Port() == link.AddrPort(socket.conn.LocalAddr()).Port() {
		return invite.Mapping{}
	}
	select {
	case second := <-sightings:
		if second.outside == first.outside {
			return invite.Mapping{}
		}
	case <-time.After(laterAnswerTime):
	}
	return mappingOf(samplePorts(ctx, first.server))
}

// A sighting is a socket's outside address as one server sees it.
type sighting struct {
	server  string
	outside netip.AddrPort
}

// askEach delivers the servers' answers as they come, and closes the channel after the last.
func (s *spare) askEach(ctx context.Context, servers []string) <-chan sighting {
	sightings := make(chan sighting, len(servers))
	var asking sync.WaitGroup
	for _, server := range servers {
		asking.Go(func() {
			if outside := s.outside(ctx, []string{server}); outside.IsValid() {
				sightings <- sighting{server, outside}
			}
		})
	}
	go func() {
		asking.Wait()
		close(sightings)
	}()
	return sightings
}

// samplePorts returns the outside ports of some new sockets, or zero for one that got no answer.
func samplePorts(ctx context.Context, server string) []uint16 {
	ports := make([]uint16, countSamples)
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
// taken some in between.
func mappingOf(ports []uint16) invite.Mapping {
	ports = slices.Compact(slices.Sorted(slices.Values(ports)))
	last := ports[len(ports)-1]
	if len(ports) < countSamples || ports[0] == 0 || last-ports[0] > countSpan {
		return invite.Mapping{Allocation: invite.Random}
	}
	step := uint16(countSpan)
	for i, port := range ports[1:] {
		step = min(step, port-ports[i])
	}
	return invite.Mapping{Allocation: invite.Counted, Step: uint8(step), Next: last + step}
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
