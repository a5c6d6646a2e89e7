//go:build e2e && linux

package race_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"berm/e2e/testkit"
	"berm/game/event"
	"berm/netcode/protocol/action"
)

var theServer = action.Rider{Client: action.Server}

// checkFrames checks what X-Moto was shown of its own bike and of a client's four.
func checkFrames(t *testing.T, tap *tap, fourSeats action.ID) {
	t.Helper()
	// The usual step of the frames' own clock gives their rate, however busy this machine is.
	var steps []float64
	own := sent[*action.Frame](tap, theServer)
	for i := 1; i < len(own); i++ {
		if step := own[i].Time - own[i-1].Time; step > 0 {
			steps = append(steps, math.Round(1000*float64(step)))
		}
	}
	slices.Sort(steps)
	if len(steps) < 200 || steps[len(steps)/2] != 20 {
		t.Errorf("its own frames are %v ms apart", steps)
	}
	for seat := range uint8(action.MaxSeats) {
		frames := sent[*action.Frame](tap, action.Rider{Client: fourSeats, Seat: seat})
		early := frames[:slices.IndexFunc(frames, func(f *action.Frame) bool { return f.Time > 3 })+1] // of the first round
		if !slices.ContainsFunc(early, func(f *action.Frame) bool { return f.X > frames[0].X+1 }) {
			t.Errorf("seat %d does not move in %d frames", seat+1, len(frames))
		}
	}
}

// checkMessages checks X-Moto's countdowns, events, points and standings.
func checkMessages(t *testing.T, tap *tap, winner action.ID) {
	t.Helper()
	testkit.Eventually(t, "X-Moto is told the standings", func() bool {
		return slices.ContainsFunc(sent[*action.Chat](tap, theServer), func(c *action.Chat) bool {
			return strings.HasPrefix(c.Text, "Final standings: 1. bob 25 pts")
		})
	})
	var counted []int32
	for _, a := range sent[*action.PrepareToGo](tap, theServer) {
		counted = append(counted, a.Seconds)
	}
	if !strings.HasPrefix(fmt.Sprint(counted), "[3 2 1 0 3 2 1 0") {
		t.Errorf("the countdowns are %v", counted)
	}

	taken := sent[*action.GameEvents](tap, theServer)
	for _, a := range taken {
		if events, err := event.Parse(a.Events); err != nil || len(events) != 1 || events[0].Kind != event.Destroy {
			t.Errorf("events %+v, %v", events, err)
		}
	}
	if len(taken) == 0 {
		t.Error("its throttle took no strawberry")
	}
	if !slices.ContainsFunc(sent[*action.Points](tap, theServer), func(p *action.Points) bool {
		return slices.Contains(p.Scores, action.Score{Client: winner, Points: 25}) &&
			slices.Contains(p.Scores, action.Score{Client: action.Server})
	}) {
		t.Error("no table of points has its own row and the winner's")
	}
}
