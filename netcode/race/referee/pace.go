package referee

import (
	"cmp"
	"slices"

	"berm/assets/campaign"
	"berm/game/bot"
	"berm/game/run"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

// A pace is how many times as long a ride takes as the level's recorded run.
const (
	hardPace    = 1.1
	mediumPace  = 1.35
	easyPace    = 1.8
	fastestPace = 1.0
	slowestPace = 3.5
)

// form is how a person is doing in a round that has bots.
type form struct {
	at   int     // the tick at which the recorded run was where they are
	tick int     // of their ride, at the time
	pace float64 // that they are expected to finish in; 0 until it is measured
}

// botDriver is the [driver] of a bot that follows the recorded runs of Berm's own levels.
type botDriver struct {
	referee *Referee
	number  int // among the race's bots, from 0

	bot      *bot.Bot
	began    int     // the [race.Ride.Began] of the try that bot is on
	handicap float64 // by which its pace differs from the others', in this round
}

// botsKnow reports whether bots can ride a level, in the version that Berm comes with.
func botsKnow(id string) bool { return slices.Contains(campaign.All(), id) }

func (d *botDriver) start(*race.Ride) bool {
	r := d.referee
	if r.round.line == nil {
		recorded, err := campaign.Run(r.round.track.Ref.ID)
		if err != nil {
			return false
		}
		r.round.line, err = bot.NewLine(r.round.track, recorded)
		if err != nil { // such as a copy that somebody has edited
			return false
		}
	}
	// Each has its place in the field, the first in the middle, and good and bad days that may upset that.
	const luck = 0.025
	talents := [...]float64{1.02, 0.98, 1.11, 1.05, 1.15, 1.08, 0.96, 1.18}
	d.handicap, d.began = talents[d.number%len(talents)]+luck*r.random.NormFloat64(), 0
	d.bot = bot.New(r.round.line, d.style(hardPace), r.random.Uint64())
	return true
}

func (d *botDriver) next(ride *race.Ride) run.Input {
	const ticksPerThought = 50
	if ride.TryTick()%ticksPerThought == 0 {
		d.setPace(ride.Tick)
	}
	if ride.Began != d.began {
		d.began = ride.Began
		d.bot.Restart()
	}
	if ride.Rider().Finished {
		return run.Input{}
	}
	return d.bot.Input(ride.World)
}

func (d *botDriver) setPace(tick int) {
	switch d.referee.rotation.plan.Strength {
	case action.Hard:
		d.bot.Style = d.style(hardPace)
	case action.Medium:
		d.bot.Style = d.style(mediumPace)
	case action.Easy:
		d.bot.Style = d.style(easyPace)
	default:
		d.matchPace(tick)
	}
}

// style returns how to ride at about a pace. A slower rider also crashes more, though less with one life to lose.
func (d *botDriver) style(pace float64) bot.Style {
	pace = max(fastestPace, min(pace*d.handicap, slowestPace))
	style := bot.Style{Pace: pace, Blunders: min(0.3+(pace-fastestPace), 1.5), Careless: d.referee.round.rules.Respawn}
	if !style.Careless {
		style.Blunders /= 3
	}
	return style
}

// matchPace races one of the people: the bots take them in turns, so that each has a rival. It takes
// their pace, and eases off or hurries a little by how far apart they are.
func (d *botDriver) matchPace(tick int) {
	const (
		leash   = 600 // ticks of the recorded run that it would have to lead by to go half as fast
		cushion = 80  // the lead that a bot has in hand before it risks a crash
	)
	rival := d.rival()
	if rival == nil {
		return
	}
	lead, chasing := 0.0, !d.referee.round.rules.TimeAttack // where tries begin at any time, a lead means nothing
	pace := cmp.Or(rival.form.pace, d.referee.expectedPace(rival.entrant))
	if chasing && rival.riding() {
		lead = float64(d.bot.Progress()-rival.form.at) - float64(tick-rival.start-rival.form.tick)/pace
	}
	d.bot.Style = d.style(pace * (1 + max(lead/leash, -0.5)))
	// The first bot is the close rival, and any that has fallen behind takes care.
	if chasing && (lead < -cushion || d.number == 0 && lead < cushion) {
		d.bot.Style.Blunders, d.bot.Style.Careless = 0, false
	}
}

// rival returns the bike of the person whom the bot races, or nil. Those who ride for fun count only if nobody else does.
func (d *botDriver) rival() *racingBike {
	var people []*racingBike
	for id, e := range d.referee.allEntrants() {
		if id.Client < firstBotID && e.bike != nil && e.bike.fate != action.Retired {
			people = append(people, e.bike)
		}
	}
	if slices.ContainsFunc(people, func(b *racingBike) bool { return !b.forFun }) {
		people = slices.DeleteFunc(people, func(b *racingBike) bool { return b.forFun })
	}
	if len(people) == 0 {
		return nil
	}
	return people[d.number%len(people)]
}

// expectedPace returns a person's pace in the rounds before. A stranger is taken to be quick, since a bot can wait
// for a slow one but could not catch a quick one up. In time attack a quick time would stand, so it is the other way round.
func (r *Referee) expectedPace(e *entrant) float64 {
	if r.round.rules.TimeAttack {
		return cmp.Or(e.pace, easyPace)
	}
	return cmp.Or(e.pace, fastestPace)
}

// measurePeople works out each person's form: from their time, or else from how far they
// have got in this round, and the less that is, the more from the rounds before.
func (r *Referee) measurePeople() {
	const memory = 300 // ticks of the recorded run that the rounds before count as, at the start
	line := r.round.line
	for _, b := range r.round.bikes {
		switch {
		case b.client.isBot():
		case b.time > 0:
			b.form.pace = float64(b.time) / float64(line.Ticks())
		case b.riding():
			b.form.at, b.form.tick = line.Locate(b.ride.World, b.form.at), b.ride.Tick
			weight := max(memory-float64(b.form.at)/2, 0)
			b.form.pace = (float64(b.ride.TryTick()) + weight*r.expectedPace(b.entrant)) / (float64(b.form.at) + weight)
		}
	}
}

// rememberPaces keeps the people's form for the next rounds. The newest counts for half.
func (r *Referee) rememberPaces() {
	if r.round.line == nil {
		return
	}
	r.measurePeople()
	for _, b := range r.round.bikes {
		if pace := min(b.form.pace, slowestPace); pace > 0 && b.fate != action.Idled && b.fate != action.Retired {
			b.entrant.pace = (cmp.Or(b.entrant.pace, pace) + pace) / 2
		}
	}
}
