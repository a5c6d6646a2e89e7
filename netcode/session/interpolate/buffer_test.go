package interpolate_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"berm/game/bike"
	"berm/game/frame"
	"berm/game/geom"
	"berm/netcode/session/interpolate"
)

const speed = 8 // metres a second

type delivery struct {
	at    float64
	frame frame.Frame
}

// ride returns ten frames a second of a bike on rolling ground whose clock starts at start.
func ride(start, seconds float64) []delivery {
	var sent []delivery
	for i := range int(seconds * 10) {
		clock := float64(i) / 10
		var pose bike.Pose
		pose.Shift(geom.V(speed*clock, math.Sin(2*clock)))
		sent = append(sent, delivery{start + clock, frame.FromPose(&pose, clock)})
	}
	return sent
}

// watch calls see at 60 Hz while the rider is visible.
func watch(sent []delivery, until float64, see func(now float64, at geom.Vec, opacity float64)) {
	slices.SortFunc(sent, func(a, b delivery) int { return cmp.Compare(a.at, b.at) })
	var g interpolate.Buffer
	for now := 0.0; now < until; now += 1.0 / 60 {
		for ; len(sent) > 0 && sent[0].at <= now; sent = sent[1:] {
			g.Add(now, &sent[0].frame)
		}
		if g.Visible(now) {
			pose, opacity := g.Show(now)
			see(now, pose.Frame.Pos, opacity)
		}
	}
}

func TestSmoothThroughLossJitterAndReordering(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 1))
		sent := slices.DeleteFunc(ride(0, 31), func(delivery) bool { return random.Float64() < 0.1 })
		for i := range sent {
			sent[i].at += 0.05 + 0.15*random.Float64()
		}
		var last geom.Vec
		var drawn, uneven int
		watch(sent, 30, func(now float64, at geom.Vec, _ float64) {
			shown := (at.X - last.X) * 60 / speed
			last = at
			if now < 1.5 {
				return
			}
			if lag := now - at.X/speed; shown <= 0 || shown > 1.6 || lag > 0.8 || math.Abs(at.Y-math.Sin(2*at.X/speed)) > 0.2 {
				t.Fatalf("seed %d at %.2f s: %.2f of the true speed, %.2f s behind, at %v", seed, now, shown, lag, at)
			}
			drawn++
			if math.Abs(shown-1) > 0.25 {
				uneven++
			}
		})
		if uneven > drawn/50 {
			t.Errorf("seed %d: %d of %d pictures moved a quarter too much or too little", seed, uneven, drawn)
		}
	}
}

func TestFollowsARestartButNotAStraggler(t *testing.T) {
	sent := append(ride(0, 5), ride(5, 4)...)
	sent[10].at = 3.05 // two seconds late
	sent[49].at = 5.55 // from before the restart
	watch(sent, 8, func(now float64, at geom.Vec, _ float64) {
		if now < 0.5 || now > 4.9 && now < 5.3 {
			return
		}
		if lag := math.Mod(now, 5) - at.X/speed; lag < 0 || lag > 0.35 {
			t.Fatalf("at %.2f s the rider is %.2f s behind", now, lag)
		}
	})
}

func TestFadesWhenFramesStop(t *testing.T) {
	var lastSeen, faintest float64
	watch(ride(0, 2), 10, func(now float64, at geom.Vec, opacity float64) {
		if now < 2.5 && opacity != 1 || at.X > speed*2.2 {
			t.Fatalf("at %.2f s: opacity %v, x %v", now, opacity, at.X)
		}
		lastSeen, faintest = now, opacity
	})
	if lastSeen > 4 || faintest > 0.05 {
		t.Errorf("last seen at %.2f s with opacity %.2f", lastSeen, faintest)
	}
}
