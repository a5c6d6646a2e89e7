package punch

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/net/ipv4"

	"berm/netcode/nat/invite"
)

func TestAllOfAHostsSearchesShareOneRateAndOneStock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		limits, began := newProbeLimits(), time.Now()
		var sent atomic.Int32
		var searches sync.WaitGroup
		for range 20 {
			searches.Go(func() {
				for n := 0; n < maxProbes && limits.wait(t.Context()); n++ {
					if total := sent.Add(1); float64(total) > probeRate*time.Since(began).Seconds()+probeBurst+1 {
						t.Errorf("%d probes in %v", total, time.Since(began))
						return
					}
				}
			})
		}
		searches.Wait()
		if most := probeStock + int(maxProbes*time.Since(began).Minutes()); sent.Load() < probeStock || int(sent.Load()) > most {
			t.Errorf("%d probes in all", sent.Load())
		}
	})
}

func TestProbesOfOfferedPortsShareOneRateFairly(t *testing.T) {
	const seconds = 10
	// Three attempts keep nearly their full pace of 30 a second.
	for attempts, least := range map[int]int{3: 27 * seconds, 128: seconds / 2} {
		synctest.Test(t, func(t *testing.T) {
			limits, sent := newProbeLimits(), make([]int, attempts)
			limits.stock.AllowN(time.Now(), probeStock) // as after many searches
			ctx, cancel := context.WithTimeout(t.Context(), seconds*time.Second)
			defer cancel()
			var probing sync.WaitGroup
			for i := range sent {
				probing.Go(func() {
					limits.repeat(ctx, make([]netip.AddrPort, invite.OfferPorts), func(netip.AddrPort) { sent[i]++ })
				})
			}
			probing.Wait()
			var total int
			for _, n := range sent {
				total += n
			}
			if total > offeredRate*seconds+probeBurst || slices.Min(sent) < least {
				t.Errorf("%d attempts sent %d probes, and one only %d", attempts, total, slices.Min(sent))
			}
		})
	}
}

func plans() (host, client Plan) {
	host = Plan{Role: Host, Secret: invite.Secret{1}, Attempt: invite.Attempt{2}}
	client = host
	client.Role = Client
	return host, client
}

func TestOnlyTheOtherHolderOfTheInviteCanAimProbes(t *testing.T) {
	host, client := plans()
	offerAt := func(ip string) invite.Offer {
		return invite.Offer{IP: netip.MustParseAddr(ip).As4(), Ports: [invite.OfferPorts]uint16{4000}}
	}
	offer := offerAt("203.0.113.1")
	if !host.trusts(client.sign(offer)) || !client.trusts(host.sign(offer)) {
		t.Error("an honest offer is refused")
	}
	moved, stranger, earlier := client.sign(offer), client, client
	moved.IP[3]++
	stranger.Secret[0]++
	earlier.Attempt[0]++
	for name, bad := range map[string]invite.Offer{
		"unsigned": offer, "moved": moved, "a stranger's": stranger.sign(offer), "an earlier": earlier.sign(offer),
		"echoed": host.sign(offer), "portless": client.sign(invite.Offer{IP: offer.IP}),
		"loopback": client.sign(offerAt("127.0.0.1")), "private": client.sign(offerAt("192.168.1.1")),
		"link-local": client.sign(offerAt("169.254.1.1")), "multicast": client.sign(offerAt("224.0.0.1")),
	} {
		if host.trusts(bad) {
			t.Errorf("%s offer is trusted", name)
		}
	}
}

func TestOnlyTheHostsProbeChoosesAHole(t *testing.T) {
	host, client := plans()
	stranger := host
	stranger.Secret[0]++
	if !client.fromOtherSide(host.probe()) {
		t.Error("the host's probe is not recognised")
	}
	if client.fromOtherSide(stranger.probe()) || client.fromOtherSide(client.probe()) || client.fromOtherSide([]byte("noise")) {
		t.Error("the client takes another packet for the host's probe")
	}
	if host.fromOtherSide(client.probe()) {
		t.Error("the host chooses a hole")
	}
}

func TestTheTimeToLiveRisesInStepsToTheWayOut(t *testing.T) {
	for hops, want := range map[int][]int{2: {2}, 3: {2, 3}, 4: {2, 4}, 7: {2, 4, 7}} {
		if got := ttlSteps(hops); !slices.Equal(got, want) {
			t.Errorf("%d hops: %v", hops, got)
		}
	}
}

// The socket option differs from system to system.
func TestASparesTimeToLiveCanBeSet(t *testing.T) {
	socket, err := listenSpare(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []int{leastTTL, fullTTL} {
		if err := socket.setTTL(want); err != nil {
			t.Fatal(err)
		}
		if got, err := ipv4.NewConn(socket.conn).TTL(); got != want || err != nil {
			t.Errorf("got %d, %v, want %d", got, err, want)
		}
	}
}
