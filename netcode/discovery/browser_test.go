package discovery

import (
	"context"
	"net"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/libp2p/zeroconf/v2"
)

// fakeLAN has one game, which is announced in answer to each new search.
type fakeLAN struct {
	mu       sync.Mutex
	own      string // this machine's network
	game     string // the game's address
	silent   bool
	searches int
}

func (l *fakeLAN) with(do func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	do()
}

func (l *fakeLAN) networks() (networks []netip.Prefix) {
	l.with(func() { networks = []netip.Prefix{netip.MustParsePrefix(l.own)} })
	return networks
}

func (l *fakeLAN) browse(ctx context.Context, entries chan<- *zeroconf.ServiceEntry) error {
	entry := &zeroconf.ServiceEntry{ServiceRecord: zeroconf.ServiceRecord{Instance: "id"}, Port: 4130}
	l.with(func() {
		l.searches++
		entry.AddrIPv4 = []net.IP{net.ParseIP(l.game)}
	})
	entries <- entry
	<-ctx.Done()
	return nil
}

func (l *fakeLAN) query(_ context.Context, address string) (info Info, _ time.Duration, _ error) {
	l.with(func() {
		if !l.silent && address == l.game+":4130" {
			info.ID = "id"
		}
	})
	return info, 0, nil
}

func onLAN(t *testing.T, lan *fakeLAN, test func(wantAfter func(time.Duration, string))) {
	synctest.Test(t, func(t *testing.T) {
		b := browse(t.Context(), network{lan.networks, lan.browse, lan.query})
		test(func(wait time.Duration, want string) {
			t.Helper()
			time.Sleep(wait)
			var got string
			for _, game := range b.Games() {
				got += game.Address
			}
			if got != want {
				t.Errorf("the list has %q, want %q", got, want)
			}
		})
	})
}

func TestSearchesBackOff(t *testing.T) {
	for want, silent := range map[string]bool{"10.0.0.2:4130": false, "": true} {
		lan := &fakeLAN{own: "10.0.0.1/24", game: "10.0.0.2", silent: silent}
		onLAN(t, lan, func(wantAfter func(time.Duration, string)) { wantAfter(time.Hour, want) })
		if lan.searches > 15 {
			t.Errorf("%d searches in an hour", lan.searches)
		}
	}
}

func TestAnOldSearchStillFollowsChanges(t *testing.T) {
	lan := &fakeLAN{own: "10.0.0.1/24", game: "10.0.0.2", silent: true}
	onLAN(t, lan, func(wantAfter func(time.Duration, string)) {
		wantAfter(7*time.Minute, "")
		for _, step := range []struct {
			change func()
			want   string
		}{
			{func() { lan.silent = false }, "10.0.0.2:4130"},
			{func() { lan.game = "10.0.0.3" }, "10.0.0.3:4130"},
			{func() { lan.game = "10.7.0.3" }, ""},
			{func() { lan.own = "10.7.0.1/24" }, "10.7.0.3:4130"},
		} {
			lan.with(step.change)
			wantAfter(6*time.Second, step.want)
			wantAfter(time.Minute, step.want)
		}
	})
}
