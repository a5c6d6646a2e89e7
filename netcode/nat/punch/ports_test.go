package punch

import (
	"math"
	"slices"
	"testing"

	"berm/netcode/nat/invite"
)

func counting(next uint16, step uint8) invite.Mapping {
	return invite.Mapping{Allocation: invite.Counted, Next: next, Step: step}
}

func TestTheSampledPortsShowHowARouterPicksThem(t *testing.T) {
	random := invite.Mapping{Allocation: invite.Random}
	for name, c := range map[string]struct {
		ports []uint16
		want  invite.Mapping
	}{
		"in any order":       {[]uint16{5002, 5000, 5003, 5001}, counting(5004, 1)},
		"by twos":            {[]uint16{5000, 5002, 5004, 5006}, counting(5008, 2)},
		"with other traffic": {[]uint16{5000, 5004, 5005, 5011}, counting(5012, 1)},
		"with an old port":   {[]uint16{5000, 4100, 5001, 5002, 5003}, counting(5004, 1)},
		"with a higher one":  {[]uint16{5000, 9100, 5001, 5002, 5003}, counting(5004, 1)},
		"scattered":          {[]uint16{5000, 5001, 5002, 31000, 700}, random},
		"one unanswered":     {[]uint16{0, 1, 2, 3}, random},
		"all the same":       {[]uint16{5000, 5000, 5000, 5000}, random},
	} {
		if got := mappingOf(c.ports); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

// probesToMeet plays a search between two counting routers, each of which has given out some ports since it was measured.
func probesToMeet(host, client invite.Mapping, hostDrift, clientDrift int) int {
	openTo := map[uint16]uint16{}
	for i, port := range holePorts(client, host, 0) {
		openTo[client.After(clientDrift+i)] = port
	}
	const sinceMeasuredAgain = 20
	measured := counting(host.After(hostDrift), host.Step)
	for n, port := range probePorts(measured, invite.Offer{Mapping: client}) {
		if openTo[port] == measured.After(sinceMeasuredAgain+n) {
			return n + 1
		}
	}
	return math.MaxInt
}

func TestTwoCountingRoutersMeetDespiteOtherTraffic(t *testing.T) {
	for _, host := range []invite.Mapping{counting(20000, 1), counting(1279, 1), counting(40001, 2), counting(30000, 3)} {
		for hostDrift := 0; (hostDrift+20)*int(host.Step) < 3800; hostDrift += 97 {
			for _, clientDrift := range []int{-5, 0, 10} {
				if n := probesToMeet(host, counting(7000, 2), hostDrift, clientDrift); n > stride {
					t.Fatalf("%+v, drifting by %d and %d: %d probes", host, hostDrift, clientDrift, n)
				}
			}
		}
	}
}

func TestACountingRouterIsTriedWhereItWillBeBeforeAnywhereElse(t *testing.T) {
	client := counting(7000, 1)
	if first := probePorts(invite.Mapping{}, invite.Offer{Mapping: client})[0]; first < 7000 || first >= 7000+manyHoles {
		t.Errorf("the first probe goes to port %d", first)
	}
	if first := holePorts(invite.Mapping{}, counting(7000, 1), 0)[0]; first < 7000 || first > 7000+stride {
		t.Errorf("the first hole is open to port %d", first)
	}
}

func TestNoSearchIsLargerThanItsLimitsOrRepeatsARandomPort(t *testing.T) {
	kept, random := invite.Mapping{}, invite.Mapping{Allocation: invite.Random}
	// An offer comes from a peer, so it may hold anything.
	mappings := []invite.Mapping{kept, random, counting(20000, 1), counting(65535, 255), counting(0, 0), {Allocation: 200}}
	for _, host := range mappings {
		for _, client := range mappings {
			holes, probes := holePorts(client, host, 9), probePorts(host, invite.Offer{Ports: [3]uint16{9}, Mapping: client})
			if len(holes) != manyHoles || len(probes) != maxProbes {
				t.Errorf("%+v hosts %+v: %d holes and %d probes", host, client, len(holes), len(probes))
			}
		}
	}
	ports := slices.Compact(slices.Sorted(slices.Values(probePorts(kept, invite.Offer{Mapping: random}))))
	if len(ports) != maxProbes || ports[0] < firstPort {
		t.Errorf("%d different ports, from %d", len(ports), ports[0])
	}
	if needsMany(kept, kept) || needsMany(random, random) || needsMany(random, counting(1, 1)) {
		t.Error("a pair searches that need not, or cannot succeed")
	}
}
