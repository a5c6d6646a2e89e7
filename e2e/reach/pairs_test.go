//go:build e2e && linux

package reach_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/netcode/link"
)

type routers struct{ host, guest harness.Router }

func (r routers) String() string { return fmt.Sprintf("%s hosts %s", r.host, r.guest) }

func kinds() []harness.Router {
	return []harness.Router{
		harness.Open, harness.FullCone, harness.PortRestricted, harness.PortShifting, harness.Symmetric, harness.Counting, harness.UDPBlocked,
	}
}

func allPairs() (pairs []routers) {
	for _, host := range kinds() {
		for _, guest := range kinds() {
			pairs = append(pairs, routers{host, guest})
		}
	}
	return pairs
}

// paths has a row for the host's router and a column for the guest's, in the order of kinds. A pair is connected directly,
// punched in the ordinary way, punched only by Hard work, or relayed.
const paths = `
	d d d d d d d
	p p p p p p r
	p p p p H H r
	p p H H H H r
	p p H H r r r
	p p H H r H r
	r r r r r r r`

func (r routers) cell() string {
	return strings.Fields(paths)[slices.Index(kinds(), r.host)*len(kinds())+slices.Index(kinds(), r.guest)]
}

func pairsMarked(cell string) []routers {
	return slices.DeleteFunc(allPairs(), func(r routers) bool { return r.cell() != cell })
}

func hardPairs() []routers { return pairsMarked("H") }

// best returns the best path that the routers allow, and whether it is UDP all the way.
func (r routers) best() (link.Path, bool) {
	path := map[string]link.Path{"d": link.Direct, "p": link.Punched, "H": link.Punched, "r": link.Relayed}[r.cell()]
	return path, r.host != harness.UDPBlocked && r.guest != harness.UDPBlocked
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

// BenchmarkConnect times a guest from the pasted invite to the server's welcome, once for each pair of routers, and
// fails unless the guest ends up on the best path. The delay is the round trip between the homes.
func BenchmarkConnect(b *testing.B) {
	for _, delay := range []time.Duration{0, 80 * time.Millisecond} {
		for cell, name := range map[string]string{"d": "direct", "p": "easy", "H": "hard", "r": "relayed"} {
			b.Run(fmt.Sprintf("delay=%v/%s", delay, name), func(b *testing.B) {
				var welcomes, onBest []time.Duration
				for b.Loop() {
					for _, pair := range pairsMarked(cell) {
						welcome, best := pair.connect(b, delay)
						welcomes, onBest = append(welcomes, welcome), append(onBest, best)
					}
				}
				reportTimes(b, welcomes)
				b.ReportMetric(median(onBest).Seconds(), "best-path-median-s")
				b.ReportMetric(slices.Max(onBest).Seconds(), "best-path-worst-s")
				if delay == 0 && median(welcomes) >= 2*time.Second {
					b.Error("the median is not under 2 s")
				}
			})
		}
	}
}

// connect returns how long a guest takes to be welcomed, and to be on the best path.
func (r routers) connect(b *testing.B, roundTrip time.Duration) (welcome, onBest time.Duration) {
	in := newInternet(b, r.host, r.guest)
	defer in.Do("down")
	if roundTrip > 0 {
		harness.Require(b, "vde_switch", "wirefilter")
		for _, home := range []string{"a", "b"} {
			in.Do("delay", home, fmt.Sprint(roundTrip.Milliseconds()/4))
		}
	}
	_, _, invite := in.introduced()
	guest, began := in.player("b1", "Gus", invite), time.Now()
	guest.connected(r.best())
	return guest.joined(), time.Since(began)
}

func reportTimes(b *testing.B, times []time.Duration) {
	b.ReportMetric(median(times).Seconds(), "median-s")
	b.ReportMetric(slices.Max(times).Seconds(), "worst-s")
	b.ReportMetric(0, "ns/op")
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
