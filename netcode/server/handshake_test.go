package server_test

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"berm/config"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/internal/throttle"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/protocol/conn"
	"berm/netcode/server"
	"berm/netcode/session"
)

func (l *lab) wantState(p *player, state session.State, err error) {
	l.Helper()
	wait(0)
	if status := p.Status(); status.State != state || !errors.Is(status.Err, err) {
		l.Errorf("got %v (%v), want %v (%v)", status.State, status.Err, state, err)
	}
}

func TestLimitsOfClients(t *testing.T) {
	bothDialects(t, func(l *lab) {
		l.configure(func(s *config.Server) { s.MaxClients, s.PerAddress = 3, 2 })
		l.address = netip.MustParseAddr("192.0.2.1")
		first, _ := l.join("A", ""), l.join("B", "")
		l.wantState(l.begin(session.Options{Name: "C"}), session.Failed, conn.Refuse(action.ReasonCrowded))
		l.address = l.address.Next()
		l.join("D", "")
		late := l.begin(session.Options{Name: "E"})
		l.wantState(late, session.Failed, session.ErrFull)

		first.Close()
		wait(0)
		late.Reconnect()
		l.wantState(late, session.Connected, nil)
	})
}

func TestAWrongVersionIsToldAndClosed(t *testing.T) {
	inLab(t, func(l *lab) {
		for _, version := range []int32{0, 7, 262} {
			conn, _ := l.raw(hello(version, "X")...)
			if got := next[*action.ServerError](conn); got == nil || got.Text != action.TextVersion || next[action.Action](conn) != nil {
				l.Errorf("version %d: got %+v", version, got)
			}
		}
	})
}

func TestTheBannedAndTheKickedStayOut(t *testing.T) {
	bothDialects(t, func(l *lab) {
		l.Hooks.Admit = func(_ *server.Client, wishes []action.Seat) error {
			if wishes[0].Name == "Eve" {
				return conn.Refuse(action.ReasonBanned)
			}
			return nil
		}
		ada := l.join("Ada", "")
		l.wantState(l.begin(session.Options{Name: "Eve"}), session.Failed, session.ErrBanned)
		if _, changes := received[*action.ChangeClients](ada); len(changes) != 1 {
			l.Errorf("Ada heard of Eve: %+v", changes)
		}
		disguised, bob := l.join("Eva", ""), l.join("Bob", "")
		disguised.SetName("Eve")
		l.Client(bob.id).Kick(errors.New("Go away"))
		wait(time.Minute)
		l.wantState(disguised, session.Failed, session.ErrBanned)
		l.wantState(bob, session.Failed, conn.RefuseWithText("Go away"))
		l.want("those who stay", ada.others())
	})
}

func TestAJoinPassword(t *testing.T) {
	inLab(t, func(l *lab) {
		const password = "open sesame"
		l.configure(func(s *config.Server) { s.Password = password })
		stock, _ := l.raw(hello(6, "Stock")...)
		if got := next[*action.ServerError](stock); got.Text != action.TextBermOnly {
			l.Errorf("X-Moto is told %q", got.Text)
		}
		ada := l.begin(session.Options{Name: "Ada"})
		l.wantState(ada, session.Failed, session.ErrPasswordNeeded)
		try := func(guess string, state session.State, err error) {
			l.Helper()
			ada.SetPassword(guess)
			ada.Reconnect()
			l.wantState(ada, state, err)
		}
		for i := range throttle.Burst {
			try(fmt.Sprint(password, i), session.Failed, session.ErrPasswordWrong)
		}
		try(password, session.Failed, conn.Refuse(action.ReasonThrottled))
		wait(throttle.Interval)
		try(password, session.Connected, nil)

		host := session.Start(l.Dialer(), session.Options{Name: "Host", Key: identity.New()})
		defer host.Close()
		wait(0)
		if clients := l.Clients(); len(clients) != 2 || clients[0].Role() != command.Player || clients[1].Role() != command.Admin {
			l.Errorf("want a player and the host as admin, got %d clients", len(clients))
		}
		if strings.Contains(l.log.String(), password) {
			l.Errorf("the password is in the log:\n%s", l.log.String())
		}
	})
}

func TestASessionComesBackAsItWas(t *testing.T) {
	bothDialects(t, func(l *lab) {
		key := identity.New()
		l.start(key)
		ada := l.join("Ada", "hills")
		ada.SetName("Ada L")
		l.Close()
		wait(time.Minute)
		if status := ada.Status(); status.State != session.Lost || ada.Chat("hello") == nil {
			l.Errorf("got %+v", status)
		}
		l.restart(key)
		l.wantState(ada, session.Connected, nil)
		l.want("after the restart", l.join("Bob", "").others(), "Ada L@hills")
	})
}

// restart replaces the server, and waits for the sessions to try again.
func (l *lab) restart(key *identity.Key) {
	l.Close()
	wait(time.Second / 10) // between two tries
	l.start(key)
	wait(5 * time.Second)
}

