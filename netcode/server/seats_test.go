package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"berm/game/profile"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
	"berm/netcode/server"
	"berm/netcode/session"
)

// fresh returns the seats of a new installation: Player 1 in the first livery, and so on.
func fresh(count int) (seats []action.Seat) {
	for i := range count {
		seats = append(seats, action.Seat{Profile: profile.NewID(), Name: fmt.Sprint("Player ", i+1), Livery: uint8(i)})
	}
	return seats
}

func (l *lab) sit(seats ...action.Seat) *player { return l.begin(session.Options{Seats: seats}) }

// seatLabels returns each seat's name and the number of its livery.
func seatLabels(seats []action.Seat) (shown []string) {
	for _, seat := range seats {
		shown = append(shown, fmt.Sprint(seat.Name, "/", seat.Livery+1))
	}
	return shown
}

func (p *player) seatLabels() []string {
	synctest.Wait()
	return seatLabels(p.Own())
}

// everybody returns how all riders look on one screen, sorted.
func (p *player) everybody() []string {
	shown := p.seatLabels()
	for _, other := range p.Players() {
		shown = append(shown, seatLabels(other.Seats)...)
	}
	return slices.Sorted(slices.Values(shown))
}

func TestTwoFreshInstallationsAreEightPeopleOnBothScreens(t *testing.T) {
	inLab(t, func(l *lab) {
		first, second := l.sit(fresh(4)...), l.sit(fresh(4)...)
		l.want("the first", first.seatLabels(), "Player 1/1", "Player 2/2", "Player 3/3", "Player 4/4")
		l.want("the second", second.seatLabels(), "Player 1 #2/5", "Player 2 #2/6", "Player 3 #2/7", "Player 4 #2/8")
		stock, _ := l.raw(hello(6, "PLAYER 1")...)
		if told := next[*action.Chat](stock); !strings.Contains(told.Text, "PLAYER 1 #3") {
			l.Errorf("X-Moto is told %q", told.Text)
		}
		l.want("the two screens", first.everybody(), second.everybody()...)
		if !slices.Contains(first.everybody(), "PLAYER 1 #3/9") {
			l.Errorf("X-Moto is not among %q", first.everybody())
		}
	})
}

func TestAGrantStays(t *testing.T) {
	inLab(t, func(l *lab) {
		seats := fresh(3)
		first, p := l.sit(fresh(3)...), l.sit(seats...)
		first.Close()
		wait(server.ReserveTime)
		p.SetSeats([]action.Seat{seats[2], seats[1]})
		l.want("after a neighbour and a namesake have left", p.seatLabels(), "Player 3 #2/7", "Player 2 #2/6")
		p.Reconnect()
		wait(time.Second)
		l.want("after a reconnection", p.seatLabels(), "Player 3 #2/7", "Player 2 #2/6")
		p.SetName("Ann")
		l.want("after a rename", p.seatLabels(), "Ann/7", "Player 2 #2/6")
		seats[1].Livery = 10
		p.SetSeats(seats[1:2])
		l.want("after a new wish for colours", p.seatLabels(), "Player 2 #2/11")
	})
}

func TestAGrantWaitsForItsPlayerButNotForEver(t *testing.T) {
	inLab(t, func(l *lab) {
		options := session.Options{Seats: fresh(1), Key: identity.New()}
		l.begin(options).vanish()
		wait(server.ReserveTime / 2)
		l.want("a newcomer", l.sit(fresh(1)...).seatLabels(), "Player 1 #2/5")
		back := l.begin(options)
		l.want("the one who is back", back.seatLabels(), "Player 1/1")
		l.want("their second window", l.begin(options).seatLabels(), "Player 1 #3/6")
		back.vanish()
		wait(server.ReserveTime + time.Second)
		l.want("a latecomer", l.sit(fresh(1)...).seatLabels(), "Player 1/1")
	})
}

// vanish ends a session without a goodbye, as a crash does.
func (p *player) vanish() {
	p.dead.Store(true)
	(*p.link.Load()).Close()
	wait(0)
	p.Close()
}

