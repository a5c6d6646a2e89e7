package server_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/server"
	"berm/netcode/session"
)

func TestEverybodyKnowsWhoRidesWhat(t *testing.T) {
	bothDialects(t, func(l *lab) {
		ada, bob := l.join("Ada", "hills"), l.join("Bob", "")
		l.want("the newcomer's roster", bob.others(), "Ada@hills")
		bob.SetLevel(level.Ref{ID: "caves"})
		bob.SetName("Bö\x1bb\nthe very long named")
		l.want("after a rename", ada.others(), "Böb the very lon@caves")
		if _, changes := received[*action.ChangeClients](ada); len(changes) != 2 {
			l.Errorf("the roster and one arrival should have come, not %d changes", len(changes))
		}
		if summary := l.Summary(); summary.Players != 2 || summary.Level != "hills" {
			l.Errorf("got %+v", summary)
		}
		bob.Close()
		l.want("after leaving", ada.others())
	})
}

func TestAWaveOfJoinsLeavesEveryRosterWhole(t *testing.T) {
	inLab(t, func(l *lab) {
		const n = 150 // with such names, more than a classic packet holds
		var players []*player
		for i := range n {
			l.compact = i%10 == 0
			players = append(players, l.join(fmt.Sprint(strings.Repeat("🏍", 13), i), "hills"))
			wait(time.Millisecond)
			if i%7 == 6 { // some leave before the others have heard of them
				players[len(players)-1].Close()
				players = players[:len(players)-1]
			}
		}
		wait(time.Second)
		for _, p := range players {
			if _, self := p.Player(p.id); self || strings.Count(fmt.Sprint(p.others()), "@hills") != len(players)-1 {
				l.Fatalf("client %d knows %d of %d, itself: %t", p.id, len(p.others()), len(players)-1, self)
			}
		}
	})
}

func TestChat(t *testing.T) {
	bothDialects(t, func(l *lab) {
		var observed []string
		var muted atomic.Bool
		l.Hooks.Muted = func(server.Info, int) bool { return muted.Load() }
		l.Hooks.Chat = func(_ action.ID, _, text string) { observed = append(observed, text) }
		ada, bob, cy := l.join("Ada", "hills"), l.join("Bob", "caves"), l.join("Cy", "")
		if err := errors.Join(ada.Chat("привет\nall"), ada.Chat("psst", bob.id, bob.id)); err != nil {
			l.Fatal(err)
		}
		l.want("the sender", ada.chat())
		l.want("the recipient", bob.chat(), "Ada: привет\nall", "Ada: psst")
		l.want("a third", cy.chat(), "Ada: привет\nall")
		l.want("the observer", observed, "привет\nall")

		muted.Store(true)
		_ = ada.Chat("hello?")
		l.want("the muted", ada.chat(), ": Ada, you are muted: nobody sees what you write.")
		l.Say("closing soon")
		l.want("a third", cy.chat(), ": closing soon")
	})
}

func TestOldVersionsGetChatInTheirOwnForm(t *testing.T) {
	bothDialects(t, func(l *lab) {
		ada := l.join("Ada", "")
		old, _ := l.raw(append(hello(3, "Old"), &action.Message{Text: "from the past"})...)
		l.want("the new client", ada.chat(), "Old: from the past")
		_ = ada.Chat("from today")
		if got := next[*action.Message](old); got.Text != "from today" {
			l.Errorf("got %q", got.Text)
		}
	})
}

