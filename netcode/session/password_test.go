package session

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// lenientServer asks for a password if it has one, and lets in whoever answers.
func lenientServer(t *testing.T, password string) link.Dialer {
	return passwordServer(t, func() string { return password }, func() bool { return true })
}

// passwordServer asks for each connection's password. If it does not welcome whoever answers, it hangs up slowly.
func passwordServer(t *testing.T, password func() string, welcome func() bool) link.Dialer {
	secure, err := conn.ServerTLS(identity.New())
	if err != nil {
		t.Fatal(err)
	}
	return func(context.Context) (link.Link, error) {
		near, far := link.Pair(link.Conditions{})
		go func() {
			peer := conn.NewConn(far, new(conn.Meter))
			defer peer.Close(nil)
			_, err := peer.Accept(conn.AcceptOptions{
				TLS: secure, Password: password(), Screen: func() error { return nil }, Judge: func(bool) error { return nil },
			})
			if err == nil && !welcome() {
				time.Sleep(3 * time.Second)
				return
			}
			if err == nil {
				peer.Welcome(1, "Test")
			}
			for err == nil {
				_, err = peer.Read()
			}
		}()
		return directLink{near}, nil
	}
}

func TestAPlayerLearnsWhetherTheServerKnowsThePassword(t *testing.T) {
	for name, c := range map[string]struct {
		ours, theirs string
		unused       bool
		err          error
	}{
		"neither has one":          {},
		"both have the same":       {ours: "sesame", theirs: "sesame"},
		"the server does not ask":  {ours: "sesame", unused: true},
		"the server only pretends": {ours: "sesame", theirs: "guess", err: ErrPasswordUnproved},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := start(t, lenientServer(t, c.theirs), Options{Password: c.ours})
			status, err := s.Await(t.Context(), func(s Status) bool { return s.State == Connected })
			if !errors.Is(err, c.err) || status.PasswordUnused != c.unused {
				t.Errorf("%s: got %v, and unused is %t", name, err, status.PasswordUnused)
			}
		})
	}
}

func TestAFalseServerGetsFewGuessesAtThePassword(t *testing.T) {
	for _, letsInFirst := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			var guesses atomic.Int32
			var asks atomic.Bool
			asks.Store(!letsInFirst)
			password := func() string {
				if !asks.Load() {
					return ""
				}
				guesses.Add(1)
				return "guess"
			}
			s := start(t, passwordServer(t, password, func() bool { return !asks.Load() }), Options{Password: "sesame"})
			asks.Store(true)
			for round := range int32(2) {
				s.Reconnect()
				wait(time.Hour)
				if status := s.Status(); status.State != Failed || guesses.Load() != (round+1)*maxUnanswered {
					t.Errorf("%d guesses, and then %+v", guesses.Load(), status)
				}
			}
		})
	}
}

func TestLostWelcomesDoNotKeepAPlayerFromAServerThatKnowsThePassword(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var lose atomic.Int32
		lose.Store(maxUnanswered - 1)
		s := start(t, passwordServer(t, func() string { return "sesame" }, func() bool { return lose.Add(-1) < 0 }), Options{Password: "sesame"})
		for range 2 {
			if _, err := s.Await(t.Context(), func(s Status) bool { return s.State == Connected }); err != nil || lose.Load() >= 0 {
				t.Fatalf("%d welcomes are yet to be lost: %v", lose.Load(), err)
			}
			lose.Store(3 * maxUnanswered) // the server has proved itself by now
			s.Reconnect()
			wait(time.Second)
		}
	})
}

func TestXMotosServerLeavesThePasswordUnused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, new(stock).dial, Options{Password: "sesame"})
		wait(0)
		if status := s.Status(); status.State != Connected || !status.PasswordUnused {
			t.Errorf("got %+v", status)
		}
	})
}

func TestARefusalCountsByItsReasonAndNotItsText(t *testing.T) {
	err := classify(conn.Refuse(action.ReasonSeatKicked, action.Text(action.TextShutdown)))
	if errors.Is(err, ErrShutdown) || temporary(err) {
		t.Errorf("%q is taken for a shutdown", err)
	}
	if unknown := (conn.Refusal{Notice: action.Notice{Reason: 255, Text: action.TextFull}}); temporary(classify(unknown)) {
		t.Error("an unknown refusal is tried again")
	}
}
