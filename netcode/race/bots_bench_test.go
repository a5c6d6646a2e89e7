package race_test

import (
	"log/slog"
	"slices"
	"testing"
	"time"

	"berm/assets/campaign"
	"berm/game/level"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

// spectator is a [referee.Sender] that keeps only the newest state.
type spectator struct{ state action.RaceState }

func (s *spectator) Broadcast(_ []action.ID, p action.Packet) {
	if state, ok := p.Action.(*action.RaceState); ok {
		s.state = *state
	}
}

func (*spectator) Send(action.ID, action.Packet)               {}
func (*spectator) SendLossy(action.ID, action.Packet)          {}
func (*spectator) Show([]referee.Viewer, []referee.RiderFrame) {}
func (*spectator) SetLevel(action.ID, level.Ref)               {}

// botsResults returns how three bots do in a round whose one person does not ride.
func botsResults(b *testing.B, id string, strength action.Strength, seed uint64) []action.Entrant {
	var out spectator
	plan := action.RacePlan{Levels: []string{id}, Bots: 3, Strength: strength}
	settings := referee.Settings{Plan: plan, TimeLimit: 5 * time.Minute, Seed: seed}
	r, now := referee.New(settings, racetest.Campaign(b, id), &out, slog.New(slog.DiscardHandler)), time.Now()
	r.Enter(now, referee.ClientInfo{ID: 1, Name: "Ann", Host: true}, &action.RaceEnter{})
	r.Receive(now, 1, &action.RaceStart{})
	for ; out.state.Phase != action.Results; now = now.Add(2 * world.TickTime) {
		if out.state.Phase == action.Loading {
			r.Receive(now, 1, &action.RaceLoaded{Round: out.state.Round})
		}
		r.Advance(now)
	}
	return slices.DeleteFunc(out.state.Entrants, func(e action.Entrant) bool { return !e.Bot })
}

// BenchmarkBotStrengths reports how each strength does on all of Berm's levels.
func BenchmarkBotStrengths(b *testing.B) {
	for strength, name := range []string{action.Easy: "easy", action.Medium: "medium", action.Hard: "hard"}[action.Easy:] {
		b.Run(name, func(b *testing.B) {
			var paces []float64
			sums := map[string]float64{}
			for seed, id := range campaign.All() {
				recorded, _ := campaign.Run(id)
				medals, _ := campaign.MedalTimes(recorded.Level)
				for _, e := range botsResults(b, id, action.Easy+action.Strength(strength), uint64(seed)) {
					limits := []bool{e.Ticks == 0, e.Ticks <= medals.Gold, e.Ticks <= medals.Silver, e.Ticks <= medals.Bronze, true}
					sums[[]string{"%unfinished", "%gold", "%silver", "%bronze", "%slower"}[slices.Index(limits, true)]] += 100
					sums["crashes"] += float64(e.Crashes)
					paces = append(paces, float64(e.Ticks)/float64(recorded.Ticks()))
				}
			}
			for unit, sum := range sums {
				b.ReportMetric(sum/float64(len(paces)), unit)
			}
			slices.Sort(paces)
			b.ReportMetric(paces[len(paces)/2], "median-pace")
		})
	}
}
