package bot_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/game/bot"
	"berm/game/run"
	"berm/game/world"
)

// gentle is a level that can be ridden at any speed.
const gentle = "berm_rolling_pastures"

type course struct {
	track *world.Track
	line  *bot.Line
}

func load(t testing.TB, id string) course {
	t.Helper()
	track, _, err := routes.Load(id)
	if err != nil {
		t.Fatal(err)
	}
	recorded, err := campaign.Run(id)
	if err != nil {
		t.Fatal(err)
	}
	line, err := bot.NewLine(track, recorded)
	if err != nil {
		t.Fatal(err)
	}
	return course{track, line}
}

// outcome is how a bot's ride went.
type outcome struct {
	finished bool
	pace     float64
	crashes  int
	holds    run.Holds
}

// ride has a bot ride with respawns, as in a race, for up to five times as long as the recorded run.
func (c course) ride(t testing.TB, style bot.Style, seed uint64) (o outcome) {
	t.Helper()
	b := bot.New(c.line, style, seed)
	var w *world.World
	for tick := 1; tick <= 5*c.line.Ticks() && !o.finished; tick++ {
		if w == nil || w.Stranded() {
			w = c.start(t)
			b.Restart()
		}
		in, alive := b.Input(w), !w.Riders[0].Dead()
		if err := run.Step(w, in); err != nil {
			t.Fatal(err)
		}
		if alive && w.Riders[0].Dead() {
			o.crashes++
		}
		o.holds = o.holds.Add(run.Hold{Input: in, Ticks: 1})
		o.finished, o.pace = w.Riders[0].Finished, float64(tick)/float64(c.line.Ticks())
	}
	return o
}

func (c course) start(t testing.TB) *world.World {
	t.Helper()
	w, err := world.New(c.track, world.Options{})
	if err != nil {
		t.Fatal(err)
	}
	w.AllowRespawns(true)
	return w
}

// A few levels turn on timing that a bot cannot foresee, and beat it as they beat most people.
func TestEveryLevelOfBermsHasALineAndBotsFinishNineInTen(t *testing.T) {
	var unfinished []string
	for _, id := range campaign.All() {
		c := load(t, id)
		finishes := func(seed uint64) bool { return c.ride(t, bot.Style{Pace: 1.15}, seed).finished }
		if !finishes(1) && !finishes(2) {
			unfinished = append(unfinished, id)
		}
	}
	if len(unfinished) > len(campaign.All())/10 {
		t.Errorf("no bot finishes %v", unfinished)
	}
}

func TestABotKeepsItsPace(t *testing.T) {
	c := load(t, gentle)
	for _, pace := range []float64{1.15, 1.5, 2} {
		if o := c.ride(t, bot.Style{Pace: pace}, 1); !o.finished || o.crashes > 0 || math.Abs(o.pace/pace-1) > 0.07 {
			t.Errorf("at a pace of %v it took %.2f, with %d crashes; finished: %v", pace, o.pace, o.crashes, o.finished)
		}
	}
}

func TestABotThatBlundersCrashesAndRidesOn(t *testing.T) {
	if o := load(t, gentle).ride(t, bot.Style{Pace: 1.3, Blunders: 10}, 1); !o.finished || o.crashes == 0 {
		t.Errorf("it crashed %d times; finished: %v", o.crashes, o.finished)
	}
}

func TestOnlyTheSameSeedRidesTheSameWay(t *testing.T) {
	c, style := load(t, gentle), bot.Style{Pace: 1.3}
	first := c.ride(t, style, 1)
	if !slices.Equal(first.holds, c.ride(t, style, 1).holds) {
		t.Error("one seed rides in two ways")
	}
	if slices.Equal(first.holds, c.ride(t, style, 2).holds) {
		t.Error("two seeds ride alike")
	}
}

func TestABotsControlsAloneRideTheLevel(t *testing.T) {
	c := load(t, gentle)
	o, w := c.ride(t, bot.Style{Pace: 1.3}, 1), c.start(t)
	if err := o.holds.Play(w, nil); err != nil || !w.Riders[0].Finished || w.Riders[0].Time != o.holds.Ticks() {
		t.Errorf("the replay ends as %v after a ride of %d ticks: %v", run.OutcomeOf(w), o.holds.Ticks(), err)
	}
}

func TestALineNeedsARunThatFinishes(t *testing.T) {
	track := load(t, gentle).track
	short := run.New(track, 0, nil)
	short.Add(run.Input{})
	if _, err := bot.NewLine(track, short); !errors.Is(err, bot.ErrUnfinished) {
		t.Errorf("got %v", err)
	}
}