func TestNothingIsKeptAfterAGoodbye(t *testing.T) {
	inLab(t, func(l *lab) {
		l.sit(fresh(1)...).Close()
		wait(time.Second)
		l.want("a namesake", l.sit(fresh(1)...).seatLabels(), "Player 1/1")
	})
}

func TestOnlyTheRealHostIsNamedAndItsEndIsFinal(t *testing.T) {
	inLab(t, func(l *lab) {
		early, pretender := l.join("Ann", ""), l.join("Eve", "")
		pretender.Send(&action.Host{})
		wait(time.Second)
		if host, found := early.Host(); found {
			t.Fatalf("%s passes for the host", host.Name)
		}
		owner := session.Start(l.Dialer(), session.Options{Name: "Owner", Key: identity.New()})
		defer owner.Close()
		wait(time.Second)
		for _, p := range []*player{early, l.join("Late", "")} {
			if host, _ := p.Host(); host.Name != "Owner" {
				t.Errorf("the host is %q", host.Name)
			}
		}
		l.Close()
		wait(time.Second)
		if status := early.Status(); status.State != session.Failed || status.Err.Error() != "The host has ended the game" {
			t.Errorf("a guest is %v: %v", status.State, status.Err)
		}
	})
}

func TestXMotosSplitScreenGetsNamesAndLiveriesToo(t *testing.T) {
	inLab(t, func(l *lab) {
		berm := l.sit(fresh(1)...)
		l.compact = false
		ride(time.Second, 2, l.join("Eve", "hills"))
		l.want("riders", berm.everybody(), "Eve (2)/6", "Eve/5", "Player 1/1")
	})
}

func TestALineIsFromASeat(t *testing.T) {
	inLab(t, func(l *lab) {
		sofa, berm := l.sit(action.Seat{Name: "Ann"}, action.Seat{Name: "Bob"}), l.join("Cy", "")
		l.compact = false
		stock := l.join("Eve", "")
		for _, err := range []error{
			sofa.ChatAs(0, "one"), sofa.ChatAs(1, "two"), sofa.ChatAs(2, "nobody sits here"), sofa.ChatAs(1, "Eve*: psst", stock.id),
		} {
			if err != nil {
				l.Fatal(err)
			}
		}
		l.want("Berm", berm.chat(), "Ann: one", "Bob: two")
		l.want("X-Moto", stock.chat(), "Ann: one", "Ann: [Bob] two", "Ann: Eve*: [Bob] psst")
	})
}

func TestARefusalNamesTheSeatThatTheOthersCanDoWithout(t *testing.T) {
	inLab(t, func(l *lab) {
		l.Hooks.Admit = func(_ *server.Client, wishes []action.Seat) error {
			if at := slices.IndexFunc(wishes, func(s action.Seat) bool { return s.Name == "Player 2" }); at >= 0 {
				return conn.RefuseWithText("not that one").ForSeat(at)
			}
			return nil
		}
		seats := fresh(2)
		p := l.sit(seats...)
		refused := func(want int) {
			l.Helper()
			l.wantState(p, session.Failed, conn.RefuseWithText("not that one").ForSeat(want-1))
			if got := p.Status().Refused; got != want {
				l.Errorf("seat %d is refused, want %d", got, want)
			}
		}
		refused(2)
		p.SetSeats(seats[:1])
		p.Reconnect()
		l.wantState(p, session.Connected, nil)
		p.SetSeats([]action.Seat{seats[1], seats[0]})
		refused(1)
	})
}

func TestAnotherVersionOfTheDialectIsRefusedInPlainWords(t *testing.T) {
	inLab(t, func(l *lab) {
		for program, advice := range map[string]string{"Berm 0.1.1 compact/1": "update yours", "Berm 9 compact/1 compact/9": "its host"} {
			other, _ := l.raw(&action.ClientInfos{Version: 6, Program: program})
			got := next[*action.ServerError](other)
			if !strings.HasPrefix(got.Text, action.TextVersion) || !strings.Contains(got.Text, advice) {
				l.Errorf("%s is told %q", program, got.Text)
			}
		}
	})
}
