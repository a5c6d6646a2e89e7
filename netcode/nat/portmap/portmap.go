// Package portmap asks a home router, by PCP, NAT-PMP or UPnP, to forward a port for
// TCP and UDP, and keeps it forwarded.
package portmap

import (
	"context"
	"errors"
	"iter"
	"math"
	"net/netip"
	"time"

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

// Method is a protocol for mapping ports, by its usual name.
type Method string

// The methods, in the order in which they are preferred.
const (
	PCP    Method = "PCP"
	NATPMP Method = "NAT-PMP"
	UPnP   Method = "UPnP"
)

// Mapping is a forwarded port, or the reason why there is none.
type Mapping struct {
	Outside netip.AddrPort
	Method  Method
	Err     error // [ErrNoRouter] or a [*RefusedError]
}

// A transport is TCP or UDP, as UPnP spells them.
type transport string

const (
	tcp transport = "TCP"
	udp transport = "UDP"
)

// A rule forwards an outside port to a port of this machine.
type rule struct {
	transport       transport
	inside, outside uint16
	held            bool // the router has granted it before
}

// A grant is what a router made of a rule. It may have another outside port and a shorter life than were asked for.
type grant struct {
	outside netip.AddrPort
	life    time.Duration
}

// A router speaks one method. Its errors are those of a [RefusedError].
type router interface {
	method() Method
	// forward makes or renews a rule, unless [checkOutside] objects to the router's address.
	forward(context.Context, rule) (grant, error)
	// remove may fail, and then the lease runs out.
	remove(context.Context, rule)
}

// A finder returns the routers that answer by one method, the likeliest first.
type finder func(context.Context) []router

// Keep maps port and renews the mapping until ctx ends, and removes it before
// it returns. It reports after every try. A PCP router gives a mapping that
// outlived a crash only to whoever shows the same secret again.
func Keep(ctx context.Context, port uint16, secret []byte, report func(Mapping)) {
	m := mapper{inside: port, outside: port, finders: []finder{
		func(ctx context.Context) []router {
			return findPCP(ctx, netip.AddrPortFrom(defaultGateway(), pcpPort), secret)
		},
		findNATPMP, findUPnP,
	}}
	m.run(ctx, report)
}

type mapper struct {
	inside  uint16
	finders []finder

	router  router // the one that holds the mapping, or nil
	outside uint16 // the latest port, which is asked for first so that invites stay good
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
		if granted, err := m.forwardBoth(ctx, m.router, m.outside); err == nil {
			return Mapping{Outside: granted.outside, Method: m.router.method()}, granted.life
		}
		m.release(ctx)
	}
	failure := ErrNoRouter
	for r := range findAll(ctx, m.finders) {
		granted, err := m.claim(ctx, r)
		if err == nil {
			return Mapping{Outside: granted.outside, Method: r.method()}, granted.life
		}
		if refusal := (&RefusedError{Method: r.method(), Err: err}); detail(refusal) > detail(failure) {
			failure = refusal
		}
	}
	return Mapping{Err: failure}, lease
}

// detail ranks failures by what they tell a player. A router may refuse by several methods, and list connections that it does not use.
func detail(err error) int {
	_, code := errors.AsType[CodeError](err)
	switch {
	case errors.Is(err, ErrNoRouter):
		return 0
	case errors.Is(err, ErrNoAnswer):
		return 1
	case code:
		return 2
	case errors.Is(err, ErrNoAddress):
		return 3
	}
	return 4
}

// findAll runs the finders side by side, and yields their routers in the finders' order.
func findAll(ctx context.Context, finders []finder) iter.Seq[router] {
	return func(yield func(router) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		results := make([]chan []router, len(finders))
		for i, find := range finders {
			results[i] = make(chan []router, 1)
			go func() { results[i] <- find(ctx) }()
		}
		for _, result := range results {
			for _, r := range <-result {
				if ctx.Err() != nil || !yield(r) {
					return
				}
			}
		}
	}
}

// claim tries the latest outside port, and then those above it.
func (m *mapper) claim(ctx context.Context, r router) (granted grant, err error) {
	for port := int(m.outside); port <= min(int(m.outside)+portTries-1, math.MaxUint16); port++ {
		granted, err = m.forwardBoth(ctx, r, uint16(port))
		if err == nil || !otherPortMayWork(err) || ctx.Err() != nil {
			break
		}
	}
	return granted, err
}

// forwardBoth gets one outside port for both transports, which a stock client needs.
func (m *mapper) forwardBoth(ctx context.Context, r router, want uint16) (grant, error) {
	// A request that is cut off could leave a mapping that nobody knows of.
	request, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*requestTimeout)
	defer cancel()
	held := m.router != nil
	streams, err := r.forward(request, rule{tcp, m.inside, want, held})
	if err != nil {
		return grant{}, err
	}
	port := streams.outside.Port()
	datagrams, err := r.forward(request, rule{udp, m.inside, port, held})
	if err == nil && datagrams.outside != streams.outside {
		remove(ctx, r, rule{udp, m.inside, datagrams.outside.Port(), true})
		err = ErrPortsDiffer
	}
	if err != nil {
		remove(ctx, r, rule{tcp, m.inside, port, true})
		return grant{}, err
	}
	m.router, m.outside = r, port
	return grant{streams.outside, min(streams.life, datagrams.life)}, nil
}

func (m *mapper) release(ctx context.Context) {
	if m.router != nil {
		remove(ctx, m.router, rule{tcp, m.inside, m.outside, true}, rule{udp, m.inside, m.outside, true})
		m.router = nil
	}
}

// remove takes rules back, even after ctx has ended.
func remove(ctx context.Context, r router, rules ...rule) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	for _, rule := range rules {
		r.remove(ctx, rule)
	}
}
