//go:build e2e && linux

package reach_test

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/link"
)

// exchange is a game, and a guest whose reply code has not been pasted yet.
type exchange struct {
	in    *internet
	game  *harness.Process
	guest player
}

// byCodes starts an exchange with nothing on the internet but a STUN server.
func (in *internet) byCodes() exchange {
	in.t.Helper()
	in.stunServer()
	return in.exchange("--invite")
}

// stunServer starts a public server, and has every later program use it for STUN.
func (in *internet) stunServer() {
	in.t.Helper()
	in.server("public", "--public")
	in.settings = fmt.Sprintf("stun = [%q]\n", public+":4130")
}

func (in *internet) exchange(args ...string) exchange {
	in.t.Helper()
	game, invite := in.host(args...)
	return exchange{in, game, in.player("b1", "Gus", invite)}
}

// finish pastes the reply code until the guest is in, as a search among many ports fails once in some hundred times.
func (x exchange) finish() {
	x.guest.t.Helper()
	pasted := 0
	testkit.Eventually(x.guest.t, "the guest is in by a hole", func() bool {
		if strings.Count(x.game.Output(), "found no way in") >= pasted {
			if pasted > 0 {
				x.in.Host("a").Run("conntrack", "-F") // as half a minute would, if the search has made the router shift its port
			}
			paste(x.game, x.guest)
			pasted++
		}
		return strings.Contains(x.guest.Output(), "connected path=punched udp=true")
	})
}

// spares returns how many UDP sockets for IPv4 alone are open on a program's host.
func spares(p *harness.Process) int {
	return bytes.Count(testkit.Must(os.ReadFile(fmt.Sprintf("/proc/%d/net/udp", p.Pid()))), []byte("\n")) - 1
}

func (x exchange) spares() int { return max(spares(x.game), spares(x.guest.Process)) }

// The host pastes the code after the routers would have forgotten the guest's first packets. All pairs share that wait.
func TestHardPairsMeetByACodeThatComesLate(t *testing.T) {
	t.Parallel()
	waiting := map[routers]exchange{}
	for _, pair := range hardPairs() {
		in := newInternet(t, pair.host, pair.guest)
		in.Do("timeout", "a", "20")
		in.Do("timeout", "b", "20")
		waiting[pair] = in.byCodes()
	}
	for _, x := range waiting {
		x.guest.reply()
	}
	// Meanwhile somebody else in the host's home uses up ports.
	neighbour := waiting[routers{harness.Counting, harness.Counting}].in.Host("a2")
	neighbour.Run("bash", "-c", "for n in {1..1000}; do echo >/dev/udp/"+public+"/9; done")
	time.Sleep(22 * time.Second)
	for _, x := range waiting {
		paste(x.game, x.guest)
	}
	for pair, x := range waiting {
		t.Log(pair)
		x.finish()
		testkit.Eventually(t, "the spare sockets are closed", func() bool { return x.spares() <= 1 })
	}
}

func TestAServerThatIsListedTwiceDoesNotHideASymmetricRouter(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.PortRestricted, harness.Symmetric)
	in.stunServer()
	in.exchange("--rendezvous", public).guest.connected(link.Punched, true)
}

// Only a second STUN server shows that such a router keeps a port, which the symmetric side depends on.
func TestARouterThatKeepsAnotherPortThanTheSocketsMeetsASymmetricOne(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.Symmetric, harness.PortRestricted)
	in.Do("rebind", "b")
	in.coturn()
	in.settings = fmt.Sprintf("stun = [%q, %q]\n", public+":3478", public2+":3478")
	in.exchange("--invite").finish()
}

// A guest's own checks must not cost the host the port that its invite names.
func TestOneGuestDoesNotSpoilAShiftingRouterForTheNext(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.PortShifting, harness.PortRestricted)
	first := in.byCodes()
	first.finish()
	second := exchange{in, first.game, in.player("b2", "Lena", first.game.Await(`^invite: (\S+)\n`)[1])}
	second.finish()
	if strings.Contains(first.game.Output(), "found no way in") {
		t.Error("a code had to be pasted twice")
	}
}

