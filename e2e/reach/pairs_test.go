//go:build e2e && linux

package reach_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/netcode/link"
)

type routers struct{ host, guest harness.Router }

func (r routers) String() string { return fmt.Sprintf("%s hosts %s", r.host, r.guest) }

func allPairs() (pairs []routers) {
	kinds := []harness.Router{harness.Open, harness.FullCone, harness.PortRestricted, harness.Symmetric, harness.UDPBlocked}
	for _, host := range kinds {
		for _, guest := range kinds {
			pairs = append(pairs, routers{host, guest})
		}
	}
	return pairs
}

func (r routers) has(kind harness.Router) bool { return r.host == kind || r.guest == kind }

// best returns the best path that the routers allow, and whether it is UDP all the way.
func (r routers) best() (link.Path, bool) {
	udp := !r.has(harness.UDPBlocked)
	switch {
	case r.host == harness.Open:
		return link.Direct, udp
	case !udp, r.has(harness.Symmetric) && !r.has(harness.Open) && !r.has(harness.FullCone):
		return link.Relayed, udp
	}
	return link.Punched, udp
}

// introduced starts a public server and a game that uses it.
func (in *internet) introduced() (rendezvous, game *harness.Process, invite string) {
	in.t.Helper()
	rendezvous = in.server("public", "--public")
	game, invite = in.host("--rendezvous", public)
	return rendezvous, game, invite
}

func (p player) connected(path link.Path, udp bool) {
	p.t.Helper()
	p.Await(fmt.Sprintf(`^connected path=%s udp=%t `, path, udp))
}

func TestEveryPairOfRoutersPlays(t *testing.T) {
	t.Parallel()
	words := map[link.Path]string{link.Direct: "directly", link.Punched: "through a hole", link.Relayed: "through a relay"}
	for _, pair := range allPairs() {
		t.Run(pair.String(), func(t *testing.T) {
			t.Parallel()
			in := newInternet(t, pair.host, pair.guest)
			rendezvous, game, invite := in.introduced()
			home, guest := in.pair(invite)
			path, udp := pair.best()
			guest.connected(path, udp)
			guest.Await(`Connected ` + words[path])
			game.Await(`Gus connected ` + words[path])
			playTogether(home, guest)
			if path != link.Relayed {
				rendezvous.Kill() // which proves that the game does not pass through it
				playTogether(home, guest)
			}
			guest.keptItsPlace()
		})
	}
}

// BenchmarkConnect times a guest from the pasted invite to the server's welcome,
// once for each pair of routers.
func BenchmarkConnect(b *testing.B) {
	var all, relayed []time.Duration
	for b.Loop() {
		for _, pair := range allPairs() {
			in := newInternet(b, pair.host, pair.guest)
			_, _, invite := in.introduced()
			took := in.player("b1", "Gus", invite).joined()
			in.Do("down")
			all = append(all, took)
			if path, _ := pair.best(); path == link.Relayed {
				relayed = append(relayed, took)
			}
		}
	}
	b.ReportMetric(median(relayed).Seconds(), "relayed-median-s")
	reportTimes(b, all)
	if median(all) >= 2*time.Second {
		b.Error("the median is not under 2 s")
	}
}

func reportTimes(b *testing.B, times []time.Duration) {
	b.ReportMetric(median(times).Seconds(), "median-s")
	b.ReportMetric(slices.Max(times).Seconds(), "worst-s")
	b.ReportMetric(0, "ns/op")
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
