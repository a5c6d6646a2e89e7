package campaign_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"berm/assets/campaign"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/run"
	"berm/game/script"
	"berm/game/world"
)

// tutorial rides the first level, and returns the messages on the screen in each tick.
func tutorial(t *testing.T, holds run.Holds) (shown []string) {
	t.Helper()
	track, _ := load(t, campaign.Levels()[0])
	w, err := world.New(track, world.Options{Keys: func(action script.Action, _ int) string { return "<" + string(action) + ">" }})
	if err == nil {
		err = holds.Play(w, func() {
			var text strings.Builder
			for _, m := range w.Scene.Messages {
				text.WriteString(m.Text)
			}
			shown = append(shown, text.String())
		})
	}
	if err != nil {
		t.Fatal(err)
	}
	return shown
}

func TestTheTutorialShowsEveryKeyLongEnoughToRead(t *testing.T) {
	shown := tutorial(t, testkit.Must(campaign.Run(campaign.Levels()[0])).Holds)
	for _, key := range []string{"<Brake>", "<PullBack>", "<PushForward>", "<ChangeDir>"} {
		with := slices.DeleteFunc(slices.Clone(shown), func(text string) bool { return !strings.Contains(text, key) })
		if len(with) < 2*world.TicksPerSecond {
			t.Errorf("%s is shown for %d ticks", key, len(with))
		}
	}
}

func TestTheTutorialWaitsForTheRider(t *testing.T) {
	for tick, text := range tutorial(t, run.Holds{{Ticks: 3 * world.MessageTicks}}) {
		if text != "Hold <Drive> to ride." {
			t.Fatalf("tick %d shows %q", tick, text)
		}
	}
}

func TestOnlyTheBrakeLowersTheTutorialsBridge(t *testing.T) {
	track, _ := load(t, campaign.Levels()[0])
	bridge := slices.IndexFunc(track.Level.Blocks, func(b level.Block) bool { return b.ID == "Bridge" })
	lowers := func(holds run.Holds) bool {
		w := testkit.Must(world.New(track, world.Options{}))
		if err := holds.Play(w, nil); err != nil {
			t.Fatal(err)
		}
		return w.Scene.Block(bridge).Origin.Y < 1
	}
	recorded := testkit.Must(campaign.Run(track.Ref.ID)).Holds
	if !lowers(recorded) {
		t.Fatal("the recorded run does not lower it")
	}
	// Each try follows the recorded run up to its first braking, and then does anything else.
	approach := recorded[:slices.IndexFunc(recorded, func(h run.Hold) bool { return h.Drive < 0 })]
	dice := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		holds := slices.Clone(approach)
		for range 60 {
			keys := run.Input{Drive: []int8{0, 0, run.Full}[dice.IntN(3)], Turn: dice.IntN(12) == 0}
			holds = append(holds, run.Hold{Input: keys, Ticks: 10 + dice.IntN(20)})
		}
		if lowers(holds) {
			t.Fatalf("%v lowers it", holds)
		}
	}
}