func TestShortLivedPacketsReachANATThatIsFurtherOut(t *testing.T) {
	t.Parallel()
	for _, guest := range []harness.Router{harness.PortShifting, harness.Symmetric} {
		t.Run(string(guest), func(t *testing.T) {
			t.Parallel()
			in := newInternet(t, harness.PortShifting, guest)
			// As if three routers stood between the guest and its NAT.
			in.Host("b").Run("nft", "add chain inet home hops { type filter hook prerouting priority -300; };"+
				"add rule inet home hops iifname lan ip ttl <= 4 drop;"+
				"add rule inet home hops iifname lan ip ttl 5 ip ttl set 2; add rule inet home hops iifname lan ip ttl 6 ip ttl set 3")
			in.byCodes().finish()
		})
	}
}

// cut drops what home b gets from home a, and returns the function that undoes it.
func (in *internet) cut() (mend func()) {
	in.Host("b").Run("nft", "add chain inet home cut { type filter hook prerouting priority -300; };"+
		"add rule inet home cut ip saddr "+routerA+" drop")
	return func() { in.Host("b").Run("nft", "flush chain inet home cut") }
}

func TestARelayedGuestMovesToAHoleThatOpensLater(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.PortRestricted, harness.Symmetric)
	mend := in.cut()
	_, _, invite := in.introduced()
	home, guest := in.pair(invite)
	guest.Await(`^connected path=relayed `)
	testkit.Eventually(t, "the first search begins", func() bool { return spares(guest.Process) > 200 })
	testkit.Eventually(t, "the first search has failed", func() bool { return spares(guest.Process) < 20 })
	mend()
	guest.connected(link.Punched, true)
	playTogether(home, guest)
	guest.keptItsPlace()
}

// count starts to count the packets that match as they leave a home's machines, and returns the function that reads the count.
func (in *internet) count(home, name, match string) func() int {
	rules := fmt.Sprintf("add counter inet home %s; add rule inet home clip iifname lan %s counter name %[1]s", name, match)
	in.Host(home).Run("nft", rules)
	return func() int {
		text := in.Host(home).Run("nft", "list counter inet home "+name)
		return testkit.Must(strconv.Atoi(regexp.MustCompile(`packets (\d+)`).FindStringSubmatch(text)[1]))
	}
}

func TestASearchThatFindsNothingKeepsToItsLimits(t *testing.T) {
	t.Parallel()
	const (
		probes, perSecond, sockets = 1600, 200, 256
		offeredPerSecond, seconds  = 10, 15 // the one port that the code names is probed for as long as the attempt lasts
	)
	for _, pair := range []routers{{harness.PortRestricted, harness.Symmetric}, {harness.Symmetric, harness.PortRestricted}} {
		t.Run(pair.String(), func(t *testing.T) {
			t.Parallel()
			in := newInternet(t, pair.host, pair.guest)
			in.cut()
			const probe = "udp length 52"
			sent := in.count("a", "probes", probe)
			astray := in.count("a", "astray", "meta l4proto udp ip daddr != { "+public+", "+routerB+" }")
			farReaching := in.count("b", "far", probe+" ip ttl > 1")
			x := in.byCodes()
			x.guest.reply()
			began := time.Now()
			paste(x.game, x.guest)
			for !strings.Contains(x.game.Output(), "found no way in") && time.Since(began) < testkit.Patience {
				n, open := sent(), x.spares()
				took := time.Since(began).Seconds()
				// The first second is for ordinary punching, and a busy machine may be late in closing a socket.
				if float64(n) > perSecond*max(0, took-0.9)+offeredPerSecond*(took+1) || open > sockets*3/2 {
					t.Fatalf("after %.1f s, %d probes are sent and %d sockets open", took, n, open)
				}
				time.Sleep(500 * time.Millisecond)
			}
			if n := sent(); n < sockets || n > probes+offeredPerSecond*(seconds+1) {
				t.Errorf("%d probes were sent", n)
			}
			if astray() != 0 || farReaching() != 0 {
				t.Errorf("%d packets went to a third address, and %d of the guest's were not short-lived", astray(), farReaching())
			}
			testkit.Eventually(t, "the host's spare sockets are closed", func() bool { return spares(x.game) == 0 })
		})
	}
}

