//go:build e2e && linux

package reach_test

import (
	"slices"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/netcode/link"
)

type rebind struct {
	routers
	home string // whose router forgets
}

func (r rebind) String() string { return r.routers.String() + ", " + r.home + " forgets" }

// rebinds has a direct, a punched and both kinds of relayed path, each broken at either end.
func rebinds() []rebind {
	punched := routers{harness.PortRestricted, harness.PortRestricted}
	return []rebind{
		{routers{harness.Open, harness.PortRestricted}, "b"},
		{punched, "a"},
		{punched, "b"},
		{routers{harness.Symmetric, harness.Symmetric}, "a"},
		{routers{harness.PortRestricted, harness.UDPBlocked}, "b"},
	}
}

// run returns the longest time for which a player got no frame.
func (r rebind) run(t testing.TB) time.Duration {
	t.Helper()
	in := newInternet(t, r.host, r.guest)
	_, _, invite := in.introduced()
	home, guest := in.pair(invite)
	guest.connected(r.best())
	playTogether(home, guest)
	in.Do("rebind", r.home)
	playTogether(home, guest)
	guest.keptItsPlace()
	defer in.Do("down")
	return max(home.sees(guest), guest.sees(home))
}

func TestAPlayerKeepsItsPlaceWhenARouterForgets(t *testing.T) {
	t.Parallel()
	for _, r := range rebinds() {
		t.Run(r.String(), func(t *testing.T) {
			t.Parallel()
			t.Logf("frames stopped for %v", r.run(t))
		})
	}
}

// BenchmarkRebind times how long frames stop when a router forgets its
// mappings, for each router of each pair.
func BenchmarkRebind(b *testing.B) {
	var gaps []time.Duration
	for b.Loop() {
		for _, pair := range allPairs() {
			for home, kind := range map[string]harness.Router{"a": pair.host, "b": pair.guest} {
				if kind != harness.Open {
					gaps = append(gaps, rebind{pair, home}.run(b))
				}
			}
		}
	}
	reportTimes(b, gaps)
	if slices.Max(gaps) > 5*time.Second {
		b.Error("frames stopped for more than 5 s")
	}
}

func TestAFifthOfThePacketsMayBeLost(t *testing.T) {
	t.Parallel()
	for _, pair := range []routers{{harness.PortRestricted, harness.PortRestricted}, {harness.Symmetric, harness.Symmetric}} {
		t.Run(pair.String(), func(t *testing.T) {
			t.Parallel()
			in := newInternet(t, pair.host, pair.guest)
			_, _, invite := in.introduced()
			in.Do("loss", "b", "20")
			home, guest := in.pair(invite)
			for range 3 {
				playTogether(home, guest)
			}
			guest.keptItsPlace()
		})
	}
}

func TestACallThatHangsIsNotTheLast(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.Symmetric, harness.Symmetric)
	_, _, invite := in.introduced()
	// The first three calls are those for a hole, for TURN and for the relay.
	in.Host("b").Run("nft", "add rule inet home forward ip daddr "+public+" tcp dport 4130 ct state new numgen inc mod 1000 < 3 ct mark set 1;"+
		"add rule inet home forward ct mark 1 ct state established drop")
	home, guest := in.pair(invite)
	guest.connected(link.Relayed, true)
	playTogether(home, guest)
}

// One guest sits idle in the lobby while another's reply code is on its way, and
// both must outlast the routers' memory.
func TestIdleMappingsOutliveATwentySecondTimeout(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.PortRestricted, harness.PortRestricted)
	for _, home := range []string{"a", "b"} {
		in.Do("timeout", home, "20")
		in.Do("rebind", home) // from now on a forgotten mapping comes back on another port
	}
	in.coturn()
	game, invite := in.host("--invite")
	idle, late := in.player("b1", "Gus", invite), in.player("b2", "Lena", invite)
	paste(game, idle)
	idle.joined() // alone, so that no frames come its way
	late.reply()
	time.Sleep(23 * time.Second)
	paste(game, late)
	playTogether(idle, late)
	idle.keptItsPlace()
}
