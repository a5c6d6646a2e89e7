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
	// classicCountdown is how long X-Moto's server takes from naming a level to the go.
	classicCountdown = 4 * time.Second
	// classicResults is how much of that shows the round before, which has no time of its own.
	classicResults = 1500 * time.Millisecond
	// maxEarly is how many messages of events are kept for a level that has not loaded yet.
	maxEarly = 256
)

// classicRace is a race by X-Moto's rules: the server rides the bike, and sends its frames.
type classicRace struct {
	*Racer
	scores  []action.Score
	results []Entrant // of the round before

	// Of the round.
	loading task[*world.Track]
	racers  []action.ID
	goAt    time.Time
	started bool
	bike    *serverBike // nil until the level has loaded
	early   []*action.GameEvents
	alert   alert
	sent    bike.Controls
}

func (c *classicRace) enter() {
	c.view = View{Classic: true, OneLife: true, Ready: true, Plan: action.RacePlan{Rules: action.ForPot}}
	c.session.Send(&action.ClientMode{Mode: action.ModeRace})
}

func (c *classicRace) loadLevel() {
	levels, ref := c.levels, c.view.Level
	c.view.Missing = nil
	c.loading = startTask(func() (*world.Track, error) {
		track, _, err := levels.Load(ref)
		return track, err
	})
}

func (c *classicRace) receive(now time.Time, p action.Packet) bool {
	switch a := p.Action.(type) {
	case *action.Points:
		c.scores = a.Scores
	case *action.PrepareToPlay:
		c.prepare(now, a)
	case *action.PrepareToGo: // X-Moto counts down a second early and rests on 1, so only its 0 is of use
		c.started = a.Seconds <= 0
	case *action.KillAlert:
		c.alert = newAlert(now, a)
	case *action.Frame:
		if c.bike != nil && c.started {
			c.bike.add(now, &a.Frame)
		}
	case *action.GameEvents:
		if c.bike != nil {
			c.bike.apply(a)
		} else if len(c.early) < maxEarly {
			c.early = append(c.early, a)
		}
	default:
		return false
	}
	return true
}

func (c *classicRace) prepare(now time.Time, a *action.PrepareToPlay) {
	var results []Entrant
	if c.bike != nil && c.started {
		c.bike.end(c.idling(now))
		results = c.entrants(nil, action.Waiting)
	}
	*c = classicRace{Racer: c.Racer, scores: c.scores, results: results, racers: a.Clients, goAt: now.Add(classicCountdown)}
	c.view.Level = level.Ref{ID: a.Level}
	c.loadLevel()
}

// idling reports whether the last of the kill alerts has just run out.
func (c *classicRace) idling(now time.Time) bool {
	return !c.alert.until.IsZero() && now.Sub(c.alert.until) < 2*silence && c.sent == bike.Controls{}
}

func (c *classicRace) update(now time.Time, inputs [action.MaxSeats]run.Input) {
	v := &c.view
	if loaded, ok := c.loading.done(); ok {
		v.Missing = loaded.err
		if loaded.err == nil {
			c.bike = newServerBike(loaded.value, c.early)
		}
	}
	v.Seats = v.Seats[:0]
	if c.bike != nil {
		seat := c.bike.show(now, c.idling(now))
		if seat.Fate == action.Riding && c.started {
			c.steer(inputs[0].Controls())
			seat.Alert = c.alert.show(now, inputs[0])
		}
		v.Seats = append(v.Seats, seat)
	}

	v.Entrants, v.Left = c.entrants(v.Entrants[:0], action.Riding), 0
	switch left := c.goAt.Sub(now); {
	case v.Level.ID == "":
		v.Phase = action.Lobby
	case c.started:
		v.Phase = action.Racing
	case c.results != nil && left > classicCountdown-classicResults:
		v.Phase, v.Left, v.Entrants = action.Results, left-(classicCountdown-classicResults), append(v.Entrants[:0], c.results...)
	default:
		v.Phase, v.Left = action.Countdown, max(left, time.Millisecond)
	}
}

// entrants fills a list from the table of points, and by it: nothing tells how the others' rounds go.
func (c *classicRace) entrants(list []Entrant, others action.Fate) []Entrant {
	for _, score := range c.scores {
		e := Entrant{Rider: action.Rider{Client: score.Client}, Own: score.Client == action.Server, Ready: true, Points: int(score.Points)}
		e.Name = c.names[score.Client]
		if slices.Contains(c.racers, score.Client) {
			e.Fate = others
		}
		if e.Own {
			e.Seat = c.seats[0]
		}
		if e.Own && c.bike != nil {
			e.Fate = c.bike.fate
			if e.Fate == action.Finished {
				e.Time = world.Duration(c.bike.scene.Clock)
			}
		}
		list = append(list, e)
	}
	byPoints(list)
	return list
}

// steer sends what has changed, and nothing else: X-Moto's server takes any
// control as riding, and each turn as a new one.
func (c *classicRace) steer(controls bike.Controls) {
	send := func(control action.Control, was, is float32) {
		if is != was {
			c.session.Send(&action.PlayerControl{Control: control, Value: max(-1, min(is, 1))})
		}
	}
	send(action.Throttle, max(c.sent.Drive, 0), max(controls.Drive, 0))
	send(action.Brake, max(-c.sent.Drive, 0), max(-controls.Drive, 0))
	send(action.Pull, c.sent.Pull, controls.Pull)
	if controls.Turn {
		send(action.Turn, 0, 0.5)
	}
	c.sent = controls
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