func TestGuestsWaitForAHostThatStopsAndGetTheirHoleBack(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.PortRestricted, harness.PortRestricted)
	_, game, invite := in.introduced()
	gus, lena := in.player("b1", "Gus", invite), in.player("b2", "Lena", invite)
	gus.connected(link.Punched, true)
	lena.connected(link.Punched, true)
	signal := func(s syscall.Signal) {
		if err := syscall.Kill(game.Pid(), s); err != nil {
			t.Fatal(err)
		}
	}
	signal(syscall.SIGSTOP)
	time.Sleep(35 * time.Second)
	signal(syscall.SIGCONT)
	for _, guest := range []player{gus, lena} {
		guest.Await(`^joined as (?s:.*)^joined as `)
		guest.Await(`^repairing (?s:.*)^connected path=punched udp=true `)
		for _, line := range regexp.MustCompile(`(?m)^(repairing|failed) .*`).FindAllString(guest.Output(), -1) {
			if !regexp.MustCompile(`The host has gone quiet|does not answer\. Trying again`).MatchString(line) {
				t.Errorf("%s is told: %s", guest.name, line)
			}
		}
	}
	playTogether(gus, lena)
}

// holeTime is how long a hard pair may take to find a hole, in 19 of 20 tries.
const holeTime = 10 * time.Second

// BenchmarkHardPairs has all the hard pairs look for a hole side by side, with a new host and guest for each try. The time
// runs from the start of the guest or, with codes, from the pasting of the reply.
func BenchmarkHardPairs(b *testing.B) {
	for _, way := range []string{"rendezvous", "codes"} {
		b.Run(way, func(b *testing.B) {
			var labs []*internet
			for _, pair := range hardPairs() {
				in := newInternet(b, pair.host, pair.guest)
				in.stunServer()
				labs = append(labs, in)
			}
			times := make([][]time.Duration, len(labs))
			for b.Loop() {
				for i, took := range tryEach(labs, way == "codes") {
					times[i] = append(times[i], took)
				}
			}
			reportTimes(b, slices.Concat(times...))
			var table strings.Builder
			for i, pair := range hardPairs() {
				met := len(slices.DeleteFunc(slices.Clone(times[i]), func(took time.Duration) bool { return took > holeTime }))
				fmt.Fprintf(&table, "%v: %d of %d, median %.1f s; ", pair, met, b.N, median(times[i]).Seconds())
				if 20*met < 19*b.N {
					b.Fail()
				}
			}
			b.Log(table.String())
		})
	}
}

// tryEach returns how long a new guest takes to get a hole in each lab, or just over holeTime.
func tryEach(labs []*internet, byCodes bool) []time.Duration {
	times, tries := make([]time.Duration, len(labs)), make([]exchange, len(labs))
	var watching sync.WaitGroup
	if byCodes {
		for i, in := range labs {
			tries[i] = in.exchange("--invite")
		}
	}
	for i, in := range labs {
		if byCodes {
			paste(tries[i].game, tries[i].guest)
		} else {
			tries[i] = in.exchange("--rendezvous", public)
		}
		began := time.Now()
		watching.Go(func() {
			for times[i] <= holeTime && !strings.Contains(tries[i].guest.Output(), "connected path=punched") {
				time.Sleep(20 * time.Millisecond)
				times[i] = time.Since(began)
			}
		})
	}
	watching.Wait()
	for _, x := range tries {
		x.guest.Kill()
		x.game.Kill()
	}
	return times
}
