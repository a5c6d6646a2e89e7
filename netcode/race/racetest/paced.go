package racetest

import (
	"testing"

	"berm/assets/campaign"
	"berm/game/bot"
	"berm/game/level"
	"berm/game/run"
	"berm/netcode/race"
)

// Paced returns a pilot that rides a campaign level without a crash, in about so many times as long as its recorded run.
func Paced(t testing.TB, id string, pace float64) Pilot {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	track, _, err := Campaign(t, id).Load(level.Ref{ID: id})
	must(err)
	recorded, err := campaign.Run(id)
	must(err)
	line, err := bot.NewLine(track, recorded)
	must(err)
	ride, err := race.New(track, 0)
	must(err)
	var holds run.Holds
	for rider := bot.New(line, bot.Style{Pace: pace}, 0); !ride.Over(); {
		in := rider.Input(ride.World)
		must(ride.Step(in))
		holds = holds.Add(run.Hold{Input: in, Ticks: 1})
	}
	if !ride.Rider().Finished {
		t.Fatalf("%s cannot be ridden at a pace of %v", id, pace)
	}
	return Follow(holds)
}
