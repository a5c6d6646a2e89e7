package racer

import (
	"slices"
	"time"

	"berm/game/bike"
	"berm/game/level"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
)

const (
	// basicCountdown is how long X-Moto's server takes from naming a level to the go.
	basicCountdown = 4 * time.Second
	// basicResults is how much of that shows the round before, which has no time of its own.
	basicResults = 1500 * time.Millisecond
	// maxEarly is how many messages of events are kept for a level that has not loaded yet.
	maxEarly = 256
)

// classicRace races by X-Moto's rules: the server rides the bike, and sends its frames.
type classicRace struct {
	*Racer
	scores  []action.Score
	results []Entrant // of the round before

	// Of the round.
	loading task[*world.Track]
	racers  []action.ID
	goAt    time.Time
	started bool
	puppet  *serverBike // nil until the level has loaded
	early   []*action.GameEvents
	alert   alert
	sent    bike.Controls
}

func (b *classicRace) enter() {
	b.view = View{Classic: true, Ready: true, Plan: action.RacePlan{Rules: action.ForPot}}
	b.session.Send(&action.ClientMode{Mode: action.ModeRace})
}

func (b *classicRace) reload() {
	levels, ref := b.levels, b.view.Level
	b.view.Missing = nil
	b.loading = startTask(func() (*world.Track, error) {
		track, _, err := levels.Load(ref)
		return track, err
	})
}

func (b *classicRace) receive(now time.Time, p action.Packet) bool {
	switch a := p.Action.(type) {
	case *action.Points:
		b.scores = a.Scores
	case *action.PrepareToPlay:
		b.prepare(now, a)
	case *action.PrepareToGo: // X-Moto counts down a second early and rests on 1, so only its 0 is of use
		b.started = a.Seconds <= 0
	case *action.KillAlert:
		b.alert = newAlert(now, a)
	case *action.Frame:
		if b.puppet != nil && b.started {
			b.puppet.add(now, &a.Frame)
		}
	case *action.GameEvents:
		if b.puppet != nil {
			b.puppet.apply(a)
		} else if len(b.early) < maxEarly {
			b.early = append(b.early, a)
		}
	default:
		return false
	}
	return true
}

func (b *classicRace) prepare(now time.Time, a *action.PrepareToPlay) {
	var results []Entrant
	if b.puppet != nil && b.started {
		b.puppet.end(b.idling(now))
		results = b.entrants(nil, action.Waiting)
	}
	*b = classicRace{Racer: b.Racer, scores: b.scores, results: results, racers: a.Clients, goAt: now.Add(basicCountdown)}
	b.view.Level = level.Ref{ID: a.Level}
	b.reload()
}

// idling reports whether the last of the kill alerts has just run out.
func (b *classicRace) idling(now time.Time) bool {
	return !b.alert.until.IsZero() && now.Sub(b.alert.until) < 2*silence && b.sent == bike.Controls{}
}

func (b *classicRace) update(now time.Time, inputs [action.MaxSeats]run.Input) {
	v := &b.view
	if loaded, ok := b.loading.done(); ok {
		v.Missing = loaded.err
		if loaded.err == nil {
			b.puppet = newServerBike(loaded.value, b.early)
		}
	}
	v.Seats = v.Seats[:0]
	if b.puppet != nil {
		seat := b.puppet.show(now, b.idling(now))
		if seat.Fate == action.Riding && b.started {
			b.steer(inputs[0].Controls())
			seat.Alert = b.alert.show(now, inputs[0])
		}
		v.Seats = append(v.Seats, seat)
	}

	v.Entrants, v.Left = b.entrants(v.Entrants[:0], action.Riding), 0
	switch left := b.goAt.Sub(now); {
	case v.Level.ID == "":
		v.Phase = action.Lobby
	case b.started:
		v.Phase = action.Racing
	case b.results != nil && left > basicCountdown-basicResults:
		v.Phase, v.Left, v.Entrants = action.Results, left-(basicCountdown-basicResults), append(v.Entrants[:0], b.results...)
	default:
		v.Phase, v.Left = action.Countdown, max(left, time.Millisecond)
	}
}

// entrants fills a list from the table of points, and by it: nothing tells how the others' rounds go.
func (b *classicRace) entrants(list []Entrant, others action.Fate) []Entrant {
	for _, score := range b.scores {
		e := Entrant{Rider: action.Rider{Client: score.Client}, Own: score.Client == action.Server, Ready: true, Points: int(score.Points)}
		e.Name = b.names[score.Client]
		if slices.Contains(b.racers, score.Client) {
			e.Fate = others
		}
		if e.Own {
			e.Seat = b.seats[0]
		}
		if e.Own && b.puppet != nil {
			e.Fate = b.puppet.fate
			if e.Fate == action.Finished {
				e.Time = world.Duration(b.puppet.scene.Clock)
			}
		}
		list = append(list, e)
	}
	byPoints(list)
	return list
}

// steer sends what has changed, and nothing else: X-Moto's server takes any
// control as riding, and each turn as a new one.
func (b *classicRace) steer(c bike.Controls) {
	send := func(control action.Control, was, is float32) {
		if is != was {
			b.session.Send(&action.PlayerControl{Control: control, Value: max(-1, min(is, 1))})
		}
	}
	send(action.Throttle, max(b.sent.Drive, 0), max(c.Drive, 0))
	send(action.Brake, max(-b.sent.Drive, 0), max(-c.Drive, 0))
	send(action.Pull, b.sent.Pull, c.Pull)
	if c.Turn {
		send(action.Turn, 0, 0.5)
	}
	b.sent = c
}

// alert is a kill alert, which is shown until the next is overdue or the rider rides.
type alert struct {
	seconds int
	until   time.Time
}

func newAlert(now time.Time, a *action.KillAlert) alert {
	return alert{int(a.Seconds), now.Add(1200 * time.Millisecond)}
}

func (a *alert) show(now time.Time, in run.Input) int {
	if now.After(a.until) || in != (run.Input{}) {
		a.seconds = 0
	}
	return a.seconds
}
