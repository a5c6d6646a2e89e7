// Package portmap asks a home router, by NAT-PMP or UPnP, to forward a port for
// TCP and UDP, and keeps it forwarded.
package portmap

import (
	"context"
	"net/netip"
	"time"

	"berm/netcode/internal/ipscope"
	"berm/netcode/internal/pause"
)

const (
	// lease is short, so that a mapping soon goes by itself after a crash.
	lease = 20 * time.Minute
	// renewEvery also bounds how long a router's restart leaves the port closed.
	renewEvery = time.Minute
	// portTries is how many outside ports are asked for when the first is taken.
	portTries = 8
	// requestTimeout bounds one exchange with the router.
	requestTimeout = 2 * time.Second
)

// Mapping is a forwarded port, or the reason why there is none.
type Mapping struct {
	Outside netip.AddrPort
	Method  string // "NAT-PMP" or "UPnP"
	Err     error
}

// A router speaks one of the two protocols. Its protocol is "TCP" or "UDP".
type router interface {
	method() string
	outside(ctx context.Context) (netip.Addr, error)
	// forward may grant another outside port and a shorter life than asked for.
	forward(ctx context.Context, protocol string, inside, outside uint16) (uint16, time.Duration, error)
	remove(ctx context.Context, protocol string, inside, outside uint16)
}

// Keep maps port and renews the mapping until ctx ends, and removes it before
// it returns. It reports after every try.
func Keep(ctx context.Context, port uint16, report func(Mapping)) {
	m := mapper{inside: port, finders: []finder{findNATPMP, findUPnP}}
	m.run(ctx, report)
}

type finder func(context.Context) (router, error)

type mapper struct {
	inside  uint16
	finders []finder

	router  router // the one that holds the mapping, or nil
	outside uint16
}

func (m *mapper) run(ctx context.Context, report func(Mapping)) {
	defer m.release(ctx)
	for {
		mapping, life := m.refresh(ctx)
		if ctx.Err() != nil {
			return
		}
		report(mapping)
		if !pause.For(ctx, min(renewEvery, max(life/2, time.Second))) {
			return
		}
	}
}

// refresh renews the mapping, or else makes one with the first router that will.
func (m *mapper) refresh(ctx context.Context) (Mapping, time.Duration) {
	if m.router != nil {
		if mapping, life := m.claim(ctx, m.router, m.outside); mapping.Err == nil {
			return mapping, life
		}
		m.release(ctx)
	}
	searching, cancel := context.WithCancel(ctx)
	defer cancel()
	found := make(chan router, len(m.finders))
	for _, find := range m.finders {
		go func() {
			r, _ := find(searching) // all that a failure tells is that there is no such router
			found <- r
		}()
	}
	failure := Mapping{Err: ErrNoRouter}
	for range m.finders {
		if r := <-found; r != nil {
			mapping, life := m.claim(ctx, r, m.inside)
			if mapping.Err == nil {
				return mapping, life
			}
			failure = mapping
		}
	}
	return failure, lease
}

// claim gets one outside port for both protocols, which a stock client needs.
func (m *mapper) claim(ctx context.Context, r router, first uint16) (Mapping, time.Duration) {
	// A request that is cut off could leave a mapping that nobody knows of.
	request, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*requestTimeout)
	defer cancel()
	addr, err := r.outside(request)
	if err == nil && !ipscope.Public(addr) {
		err = &PrivateAddressError{Addr: addr}
	}
	if err == nil {
		for try := uint16(0); try < portTries && ctx.Err() == nil; try++ {
			var life time.Duration
			life, err = m.forwardBoth(request, r, first+try)
			if err == nil {
				return Mapping{Outside: netip.AddrPortFrom(addr, m.outside), Method: r.method()}, life
			}
		}
	}
	return Mapping{Err: &RefusedError{Method: r.method(), Err: err}}, 0
}

func (m *mapper) forwardBoth(ctx context.Context, r router, want uint16) (time.Duration, error) {
	tcp, tcpLife, err := r.forward(ctx, "TCP", m.inside, want)
	if err != nil {
		return 0, err
	}
	udp, udpLife, err := r.forward(ctx, "UDP", m.inside, tcp)
	if err == nil && udp != tcp {
		r.remove(ctx, "UDP", m.inside, udp)
		err = ErrPortsDiffer
	}
	if err != nil {
		r.remove(ctx, "TCP", m.inside, tcp)
		return 0, err
	}
	m.router, m.outside = r, tcp
	return min(tcpLife, udpLife), nil
}

func (m *mapper) release(ctx context.Context) {
	if m.router == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	m.router.remove(ctx, "TCP", m.inside, m.outside)
	m.router.remove(ctx, "UDP", m.inside, m.outside)
	m.router = nil
}
