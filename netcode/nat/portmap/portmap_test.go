package portmap

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// fakeRouter grants leases of 30 seconds.
type fakeRouter struct {
	addr  string
	taken string // a protocol and port that another machine has

	mu     sync.Mutex
	expiry map[string]time.Time
}

func (*fakeRouter) method() string { return "fake" }

func (r *fakeRouter) outside(context.Context) (netip.Addr, error) { return netip.ParseAddr(r.addr) }

func (r *fakeRouter) forward(_ context.Context, protocol string, _, outside uint16) (uint16, time.Duration, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := fmt.Sprint(protocol, outside)
	if key == r.taken {
		return 0, 0, errors.New("conflict")
	}
	r.expiry[key] = time.Now().Add(30 * time.Second)
	return outside, 30 * time.Second, nil
}

func (r *fakeRouter) remove(_ context.Context, protocol string, _, outside uint16) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.expiry, fmt.Sprint(protocol, outside))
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
	k := mapper{inside: 4130, finders: []finder{func(context.Context) (router, error) { return r, nil }}}
	go k.run(ctx, func(m Mapping) { reports <- m })
	return <-reports, func() { cancel(); synctest.Wait() }
}

func TestAMappingAvoidsATakenPortIsRenewedAndIsRemoved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := &fakeRouter{addr: "203.0.113.1", taken: "UDP4130", expiry: map[string]time.Time{}}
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

func TestFailuresAreExplained(t *testing.T) {
	for want, r := range map[string]router{
		"neither UPnP nor NAT-PMP": nil,
		"behind another router":    &fakeRouter{addr: "100.64.3.2"},
	} {
		synctest.Test(t, func(t *testing.T) {
			mapping, stop := keep(t, r)
			defer stop()
			if mapping.Err == nil || !strings.Contains(mapping.Err.Error(), want) {
				t.Errorf("got %v, want %q", mapping.Err, want)
			}
		})
	}
}