func TestACountNeedsNoHandshake(t *testing.T) {
	bothDialects(t, func(l *lab) {
		l.join("Ada", "")
		l.raw(hello(6, "Stream")...)
		asker, _ := l.raw(&action.ClientsNumberQuery{})
		if got, want := *next[*action.ClientsNumber](asker), (action.ClientsNumber{TCP: 1, UDP: 1, Ghosts: 2}); got != want {
			l.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestTheConsoleGivesOneAnswerInBothDialects(t *testing.T) {
	bothDialects(t, func(l *lab) {
		long := strings.Repeat("a line\n", 3000)
		err := l.Commands().Register(command.Command{
			Number: 2000, Name: "echo", Usage: "TEXT...", Role: command.Admin,
			Run: func(_ context.Context, call command.Call) (command.Result, error) {
				return command.Message{Message: call.Args[0] + long}, nil
			},
		})
		ada := l.join("Ada", "")
		if err != nil || l.compact != (len(ada.Commands()) == 2) {
			l.Fatal(err, ada.Commands())
		}
		ask := func(line string) (text string) {
			_ = ada.Console(line)
			_, answers := received[*action.ConsoleAnswer](ada)
			for _, answer := range answers {
				text += answer.Text
			}
			return text
		}
		l.want("before login", []string{ask("echo a b"), ask("nonsense")}, "You must login first", "You must login first")
		l.Client(ada.id).SetRole(command.Admin)
		if got := ask(" ECHO a b"); got != "a b"+long {
			l.Errorf("got %d bytes: %.40q", len(got), got)
		}
	})
}

func TestBermClientsLearnWhatXMotoCannotSay(t *testing.T) {
	inLab(t, func(l *lab) {
		l.conditions.Delay = 20 * time.Millisecond
		ada := l.join("Ada", "hills")
		ada.SetSeats([]action.Seat{{Name: "Ada"}, {Name: "Al\a", Livery: 3}})
		bob, far := l.join("Bob", "hills"), l.join("Far", "caves")
		wait(5 * time.Second)
		seen, _ := bob.Player(ada.id)
		if len(seen.Seats) != 2 || seen.Seats[1] != (action.Seat{Name: "Al", Livery: 3}) || seen.Ping != 40*time.Millisecond {
			l.Errorf("Bob sees %+v", seen)
		}
		if status := ada.Status(); status.Self != ada.id || status.ServerName != "Berm" || status.RTT != 40*time.Millisecond {
			l.Errorf("Ada's status is %+v", status)
		}
		ada.SendOutcome(1, action.Outcome{Finished: true, Ticks: 1234})
		wait(time.Second)
		events, outcomes := received[*action.Outcome](bob)
		if elsewhere, _ := received[*action.Outcome](far); len(events) != 1 || events[0].From.Seat != 1 || outcomes[0].Ticks != 1234 ||
			len(elsewhere) > 0 {
			l.Errorf("got %+v on the level and %+v elsewhere", events, elsewhere)
		}
	})
}

func TestALevelIsFetchedFromWhoeverCanSendIt(t *testing.T) {
	inLab(t, func(l *lab) {
		l.conditions.Delay = 20 * time.Millisecond
		file := []byte(strings.Repeat("<level/>", 100_000))
		l.raw(append(hello(6, "Stock"), &action.PlayingLevel{Level: level.Ref{ID: "hills"}})...)
		l.join("Selfish", "hills")
		sender := l.begin(session.Options{Name: "Ada", LevelFile: func(level.Ref) ([]byte, error) { return file, nil }})
		sender.SetLevel(level.Ref{ID: "hills"})
		bob := l.join("Bob", "")

		download := bob.Fetch(level.Ref{ID: "hills"})
		wait(400 * time.Millisecond)
		if p := download.Progress(); p.Done || p.Got == 0 || p.Size != len(file) {
			l.Errorf("midway: %d of %d, %v", p.Got, p.Size, p.Err)
		}
		wait(2 * time.Second)
		if p := download.Progress(); !p.Done || string(p.File) != string(file) {
			l.Errorf("at the end: %d of %d, %v", p.Got, p.Size, p.Err)
		}

		file[0]++ // no longer what the sender has hashed
		for levelID, want := range map[string]error{"hills": session.ErrDamaged, "caves": session.ErrNoSource} {
			download = bob.Fetch(level.Ref{ID: levelID})
			wait(3 * time.Second)
			if p := download.Progress(); !errors.Is(p.Err, want) || p.File != nil {
				l.Errorf("%s: got %v, want %v", levelID, p.Err, want)
			}
		}
	})
}
