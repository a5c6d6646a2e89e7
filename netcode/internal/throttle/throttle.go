// Package throttle limits what one origin can take: guesses at passwords, and places.
package throttle

import (
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// One origin may guess wrong Burst times, and then once each Interval.
const (
	Burst    = 5
	Interval = 12 * time.Second
)

// Origin returns what counts as one address: an IPv4 address, or the /64
// network of a public IPv6 address, since one machine can use all of that.
func Origin(addr netip.Addr) netip.Addr {
	addr = addr.Unmap()
	if addr.Is6() && addr.IsGlobalUnicast() && !addr.IsPrivate() {
		return netip.PrefixFrom(addr, 64).Masked().Addr()
	}
	return addr
}

// Guesses counts wrong guesses by origin. The zero value is ready.
type Guesses struct {
	mu      sync.Mutex
	origins map[netip.Addr]*rate.Limiter
	sweepAt int
}

// Allow reports whether a guess may be judged, and counts it if it is wrong.
// When it may not, the guesser must not learn whether it was right.
func (g *Guesses) Allow(from netip.Addr, right bool) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	origin := Origin(from)
	limiter := g.origins[origin]
	if right {
		return limiter == nil || limiter.Tokens() >= 1
	}
	if limiter == nil {
		g.sweep()
		limiter = rate.NewLimiter(rate.Every(Interval), Burst)
		g.origins[origin] = limiter
	}
	return limiter.Allow()
}

// sweep forgets the origins that have served their time, whenever their number has doubled.
func (g *Guesses) sweep() {
	if g.origins == nil {
		g.origins = map[netip.Addr]*rate.Limiter{}
	}
	if len(g.origins) > g.sweepAt {
		maps.DeleteFunc(g.origins, func(_ netip.Addr, l *rate.Limiter) bool { return l.Tokens() >= Burst })
		g.sweepAt = 2 * len(g.origins)
	}
}
