package server_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"berm/config"
	"berm/game/frame"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic/classictest"
	"berm/netcode/server"
	"berm/netcode/session"
)

// wantFrames checks that a player has had a second's frames of each of another's seats, and no others.
func (l *lab) wantFrames(to, from *player, seats, rate int) {
	l.Helper()
	got := to.frames()
	for seat := range seats {
		if n := got[action.Rider{Client: from.id, Seat: uint8(seat)}]; n < rate || n > rate+1 || len(got) != seats {
			l.Errorf("got %v, want %d of each of %d seats", got, rate, seats)
			return
		}
	}
}

func TestEverySeatIsSeenAtFullRateOnItsLevelAlone(t *testing.T) {
	bothDialects(t, func(l *lab) {
		ada, bob, far := l.join("Ada", "hills"), l.join("Bob", "hills"), l.join("Far", "caves")
		ride(time.Second, 4, ada, far)
		l.wantFrames(bob, ada, 4, l.frameRate())
		if own, elsewhere := ada.frames(), far.frames(); len(own)+len(elsewhere) > 0 {
			l.Errorf("echoed %v, and sent elsewhere %v", own, elsewhere)
		}
		if status := bob.Status(); !status.UDP || l.compact != (status.Dialect == "compact") {
			l.Errorf("got %+v", status)
		}
	})
}

func TestTheDialectsShareARoom(t *testing.T) {
	inLab(t, func(l *lab) {
		ada := l.join("Ada", "hills")
		l.compact = false
		old := l.join("Old", "hills")
		ride(time.Second, 2, ada, old)
		l.wantFrames(old, ada, 2, 30)
		l.wantFrames(ada, old, 2, 10)
	})
}

func TestASmallRoomNeverWaits(t *testing.T) {
	bothDialects(t, func(l *lab) {
		var players []*player
		for i := range 16 {
			players = append(players, l.join(fmt.Sprint(i), "hills"))
		}
		players[0].SendLossy(&action.Frame{})
		if got := players[15].frames(); len(got) != 1 { // the clock has not moved
			l.Errorf("got %v", got)
		}
	})
}

func TestFramesUseTheStreamWhileDatagramsAreBlocked(t *testing.T) {
	bothDialects(t, func(l *lab) {
		ada, bob := l.join("Ada", "hills"), l.join("Bob", "hills")
		for _, blocked := range []bool{true, false, true} {
			ada.blocked.Store(blocked)
			ride(6*time.Second, 1, ada, bob)
			ada.Drain()
			bob.Drain()
			ride(time.Second, 1, ada, bob)
			l.wantFrames(ada, bob, 1, l.frameRate())
			l.wantFrames(bob, ada, 1, l.frameRate())
			if ada.Status().UDP == blocked || l.Client(ada.id).Info().UDP == blocked {
				l.Errorf("blocked %t: got %+v", blocked, ada.Status())
			}
		}
	})
}

func TestALossyLinkStaysUp(t *testing.T) {
	bothDialects(t, func(l *lab) {
		l.conditions = link.Conditions{Delay: 50 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.1, Seed: 1}
		ada, bob := l.join("Ada", "hills"), l.join("Bob", "hills")
		const seconds = 60
		ride(seconds*time.Second, 1, ada)
		status, share := ada.Status(), float64(bob.frames()[action.Rider{Client: ada.id}])/float64(seconds*l.frameRate())
		if status.State != session.Connected || !status.UDP || status.Loss == 0 || status.Loss > 0.5 || share < 0.7 {
			l.Errorf("%.2f of the frames came, with %+v", share, status)
		}
	})
}

// crowd has riders replay X-Moto's captured frames for a second, each at its
// own phase and place, a minute into their rides. It returns the bytes sent to
// them, IP and UDP headers included, and the frames that each got.
func (l *lab) crowd(riders, rate int, apart float32) (bytes float64, got []map[action.Rider]int) {
	random, captured := rand.New(rand.NewPCG(1, 1)), classictest.Frames(l)
	var players []*player
	for i := range riders {
		players = append(players, l.join(fmt.Sprint(i), "hills"))
	}
	wait(time.Second)
	before, beat := l.Stats(), time.Second/time.Duration(rate)
	for i, p := range players {
		start, phase := random.IntN(len(captured)-rate), time.Duration(random.Int64N(int64(beat)))
		go func(frames []frame.Frame) {
			time.Sleep(phase)
			for _, f := range frames {
				f.X, f.Time = float32(i)*apart, f.Time+60
				p.SendLossy(&action.Frame{Frame: f})
				time.Sleep(beat)
			}
		}(captured[start:][:rate])
	}
	wait(time.Second + 25*time.Millisecond)
	after := l.Stats()
	for _, p := range players {
		got = append(got, p.frames())
	}
	const headers = 20 + 8
	return float64(after.DatagramBytesOut - before.DatagramBytesOut + headers*(after.DatagramsOut-before.DatagramsOut)), got
}

func TestARiderFrameTakesAtMost27BytesInARoomOf64(t *testing.T) {
	for _, rate := range []int{10, 30} {
		inLab(t, func(l *lab) {
			bytes, got := l.crowd(64, rate, 4)
			delivered := 0
			for _, counts := range got {
				for _, n := range counts {
					delivered += n
				}
			}
			each := bytes / float64(delivered)
			l.Logf("%d frames a second: %.1f bytes each", rate, each)
			if each > 27 || delivered != 64*63*rate {
				l.Errorf("%d frames delivered", delivered)
			}
		})
	}
}

func TestInACrowdTheNearestAreSeenAtFullRateAndAllAreSeen(t *testing.T) {
	inLab(t, func(l *lab) {
		const riders, rate, middle = server.Crowd + 12, 30, 70
		bytes, got := l.crowd(riders, rate, 1)
		for i := range riders {
			n, away := got[middle][action.Rider{Client: action.ID(i + 1)}], max(i-middle, middle-i)
			if away > 0 && n == 0 || away > 0 && away <= 8 && n != rate || away > 40 && n > rate/3 {
				l.Errorf("%d frames of the rider %d m away", n, away)
			}
		}
		if each := bytes / riders; each > 40_000 {
			l.Errorf("%.0f bytes a second to each", each)
		}
	})
}

func TestALargeServerSeesToEveryRoomAndClient(t *testing.T) {
	inLab(t, func(l *lab) {
		const clients, rooms = 300, 30
		l.configure(func(s *config.Server) { s.MaxClients = clients })
		l.compact = true
		var players []*player
		for i := range clients {
			players = append(players, l.join(fmt.Sprint(i), fmt.Sprint("level", i%rooms)))
		}
		wait(11 * time.Second)
		ride(time.Second, 1, players...)
		for i, p := range players {
			mate, _ := p.Player(players[(i+rooms)%clients].id)
			if seen := len(p.frames()); seen != clients/rooms-1 || mate.Ping == 0 {
				l.Fatalf("client %d sees %d riders, and is told a ping of %v", i, seen, mate.Ping)
			}
		}
	})
}
