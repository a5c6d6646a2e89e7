package portmap

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// fakeRouter grants leases of 30 seconds.
type fakeRouter struct {
	taken string // a protocol and port that another machine has

	mu     sync.Mutex
	expiry map[string]time.Time
}

func (*fakeRouter) method() Method { return "fake" }

func (r *fakeRouter) forward(_ context.Context, wanted rule) (grant, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := fmt.Sprint(wanted.transport, wanted.outside)
	if key == r.taken {
		return grant{}, ErrPortsTaken
	}
	r.expiry[key] = time.Now().Add(30 * time.Second)
	return grant{netip.AddrPortFrom(netip.MustParseAddr(outsideIP), wanted.outside), 30 * time.Second}, nil
}

func (r *fakeRouter) remove(_ context.Context, held rule) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.expiry, fmt.Sprint(held.transport, held.outside))
}

func (r *fakeRouter) live() (n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, expiry := range r.expiry {
		if expiry.After(time.Now()) {
			n++
		}
	}
	return n
}

// keep runs a mapper until stop is called, and returns its first report.
func keep(t *testing.T, r router) (first Mapping, stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	reports := make(chan Mapping, 1000)
	k := mapper{inside: 4130, outside: 4130, finders: []finder{func(context.Context) []router { return []router{r} }}}
	go k.run(ctx, func(m Mapping) { reports <- m })
	return <-reports, func() { cancel(); synctest.Wait() }
}

func TestAMappingAvoidsATakenPortIsRenewedAndIsRemoved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &fakeRouter{taken: "UDP4130", expiry: map[string]time.Time{}}
		mapping, stop := keep(t, r)
		if mapping.Err != nil || mapping.Outside.String() != "203.0.113.1:4131" {
			t.Errorf("mapping = %+v", mapping)
		}
		for range 500 {
			if r.live() != 2 {
				t.Fatalf("%d live mappings, want 2", r.live())
			}
			time.Sleep(7 * time.Second)
		}
		stop()
		if r.live() != 0 {
			t.Errorf("%d mappings are left", r.live())
		}
	})
}

func TestNoPortAboveTheLastIsAskedFor(t *testing.T) {
	r := &fakeRouter{taken: "TCP65535", expiry: map[string]time.Time{}}
	m := mapper{inside: 65535, outside: 65535}
	if granted, err := m.claim(t.Context(), r); !errors.Is(err, ErrPortsTaken) {
		t.Errorf("got %v, %v", granted.outside, err)
	}
}