func TestAChangedKeyNeedsThePlayersWord(t *testing.T) {
	inLab(t, func(l *lab) {
		known := identity.KnownServer(l.TempDir(), "example:4130")
		ada := l.begin(session.Options{Name: "Ada", Known: known})
		first, second := ada.Status().ServerKey, identity.New()
		l.restart(second)
		l.wantState(ada, session.Failed, session.ErrKeyChanged)
		ada.Reconnect()
		l.wantState(ada, session.Failed, session.ErrKeyChanged)
		if kept, _ := known.Recall(); kept != first || first.IsZero() || len(l.Clients()) > 0 {
			l.Errorf("remembers %v, want %v", kept, first)
		}
		ada.Trust()
		l.wantState(ada, session.Connected, nil)
		if kept, _ := known.Recall(); kept != second.Fingerprint() {
			l.Errorf("remembers %v, want %v", kept, second.Fingerprint())
		}
	})
}

func TestANewConnectionReplacesItsSessionsDeadOne(t *testing.T) {
	inLab(t, func(l *lab) {
		l.configure(func(s *config.Server) { s.MaxClients = 1 })
		options := conn.JoinOptions{
			Name: "Ada", Key: identity.New(), Run: [16]byte{1}, Trust: func(identity.Fingerprint) error { return nil },
		}
		for range 2 {
			conn, _ := l.raw()
			if _, err := conn.Join(options); err != nil {
				l.Fatal(err)
			}
		}
		if clients := l.Clients(); len(clients) != 1 || clients[0].ID() != 2 {
			l.Errorf("%d clients", len(clients))
		}
	})
}

func TestSilentConnectionsTakeNobodysPlace(t *testing.T) {
	bothDialects(t, func(l *lab) {
		l.configure(func(s *config.Server) { s.MaxClients = 2 })
		nameless, _ := l.raw(&action.ClientInfos{Version: 6})
		usual, invited := []*conn.Conn{nameless}, []*conn.Conn{}
		for range 5 {
			near, far := link.Pair(link.Conditions{})
			defer near.Close()
			go l.current.Load().Accept(far).Serve(nil)
			silent, _ := l.raw()
			usual, invited = append(usual, conn.NewConn(near, new(conn.Meter))), append(invited, silent)
		}
		l.join("Ada", "")
		start := time.Now()
		closedAfter := func(want time.Duration, connections []*conn.Conn) {
			for _, conn := range connections {
				next[*action.Frame](conn) // until it is closed
			}
			if took := time.Since(start); took < want || took > want+time.Second {
				l.Errorf("closed after %v, want %v", took, want)
			}
		}
		closedAfter(server.HandshakeTime, usual)
		closedAfter(30*time.Second, invited)
	})
}

func TestAMalformedPacketCostsOnlyItsSender(t *testing.T) {
	bothDialects(t, func(l *lab) {
		ada := l.join("Ada", "hills")
		for _, junk := range []string{"999999\n", "x", "12\n0\n0\nnope\nxx\n", "14\n0\n0\nmessage\n\xff\n"} {
			conn, raw := l.raw(append(hello(6, "Eve"), &action.PlayingLevel{Level: level.Ref{ID: "hills"}})...)
			raw.SendDatagram([]byte(junk))
			_, _ = raw.Write([]byte("12\n0\n0\nf\nshort\n" + junk))
			if got := next[*action.ServerError](conn); got == nil || !strings.Contains(got.Text, "packet") {
				l.Errorf("%q: told %+v", junk, got)
			}
		}
		if frames := ada.frames(); len(frames) > 0 || len(ada.others()) > 0 {
			l.Errorf("Ada got %v, and sees %v", frames, ada.others())
		}
		l.wantState(ada, session.Connected, nil)
	})
}

func TestAFloodIsNotPassedOn(t *testing.T) {
	bothDialects(t, func(l *lab) {
		ada, eve := l.join("Ada", "hills"), l.join("Eve", "hills")
		for range 500 {
			eve.SendLossy(&action.Frame{})
		}
		if got := ada.frames()[action.Rider{Client: eve.id}]; got != server.FrameBurst {
			l.Errorf("%d frames", got)
		}
		for range 500 {
			_ = eve.Chat("spam")
		}
		if got := len(ada.chat()); got != server.ChatBurst {
			l.Errorf("%d lines", got)
		}
		for i := range 500 {
			eve.SetName(fmt.Sprint("Eve ", i))
		}
		if got, _ := received[*action.ChangeName](ada); len(got) > server.UpdateBurst {
			l.Errorf("%d renames", len(got))
		}
	})
}

func TestAClientThatNeverReadsSlowsNobody(t *testing.T) {
	bothDialects(t, func(l *lab) {
		l.raw(append(hello(6, "Deaf"), &action.PlayingLevel{Level: level.Ref{ID: "hills"}})...)
		ada, bob := l.join("Ada", "hills"), l.join("Bob", "hills")
		const seconds = 45
		ride(seconds*time.Second, 1, ada)
		if got := bob.frames()[action.Rider{Client: ada.id}]; got < seconds*l.frameRate() {
			l.Errorf("Bob got %d frames", got)
		}
		l.want("in the end", bob.others(), "Ada@hills")
	})
}
