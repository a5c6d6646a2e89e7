package server_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"berm/config"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/predict"
	"berm/netcode/race/racetest"
	"berm/netcode/server"
	"berm/netcode/session"
)

// badLine has a round trip of 150 ms, give or take 30, and loses 5% each way.
var badLine = link.Conditions{Delay: 60 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.05}

// raceLab is a real server and real sessions on in-memory links, in a bubble of fake time.
type raceLab struct {
	t       *testing.T
	server  *server.Server
	clients []*racetest.Client
	links   []link.Link
}

func inRaceLab(t *testing.T, levels race.Levels, change func(*config.Race), test func(*raceLab)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		settings := config.Server{}.Defaults()
		change(&settings.Race)
		srv, err := server.New(server.Options{Settings: settings, Key: identity.New(), Levels: levels})
		if err != nil {
			t.Fatal(err)
		}
		m := &raceLab{t: t, server: srv}
		defer func() {
			for _, c := range m.clients {
				c.Session.Close()
			}
			srv.Close()
			time.Sleep(time.Minute) // for the links to drain
		}()
		test(m)
	})
}

func defaults(*config.Race) {}

// join connects a client over a bad line, and has it get ready.
func (m *raceLab) join(name string, levels race.Levels, pilots ...racetest.Pilot) *racetest.Client {
	c := racetest.Join(func(context.Context) (link.Link, error) {
		line := badLine
		line.Seed = uint64(len(m.links))
		near, far := link.Pair(line)
		m.links = append(m.links, far)
		go m.server.ServeLink(remoteLink{far})
		return remoteLink{near}, nil
	}, name, levels, pilots...)
	m.clients = append(m.clients, c)
	c.SetReady(true)
	synctest.Wait()
	return c
}

// remoteLink is an in-memory link that does not make its client the host.
type remoteLink struct{ link.Link }

func (remoteLink) Path() link.Path { return link.Relayed }

func (m *raceLab) until(what string, holds func() bool) {
	m.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); {
		if time.Now().After(deadline) {
			m.t.Fatalf("it never happens that %s", what)
		}
		time.Sleep(racetest.FrameTime)
		synctest.Wait()
		for _, c := range m.clients {
			c.CatchUp()
		}
	}
}

func (m *raceLab) reach(c *racetest.Client, phase action.Phase) {
	m.t.Helper()
	m.until("the phase comes", func() bool { return c.View.Phase == phase })
}

func (m *raceLab) judge(name string, stats predict.Stats) {
	m.t.Helper()
	m.t.Logf("%s: %+v", name, stats)
	if stats.Checks < 200 || stats.Visible*100 > stats.Corrections {
		m.t.Errorf("%s: more than 1%% of corrections are visible, or too few states were checked", name)
	}
}

func TestPredictionOverABadLine(t *testing.T) {
	for _, c := range []struct {
		kind, level string
		rules       config.Rules
	}{
		{"plain", "berm_ring_of_fire", config.RulesPlaces},
		{"scripted", "berm_clockwork", config.RulesPlaces},
		{"physics", "berm_tipping_point", config.RulesPlaces},
		{"shared strawberries", "berm_ring_of_fire", config.RulesPot},
	} {
		t.Run(c.kind, func(t *testing.T) {
			levels := racetest.Campaign(t, c.level)
			pilot, ticks := racetest.Recorded(t, c.level)
			inRaceLab(t, levels, func(race *config.Race) { race.Rules = c.rules }, func(m *raceLab) {
				ann, bob := m.join("ann", levels, pilot), m.join("bob", levels, pilot)
				m.reach(ann, action.Results)
				m.reach(bob, action.Results)
				for i, client := range m.clients {
					official, seat := m.server.Entrants(), client.View.Seats[0]
					m.judge(official[i].Name, client.Stats()[0])
					if official[i].Fate != action.Finished || official[i].Ticks != ticks || seat.Time != world.Duration(ticks) {
						m.t.Errorf("the run takes %d ticks, the server says %+v, and the screen %v", ticks, official[i], seat.Time)
					}
					if got := racetest.Verify(m.t, client.Rides[0]); got != (run.Outcome{Finished: true, Time: ticks}) {
						m.t.Errorf("the run takes %d ticks, and its replay gives %+v", ticks, got)
					}
				}
			})
		})
	}
}

