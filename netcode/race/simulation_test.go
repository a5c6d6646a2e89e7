package race_test

import (
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

const (
	frameTime = racetest.FrameTime
	oneWay    = 20 * time.Millisecond

	timeLimit   = 25 * time.Second
	afterWinner = 15 * time.Second
)

// simulation is a referee and its clients on one goroutine, with a clock of its own.
// Every packet goes through its dialect's codec.
type simulation struct {
	t       *testing.T
	now     time.Time
	levels  racetest.Levels
	referee *referee.Referee
	due     time.Time // when the referee asked to be called
	players []*testClient
	lastID  action.ID

	latency   time.Duration // each way
	loseEvery int           // one in so many of the packets that may be lost is, unless this is 0
	lossy     int           // how many of them there have been

	// A slow server hears nothing and does nothing for so long after each call of its referee.
	updateTakes time.Duration
	busyUntil   time.Time
}

// play runs a test on a new simulation. Its bubble lets the simulation wait for the racers' loading.
func play(t *testing.T, levels racetest.Levels, plan action.RacePlan, test func(*simulation)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		r := &simulation{t: t, now: time.Now(), levels: levels, latency: oneWay}
		settings := referee.Settings{Plan: plan, TimeLimit: timeLimit, AfterWinner: afterWinner}
		r.referee = referee.New(settings, levels, r, slog.New(slog.DiscardHandler))
		test(r)
	})
}

// join connects a Berm client that has all the levels, with a seat for each pilot.
func (r *simulation) join(name string, pilots ...racetest.Pilot) *testClient {
	return r.add(referee.ClientInfo{Name: name}, r.levels, pilots)
}

func (r *simulation) host(name string, pilots ...racetest.Pilot) *testClient {
	return r.add(referee.ClientInfo{Name: name, Host: true}, r.levels, pilots)
}

// joinStock connects a client that says only what X-Moto would.
func (r *simulation) joinStock(name string, pilot racetest.Pilot) *testClient {
	p := &testClient{sim: r, client: referee.ClientInfo{Name: name}, stock: true, pilots: []racetest.Pilot{pilot}}
	return r.seat(p, r.levels)
}

func (r *simulation) add(client referee.ClientInfo, levels racetest.Levels, pilots []racetest.Pilot) *testClient {
	client.Key = identity.Of([]byte(client.Name))
	return r.seat(&testClient{sim: r, client: client, pilots: pilots}, levels)
}

func (r *simulation) seat(p *testClient, levels racetest.Levels) *testClient {
	p.Racer, p.view = racer.New(p, levels), &racer.View{}
	p.Enter(racetest.Seats(p.client.Name, len(p.pilots)))
	r.players = append(r.players, p)
	p.connect()
	return p
}

func (r *simulation) player(id action.ID) *testClient {
	return r.players[slices.IndexFunc(r.players, func(p *testClient) bool { return p.client.ID == id })]
}

func (r *simulation) Send(to action.ID, packet action.Packet) {
	if p := r.player(to); !p.deaf {
		p.post(&p.down, packet)
	}
}

func (r *simulation) SendLossy(to action.ID, p action.Packet) {
	if !r.loses() {
		r.Send(to, p)
	}
}

func (r *simulation) loses() bool {
	r.lossy++
	return r.loseEvery > 0 && r.lossy%r.loseEvery == 0
}

func (r *simulation) SetLevel(client action.ID, ref level.Ref) { r.player(client).level = ref.ID }

func (r *simulation) Broadcast(to []action.ID, p action.Packet) {
	for _, id := range to {
		r.Send(id, p)
	}
}

func (r *simulation) Show(viewers []referee.Viewer, frames []referee.RiderFrame) {
	for _, v := range viewers {
		if v.Own != nil {
			r.Send(v.Client, action.FromServer(&action.Frame{Frame: *v.Own}))
		}
		for _, shown := range frames {
			if v.Rivals && shown.Rider.Client != v.Client {
				r.Send(v.Client, action.Packet{From: shown.Rider, Action: &action.Frame{Frame: shown.Frame}})
			}
		}
	}
}

func (r *simulation) arrived(queue *[]inFlight, take func(inFlight)) {
	for len(*queue) > 0 && !(*queue)[0].due.After(r.now) {
		first := (*queue)[0]
		*queue = (*queue)[1:]
		take(first)
	}
}

// work has the server take what has arrived. The referee is called only when it has asked to be, or has heard something.
func (r *simulation) work() {
	for _, p := range r.players {
		r.arrived(&p.up, func(sent inFlight) {
			r.serve(p, sent)
			r.due = r.now
		})
	}
	if !r.due.IsZero() && !r.due.After(r.now) {
		r.due, r.busyUntil = r.referee.Advance(r.now), r.now.Add(r.updateTakes)
	}
}

// step runs one frame.
func (r *simulation) step() {
	r.now = r.now.Add(frameTime)
	if !r.now.Before(r.busyUntil) {
		r.work()
	}
	for _, p := range r.players {
		if !p.frozen {
			r.arrived(&p.down, func(sent inFlight) {
				p.heard = append(p.heard, sent.packet)
				p.Receive(r.now, sent.packet)
			})
			synctest.Wait()
			p.view = p.Update(r.now, racetest.Inputs(p.view, p.pilots))
			p.rides = append(p.rides, p.view.Ended...)
		}
	}
}

func (r *simulation) serve(p *testClient, sent inFlight) {
	switch a := sent.packet.Action.(type) {
	case *action.RaceEnter:
		r.referee.Enter(r.now, p.client, a)
	case *action.ClientMode:
		if a.Mode == action.ModeRace {
			r.referee.Enter(r.now, p.client, nil)
		} else {
			r.referee.Leave(p.client.ID, false)
		}
	default:
		r.referee.Receive(sent.due, p.client.ID, a)
	}
}

func (r *simulation) wait(d time.Duration) {
	for range d / frameTime {
		r.step()
	}
}

// until runs until a condition holds, and returns how long that took.
func (r *simulation) until(what string, holds func() bool) time.Duration {
	r.t.Helper()
	start := r.now
	for ; !holds(); r.step() {
		if r.now.Sub(start) > 2*time.Minute {
			r.t.Fatalf("it never happens that %s", what)
		}
	}
	return r.now.Sub(start)
}

// start has the players get ready, and runs until the first of them is racing.
func (r *simulation) start(players ...*testClient) {
	r.t.Helper()
	for _, p := range players {
		p.SetReady(true)
	}
	players[0].reach(action.Racing)
}

func equal[T comparable](r *simulation, what string, got, want T) {
	r.t.Helper()
	if got != want {
		r.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// about checks a time to within the delays of the simulation.
func about(r *simulation, what string, got, want time.Duration) {
	r.t.Helper()
	if (got - want).Abs() > 200*time.Millisecond {
		r.t.Errorf("%s: got %v, want about %v", what, got, want)
	}
}
