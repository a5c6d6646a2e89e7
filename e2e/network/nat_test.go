//go:build e2e && linux

package network_test

import (
	"regexp"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/netcode/identity"
	"berm/netcode/session"
)

func TestTwoBehindOneNATRideOnThroughARebind(t *testing.T) {
	t.Parallel()
	for dialect, key := range dialects() {
		t.Run(dialect, func(t *testing.T) {
			t.Parallel()
			lab := harness.NewLab(t, harness.PortRestricted, harness.Open)
			lab.Host("public").BermServer()
			address, router := lab.Addr("public"), lab.Addr("a")
			ada, bob := join(t, lab.Host("a1"), address, "Ada", key, 4), join(t, lab.Host("a2"), address, "Bob", key, 1)
			mapped := func(s session.Status) bool { return s.UDP && s.Outside.Addr().String() == router }
			ada.until("knows her outside address", mapped)
			bob.until("knows his outside address", mapped)
			meet(ada, bob)

			before := ada.Status().Outside
			lab.Do("rebind", "a")
			meet(ada, bob)
			ada.until("knows her new address", func(s session.Status) bool { return mapped(s) && s.Outside != before })
			if status := ada.Status(); status.Dialect != dialect || status.Outside == bob.Status().Outside {
				t.Errorf("got %+v", status)
			}
		})
	}
}

func TestFramesGetThroughWhereUDPIsBlocked(t *testing.T) {
	t.Parallel()
	lab := harness.NewLab(t, harness.UDPBlocked, harness.Symmetric)
	lab.Host("public").BermServer()
	address := lab.Addr("public")
	bob := join(t, lab.Host("b1"), address, "Bob", identity.New(), 4)
	bob.until("uses UDP", usesUDP)
	for dialect, key := range dialects() {
		blocked := join(t, lab.Host("a1"), address, dialect, key, 4)
		meet(blocked, bob)
		if blocked.Status().UDP {
			t.Errorf("%s: got %+v", dialect, blocked.Status())
		}
	}
	netcheck(t, lab.Host("a1"), address, `dialect=compact path=direct udp=no `)
	netcheck(t, lab.Host("b1"), address, `dialect=compact path=direct udp=yes mapped=`+lab.Addr("b")+`:\d+ rtt_ms=\d+$`)
}

func netcheck(t *testing.T, host harness.Host, address, want string) {
	t.Helper()
	if got := host.Run(harness.Binary(t, "berm"), "netcheck", address); !regexp.MustCompile("(?m)^" + want).MatchString(got) {
		t.Errorf("netcheck prints %q, want %q", got, want)
	}
}

// BenchmarkRebind measures how long frames stop, in the worse direction, when a router forgets its mappings.
func BenchmarkRebind(b *testing.B) {
	for dialect, key := range dialects() {
		b.Run(dialect, func(b *testing.B) {
			lab := harness.NewLab(b, harness.PortRestricted, harness.Open)
			lab.Host("public").BermServer()
			benchmarkRebind(b, lab, key)
		})
	}
	b.Run("stock server", func(b *testing.B) {
		lab := harness.NewLab(b, harness.PortRestricted, harness.Open)
		lab.Host("public").StockServer()
		benchmarkRebind(b, lab, nil)
	})
}

func benchmarkRebind(b *testing.B, lab harness.Lab, key *identity.Key) {
	address := lab.Addr("public")
	ada, bob := join(b, lab.Host("a1"), address, "Ada", key, 1), join(b, lab.Host("b1"), address, "Bob", key, 1)
	var worst, total time.Duration
	for b.Loop() {
		time.Sleep(2 * time.Second) // for the path to settle
		ada.until("uses UDP", usesUDP)
		since := time.Now().Add(-time.Second)
		lab.Do("rebind", "a")
		time.Sleep(5 * time.Second)
		meet(ada, bob)
		gap := max(longestGap(ada.sightings(seat{name: "Bob"}, since)), longestGap(bob.sightings(seat{name: "Ada"}, since)))
		worst, total = max(worst, gap), total+gap
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total.Seconds()/float64(b.N), "mean-s")
	b.ReportMetric(worst.Seconds(), "worst-s")
}

func longestGap(sightings []receivedFrame) (gap time.Duration) {
	for i := 1; i < len(sightings); i++ {
		gap = max(gap, sightings[i].at.Sub(sightings[i-1].at))
	}
	return gap
}
