package punch

import (
	"math/rand/v2"
	"slices"

	"berm/netcode/nat/invite"
)

const (
	// manyHoles is how many holes a client opens where either router changes its port.
	manyHoles = 256
	// maxProbes is how many probes a host sends to find one. All miss once in 600 times.
	maxProbes = 1600
	// firstPort is the lowest that routers give out.
	firstPort = 1024
)

// A host whose router counts has moved on by an unknown number of ports when it starts. So the client expects it at each of the
// next few multiples of a stride, and the host, by probing, runs its counter up to the nearest. Where the client's router counts
// too, each such port gets a run of holes, so that the host hits one even if other traffic has moved them by a few ports.
const (
	stride    = 256
	expected  = 16
	runLength = manyHoles / expected
	// aim is the hole of a run that the host probes. Other traffic moves the holes up. They move down when a socket gets the
	// number of one from an earlier attempt, since the router still has a port for that.
	aim = runLength * 2 / 3
)

// needsMany reports whether only a search among many ports can find a hole between two routers.
func needsMany(a, b invite.Mapping) bool {
	return a.Meets(b) && (a.Allocation != invite.Kept || b.Allocation != invite.Kept)
}

// holePorts returns the host's ports that the client's many holes are open to, in the order of opening.
func holePorts(client, host invite.Mapping, offered uint16) []uint16 {
	switch {
	case host.Allocation == invite.Kept:
		return slices.Repeat([]uint16{offered}, manyHoles)
	case host.Allocation != invite.Counted:
		return withRandomPorts(nil, manyHoles)
	case client.Allocation == invite.Kept:
		return withRandomPorts(expectedPorts(host), manyHoles)
	}
	ports := make([]uint16, manyHoles)
	for _, port := range expectedPorts(host) {
		copy(ports[runFor(port)*runLength:], slices.Repeat([]uint16{port}, runLength))
	}
	return ports
}

// expectedPorts returns the first port that a counting router gives out in each of the strides ahead of it.
func expectedPorts(m invite.Mapping) (ports []uint16) {
	step := max(1, int(m.Step))
	for n := range expected {
		start := (int(m.Next)/stride + 1 + n) * stride
		ports = append(ports, m.After((start-int(m.Next)+step-1)/step))
	}
	return ports
}

// runFor returns which run of holes is open to the expected port nearest to a host's.
func runFor(port uint16) int { return (int(port) + stride/2) / stride % expected }

// probePorts returns the client's ports that the host probes, in order.
func probePorts(host invite.Mapping, client invite.Offer) []uint16 {
	counted := client.Mapping.Allocation == invite.Counted
	inRun := func(run int) uint16 { return client.Mapping.After(run*runLength + aim) }
	var ports []uint16
	switch {
	case client.Mapping.Allocation == invite.Kept:
		offered := client.Addrs()
		return slices.Repeat([]uint16{offered[len(offered)-1].Port()}, maxProbes)
	case counted && host.Allocation == invite.Counted:
		for n := range maxProbes {
			ports = append(ports, inRun(runFor(host.After(n))))
		}
	case counted:
		for run := range expected {
			ports = append(ports, inRun(run))
		}
	}
	return withRandomPorts(ports, maxProbes)
}

// withRandomPorts fills a list up to n ports, with some that it does not hold yet.
func withRandomPorts(ports []uint16, n int) []uint16 {
	for len(ports) < n {
		if port := uint16(firstPort + rand.N(1<<16-firstPort)); !slices.Contains(ports, port) {
			ports = append(ports, port)
		}
	}
	return ports
}
