package join

import (
	"context"
	"errors"
	"sync"
	"time"

	"berm/netcode/internal/pause"
	"berm/netcode/link"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/rendezvous"
)

// retryPause spaces out the tries of one route.
const retryPause = 200 * time.Millisecond

// A rank orders the ways to a host, best first.
type rank int

const (
	directUDP rank = iota
	punched
	directTCP
	relayed
	lastResort
)

func rankOf(way tunnel.Way) rank {
	switch {
	case way.Path == link.Relayed:
		return relayed
	case way.Path == link.Punched:
		return punched
	case way.TCP:
		return directTCP
	}
	return directUDP
}

// A route is one thing to try.
type route struct {
	rank  rank
	after time.Duration // the head start that better routes get
	try   func(context.Context) (tunnel.Carrier, error)
}

// A search tries routes side by side.
type search struct {
	// found delivers carriers, and is closed when every route has ended.
	found   chan tunnel.Carrier
	routes  []route
	cancels []context.CancelFunc
	errs    []error // by route; readable once found is closed
}

// startSearch tries each route once, or with insist until it works.
func startSearch(ctx context.Context, routes []route, insist bool) *search {
	s := &search{found: make(chan tunnel.Carrier), routes: routes, errs: make([]error, len(routes))}
	var trying sync.WaitGroup
	for i, r := range routes {
		ctx, cancel := context.WithCancel(ctx)
		s.cancels = append(s.cancels, cancel)
		trying.Go(func() {
			defer cancel()
			var carrier tunnel.Carrier
			carrier, s.errs[i] = r.run(ctx, insist)
			if s.errs[i] != nil {
				return
			}
			select {
			case s.found <- carrier:
			case <-ctx.Done():
				carrier.Close()
			}
		})
	}
	go func() {
		trying.Wait()
		close(s.found)
	}()
	return s
}

func (r route) run(ctx context.Context, insist bool) (tunnel.Carrier, error) {
	// A call is dropped, or finds no game, while the host reconnects, which is worth another try.
	const redials = 2
	for try, wait := 0, r.after; ; try, wait = try+1, retryPause<<min(try/8, 4) {
		if !pause.For(ctx, wait) {
			return nil, ctx.Err()
		}
		carrier, err := r.try(ctx)
		again := insist || try < redials && (errors.Is(err, rendezvous.ErrDropped) || errors.Is(err, rendezvous.ErrNoGame))
		if err == nil || !again || errors.Is(err, rendezvous.ErrDeclined) {
			return carrier, err
		}
	}
}

// keepBetterThan ends the routes that can give nothing better than r.
func (s *search) keepBetterThan(r rank) {
	for i, route := range s.routes {
		if route.rank >= r {
			s.cancels[i]()
		}
	}
}

func (s *search) stop() { s.keepBetterThan(directUDP) }

// failure returns why the routes of one rank failed, or nil if there were none.
// Of several, it is the last one's.
func (s *search) failure(r rank) (err error) {
	for i, route := range s.routes {
		if route.rank == r {
			err = s.errs[i]
		}
	}
	return err
}