// Two rides get the same keys at 60 frames a second, until one gets another.
func TestAKeyActsOnTheNextDrawnFrame(t *testing.T) {
	levels := racetest.Strips("a")
	for name, key := range map[string]run.Input{"drive": {Drive: run.Full}, "lean": {Pull: run.Full}, "turn": {Turn: true}} {
		t.Run(name, func(t *testing.T) {
			inRaceLab(t, levels, defaults, func(m *raceLab) {
				c := m.join("ann", levels, racetest.Idle, racetest.Idle)
				m.reach(c, action.Racing)
				draw := func(second run.Input) (same bool) {
					time.Sleep(time.Second / 60)
					c.Hear()
					v := c.Update(time.Now(), []run.Input{{}, second})
					return v.Seats[0].Pose == v.Seats[1].Pose
				}
				for range 60 {
					if !draw(run.Input{}) {
						m.t.Fatal("the bikes differ before any key")
					}
				}
				if draw(key) {
					m.t.Errorf("%+v does not show in the next frame", key)
				}
			})
		})
	}
}

func TestARideSurvivesABrokenConnection(t *testing.T) {
	const level = "berm_ring_of_fire"
	levels := racetest.Campaign(t, level)
	pilot, ticks := racetest.Recorded(t, level)
	inRaceLab(t, levels, defaults, func(m *raceLab) {
		c := m.join("ann", levels, pilot)
		m.until("it is under way", func() bool { return c.View.Phase == action.Racing && c.View.Seats[0].Time > 5*time.Second })
		m.links[0].Close()
		m.reach(c, action.Results)
		if all := m.server.Entrants(); len(m.links) != 2 || len(all) != 1 || all[0].Ticks != ticks || all[0].Points != 25 {
			m.t.Errorf("after %d connections: %+v", len(m.links), all)
		}
	})
}

func TestALevelIsFetchedFromTheServer(t *testing.T) {
	const level = "berm_ring_of_fire"
	pilot, ticks := racetest.Recorded(t, level)
	inRaceLab(t, racetest.Campaign(t, level), defaults, func(m *raceLab) {
		c := m.join("has none", racetest.Levels{}, pilot)
		m.join("has another", racetest.Strips(level), pilot)
		m.reach(c, action.Results)
		for _, e := range m.server.Entrants() {
			if e.Ticks != ticks {
				m.t.Errorf("%+v", e)
			}
		}
	})
}

func TestFourSeatsRaceOfflineOnTheirOwnServer(t *testing.T) {
	levels := racetest.Strips("a", "b")
	inRaceLab(t, levels, defaults, func(m *raceLab) {
		c := racetest.Join(m.server.Dialer(), "ann", levels, racetest.After(150), racetest.After(100), racetest.After(50),
			racetest.After(0))
		m.clients = append(m.clients, c)
		c.SetPlan(action.RacePlan{Levels: []string{"b"}})
		c.Start()
		m.reach(c, action.Standings)
		first := c.View.Entrants[0]
		if !c.View.Host || c.View.Level.ID != "b" || len(c.View.Entrants) != 4 || first.Name != "ann4" || first.Points != 25 {
			m.t.Errorf("%+v", c.View)
		}
	})
}

func TestFreeRidersHearOfARace(t *testing.T) {
	levels := racetest.Strips("a")
	inRaceLab(t, levels, defaults, func(m *raceLab) {
		rider := func() *session.Session {
			s := session.Start(m.server.Dialer(), session.Options{Name: "free", Key: identity.New()})
			m.until("it is in", func() bool { return s.Status().State == session.Connected })
			return s
		}
		racers := func(s *session.Session) int {
			return len(slices.DeleteFunc(slices.Clone(s.Players()), func(p session.Player) bool { return !p.Racing }))
		}
		early := rider()
		defer early.Close()
		ann := m.join("ann", levels, racetest.Idle)
		m.until("ann is seen to race", func() bool { return racers(early) == 1 })
		m.join("bob", levels, racetest.Idle)
		late := rider()
		defer late.Close()
		m.until("a newcomer sees both", func() bool { return racers(late) == 2 })
		ann.Leave()
		m.until("ann is seen to leave", func() bool { return racers(early) == 1 && racers(late) == 1 })
		var notices []string
		for _, e := range early.Drain() {
			if notice, ok := e.Action.(*action.Notice); ok {
				notices = append(notices, notice.Text)
			}
		}
		if !slices.Equal(notices, []string{"ann has opened a race."}) {
			m.t.Errorf("the notices are %q", notices)
		}
	})
}
