//go:build e2e && linux

package reach_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/netcode/link"
)

// A way is one kind of path into a game, with a lab that offers no other.
type way struct {
	name        string
	host, guest harness.Router
	path        link.Path
	// open starts the game, and returns what a guest joins it by.
	open func(in *internet) (game *harness.Process, target string)
}

// ways lists every way into a game.
func ways() []way {
	const restricted, symmetric = harness.PortRestricted, harness.Symmetric
	// All guests come from one address, which the usual limits would not allow.
	introduced := func(in *internet, relays int) (*harness.Process, string) {
		plain := in.settings
		in.settings += fmt.Sprintf("[public]\nper_address = 1000\nrelays = %d\n", relays)
		in.server("public", "--public")
		in.settings = plain
		return in.host("--rendezvous", public)
	}
	return []way{
		{"address", harness.Open, restricted, link.Direct, func(in *internet) (*harness.Process, string) {
			return in.server("a1"), in.Addr("a1")
		}},
		{"direct", harness.Open, restricted, link.Direct, func(in *internet) (*harness.Process, string) { return in.host("--invite") }},
		{"punched", restricted, restricted, link.Punched, func(in *internet) (*harness.Process, string) { return introduced(in, 0) }},
		{"relay", symmetric, symmetric, link.Relayed, func(in *internet) (*harness.Process, string) { return introduced(in, 1000) }},
		{"TURN", symmetric, symmetric, link.Relayed, func(in *internet) (*harness.Process, string) {
			in.coturn()
			in.settings += fmt.Sprintf("[[internet.turn]]\nurl = %q\nusername = \"rider\"\npassword = \"secret\"\n", "turn:"+public+":3478")
			return introduced(in, 0)
		}},
		{"reply code", restricted, restricted, link.Punched, func(in *internet) (*harness.Process, string) {
			in.coturn()
			return in.host("--invite")
		}},
	}
}

func TestEveryWayWorksOnALineThatDropsLargeDatagrams(t *testing.T) {
	t.Parallel()
	for _, w := range ways() {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			in := newInternet(t, w.host, w.guest)
			game, target := w.open(in)
			in.Do("clip", "b", "1200")
			in.Do("clip", "a", "576")
			home, guest := in.pair(target)
			if w.name == "reply code" {
				paste(game, guest)
			}
			guest.connected(w.path, true)
			playTogether(home, guest)
		})
	}
}

func TestAFirstJoinGoesOnUntilTheLineIsBack(t *testing.T) {
	t.Parallel()
	for _, w := range ways() {
		if w.name != "address" && w.name != "punched" {
			continue
		}
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			in := newInternet(t, w.host, w.guest)
			_, target := w.open(in)
			in.Do("loss", "b", "100")
			guest := in.player("b1", "Gus", target)
			guest.Await(`^connecting .* Trying again\.`)
			in.Do("loss", "b", "0")
			guest.connected(w.path, true)
		})
	}
}

// BenchmarkLossyJoin has a hundred new guests join by each way, over a line that loses 30% of the packets in each direction.
func BenchmarkLossyJoin(b *testing.B) {
	const guests = 100
	for _, w := range ways() {
		b.Run(w.name, func(b *testing.B) {
			in := newInternet(b, w.host, w.guest)
			game, target := w.open(in)
			in.Do("loss", "b", "30")
			times := in.joinAll(game, target, guests*b.N)
			slices.Sort(times)
			within20, _ := slices.BinarySearch(times, 20*time.Second)
			b.ReportMetric(float64(len(times))/float64(b.N), "joined-%")
			b.ReportMetric(float64(within20)/float64(b.N), "within-20s-%")
			reportTimes(b, times)
			if len(times) < (guests-1)*b.N {
				b.Error("fewer than 99 in 100 got in")
			}
		})
	}
}

// joinAll has guests join, a dozen at a time, and returns how long it took those who got in. The host pastes one
// reply code for each, and a guest gives up after a minute.
func (in *internet) joinAll(game *harness.Process, target string, guests int) (times []time.Duration) {
	type guest struct {
		player
		began  time.Time
		pasted bool
	}
	var running []*guest
	reply := regexp.MustCompile(`reply=(reply\S+):`)
	for ; guests > 0 || len(running) > 0; time.Sleep(20 * time.Millisecond) {
		if guests > 0 && len(running) < 12 {
			running = append(running, &guest{player: in.player("b1", fmt.Sprint("Guest", guests), target), began: time.Now()})
			guests--
		}
		running = slices.DeleteFunc(running, func(g *guest) bool {
			output := g.Output()
			if code := reply.FindStringSubmatch(output); code != nil && !g.pasted && strings.Contains(output, ": Send this reply code") {
				fmt.Fprintln(game.Stdin, code[1])
				g.pasted = true
			}
			switch {
			case strings.Contains(output, "joined as"):
				times = append(times, g.joined())
			case strings.Contains(output, "failed path=") || time.Since(g.began) > time.Minute:
				in.t.Log(output)
			default:
				return false
			}
			go g.Stop() //nolint:errcheck // how a guest leaves is not measured
			return true
		})
	}
	return times
}
