//go:build e2e && linux

package reach_test

import (
	"context"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"berm/config"
	"berm/e2e/harness"
	"berm/netcode/identity"
	"berm/netcode/join"
	"berm/netcode/link"
	"berm/netcode/session"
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

// The crowd of BenchmarkLossyJoin.
const (
	crowdSize     = 100
	crowdAtOnce   = 20
	crowdPatience = time.Minute
)

// BenchmarkLossyJoin has a hundred new guests join by each way, whatever b.N is, over a line that loses 30% of the
// packets in each direction. The host pastes one reply code for each.
func BenchmarkLossyJoin(b *testing.B) { joinWithLoss(b, "b") }

// BenchmarkLossyHost is BenchmarkLossyJoin with the loss on the host's line.
func BenchmarkLossyHost(b *testing.B) { joinWithLoss(b, "a") }

func joinWithLoss(b *testing.B, home string) {
	for _, w := range ways() {
		b.Run(w.name, func(b *testing.B) {
			in := newInternet(b, w.host, w.guest)
			in.serverLimits = "per_address = 200\nmax_clients = 200\n" // a guest whose goodbye is lost stays for a while
			game, target := w.open(in)
			in.Do("loss", home, "30")
			crowd := player{in.program("b1", "crowd", target), b, "the crowd"}
			for pasted := 0; crowd.Running(); time.Sleep(100 * time.Millisecond) {
				for _, code := range regexp.MustCompile(`reply: (\S+)\n`).FindAllStringSubmatch(crowd.Output(), -1)[pasted:] {
					fmt.Fprintln(game.Stdin, code[1])
					pasted++
				}
			}
			var times []time.Duration
			for _, joined := range regexp.MustCompile(`joined after (\S+)\n`).FindAllStringSubmatch(crowd.Output(), -1) {
				times = append(times, crowd.duration(joined[1]))
			}
			if len(times) < crowdSize*99/100 {
				b.Fatalf("%d of %d got in", len(times), crowdSize)
			}
			slices.Sort(times)
			within20, _ := slices.BinarySearch(times, 20*time.Second)
			b.ReportMetric(float64(len(times)), "joined")
			b.ReportMetric(float64(within20), "within-20s")
			reportTimes(b, times)
		})
	}
}

// joinInCrowd is a program of many guests, each of whom joins once and leaves.
func joinInCrowd(ctx context.Context, settings config.Game) error {
	var guests errgroup.Group
	guests.SetLimit(crowdAtOnce)
	for i := range crowdSize {
		guests.Go(func() error {
			guest := session.Options{Name: fmt.Sprint("Guest", i), Key: identity.New()}
			options := join.Options{Session: guest, Internet: settings.Internet}
			began, replies := time.Now(), 0
			check := join.Check{Wait: crowdPatience, Out: io.Discard, OnReply: func(r join.Report) {
				if replies == 0 && r.ReplyReason == join.NoRendezvous {
					fmt.Println("reply:", r.Reply)
				}
				if replies > 0 {
					fmt.Println("another code is not pasted")
				}
				replies++
			}}
			client, _, err := check.Enter(ctx, os.Args[1], options)
			if err != nil {
				fmt.Println("failed:", err)
				return nil
			}
			fmt.Println("joined after", time.Since(began))
			client.Close()
			return nil
		})
	}
	return guests.Wait()
}
