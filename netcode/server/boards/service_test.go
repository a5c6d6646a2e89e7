package boards

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"berm/config"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/run"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
	"berm/netcode/server"
	"berm/netcode/session"
)

// lab is a server with boards, in memory and on a fake clock.
type lab struct {
	t       *testing.T
	store   *Store
	server  *server.Server
	service *Service
}

func inLab(t *testing.T, test func(*lab)) {
	synctest.Test(t, func(t *testing.T) {
		l := &lab{t: t, store: openAt(t, t.TempDir())}
		options := server.Options{Settings: config.Server{}.Defaults(), Key: identity.New(), Levels: l.store.RaceLevels()}
		l.server = testkit.Must(server.New(options))
		l.service = testkit.Must(Attach(l.server, l.store))
		t.Cleanup(l.service.Close)
		t.Cleanup(l.server.Close)
		test(l)
	})
}

// member is a client with one seat.
type member struct {
	*session.Session
	seat action.Seat
}

func (l *lab) join(name string) member { return l.joinWith(name, identity.New()) }

func (l *lab) joinWith(name string, key *identity.Key) member {
	seat := racetest.Seat(name)
	m := member{session.Start(l.server.Dialer(), session.Options{Seats: []action.Seat{seat}, Key: key}), seat}
	l.t.Cleanup(m.Close)
	testkit.Eventually(l.t, "the connection", m.HasBoards)
	settle()
	m.Drain()
	return m
}

// settle lets what is on its way arrive.
func settle() {
	time.Sleep(100 * time.Millisecond)
	synctest.Wait()
}

func (m member) submit(r *run.Run) *action.Verdict {
	return testkit.Must(m.Submit(m.seat.Profile, r).Result())
}

// expectNotices checks all the notices that a member has had since the last look.
func expectNotices(t *testing.T, m member, want ...*action.Notice) {
	t.Helper()
	settle()
	var got []*action.Notice
	for _, e := range m.Drain() {
		if n, ok := e.Action.(*action.Notice); ok {
			got = append(got, n)
		}
	}
	if !slices.EqualFunc(got, want, func(a, b *action.Notice) bool { return *a == *b }) {
		t.Errorf("%s has the notices %s, want %s", m.seat.Name, noticeTexts(got), noticeTexts(want))
	}
}

func noticeTexts(notices []*action.Notice) (texts []string) {
	for _, n := range notices {
		texts = append(texts, n.Text)
	}
	return texts
}

func TestEverybodyHearsOnlyWhenARecordFalls(t *testing.T) {
	inLab(t, func(l *lab) {
		ann, bob, cy := l.join("Ann"), l.join("%s <b>"), l.join("Cy")
		record := func(v *action.Verdict, holder string) *action.Notice {
			return action.NewNotice(action.ReasonRecord,
				action.Text(bob.seat.Name), action.Text("Strip"), action.Number(int64(v.Ticks)), action.Text(holder))
		}
		expectRuling(l.t, ann.submit(after("strip", 200)), action.RunEntered)
		expectRuling(l.t, bob.submit(after("strip", 300)), action.RunEntered)
		expectRuling(l.t, bob.submit(after("strip", 200)), action.RunEntered) // a tie
		expectNotices(l.t, cy)
		expectNotices(l.t, cy, record(bob.submit(after("strip", 100)), "Ann"))
		expectNotices(l.t, cy, record(bob.submit(after("strip", 0)), ""))
		expectRuling(l.t, bob.submit(after("strip", 0)), action.RunNotFaster)
		expectNotices(l.t, cy)
	})
}

func TestAnInstallationsRateOutlastsItsConnectionAndSlowsNobodyElse(t *testing.T) {
	inLab(t, func(l *lab) {
		key, bob, quick := identity.New(), l.join("Bob"), after("strip", 0)
		quick.Simulation++ // so that it is not ridden
		took := func(m member, runs int) time.Duration {
			began := time.Now()
			for range runs {
				expectRuling(l.t, m.submit(quick), action.RunOtherSimulation)
			}
			return time.Since(began)
		}
		ann := l.joinWith("Ann", key)
		if got := took(ann, CheckBurst+2*CheckRate); got < 2*time.Second-time.Millisecond || got > 3*time.Second {
			l.t.Errorf("a burst and two seconds' worth took %v", got)
		}
		ann.Close()
		if got := took(l.joinWith("Another", key), 3*CheckRate); got < 2*time.Second {
			l.t.Errorf("after joining again, three seconds' worth took %v", got)
		}
		if got := took(bob, 3*CheckRate); got > time.Second/2 {
			l.t.Errorf("another installation's runs took %v", got)
		}
	})
}

func TestAFullQueueRefusesAtOnceAndALeaverFreesTheirPlace(t *testing.T) {
	inLab(t, func(l *lab) {
		ann, bob := l.join("Ann"), l.join("Bob")
		_ = l.store.riding.take(l.t.Context()) // nobody else has it
		l.service.mu.Lock()
		l.service.waiting = MaxWaiting - 2
		l.service.mu.Unlock()
		ann.Submit(ann.seat.Profile, after("strip", 0))
		settle()
		ann.Send(&action.Submit{Profile: ann.seat.Profile}) // one client cannot have a second place
		settle()
		last := bob.Submit(bob.seat.Profile, after("strip", 100))
		cy := l.join("Cy")
		expectRuling(l.t, cy.submit(after("strip", 200)), action.BoardsBusy)
		if b := testkit.Must(cy.Board(level.Ref{ID: "strip"}, cy.seat.Profile, 0, 1).Result()); !b.Known || last.Done() {
			l.t.Errorf("while runs wait, the board is %+v, or the last place was refused", b)
		}
		ann.Close()
		settle()
		again := cy.Submit(cy.seat.Profile, after("strip", 200))
		settle()
		l.store.riding.release()
		expectRuling(l.t, testkit.Must(again.Result()), action.RunEntered)
		if got := names(l.t, l.store); !slices.Equal(got, []string{"Bob", "Cy"}) {
			l.t.Errorf("the board has %q", got)
		}
	})
}

func TestUploadsAreBoundedAndAUsualRunStillGetsIn(t *testing.T) {
	inLab(t, func(l *lab) {
		ann, eve := l.join("Ann"), l.join("Eve")
		hold := func(more int) int {
			l.service.mu.Lock()
			defer l.service.mu.Unlock()
			l.service.held += more
			return l.service.held
		}
		sendParts := func(count int) {
			for range count {
				eve.Send(&action.Part{Data: make([]byte, action.MaxPart)})
				settle()
			}
		}
		sendParts((action.MaxOfferBytes+action.MaxRunBytes)/action.MaxPart + 1)
		expectRuling(l.t, eve.submit(after("strip", 0)), action.RunTooLong)

		const others = MaxWaitingBytes - action.MaxPart
		hold(others)
		sendParts(3)
		expectRuling(l.t, eve.submit(after("strip", 0)), action.BoardsBusy)
		sendParts(2)
		expectRuling(l.t, ann.submit(after("strip", 0)), action.RunEntered)
		eve.Close()
		settle()
		if left := hold(-others); left != 0 {
			l.t.Errorf("%d bytes are still counted", left)
		}
	})
}

func TestABoardAndTheRankingGoOnPastOnePage(t *testing.T) {
	inLab(t, func(l *lab) {
		const riders = 2*action.MaxRows + 3
		fill(l.t, l.store, riders)
		ann := l.join("Ann")
		for skip, want := range map[int]int{0: action.MaxRows, action.MaxRows: action.MaxRows, 2 * action.MaxRows: 3, riders: 0} {
			b := testkit.Must(ann.Board(level.Ref{ID: "strip"}, ann.seat.Profile, skip, riders).Result())
			r := testkit.Must(ann.Ranking(ann.seat.Profile, skip, riders).Result())
			if len(b.Entries) != want || len(r.Standings) != want || b.Total != riders || r.Total != riders {
				l.t.Fatalf("after %d there are %d of %d entries and %d of %d standings", skip, len(b.Entries), b.Total, len(r.Standings), r.Total)
			}
			for i, e := range b.Entries {
				row, place := r.Standings[i], skip+i+1
				if e.Place != place || row.Place != place || e.Name != fmt.Sprint("R", place) || row.Name != e.Name {
					l.t.Fatalf("place %d is %+v and %+v", place, e, row)
				}
			}
		}
	})
}

func TestOwnLevelsAreListedPastOnePageWithCleanNames(t *testing.T) {
	inLab(t, func(l *lab) {
		own := []action.ServerLevel{{Level: stripTrack("strip").Ref, Name: "A\x1b\nstrip"}, {Level: level.Ref{ID: "no\nid"}}}
		for i := range action.MaxRows {
			own = append(own, action.ServerLevel{Level: level.Ref{ID: fmt.Sprintf("z%03d", i)}})
		}
		l.store.options.Own = func(context.Context) []action.ServerLevel { return own }
		got := testkit.Must(l.join("Ann").ServerLevels().Result()).Levels
		if len(got) != action.MaxRows+1 || got[0].Level != own[0].Level || got[action.MaxRows].Name != "z099" {
			l.t.Errorf("the levels are %+v", got)
		}
		if first := testkit.Must(l.store.OwnLevels(l.t.Context(), 0, 1)).Levels[0]; action.CleanName(first.Name) != first.Name {
			l.t.Errorf("the first is called %q", first.Name)
		}
	})
}
