package console_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"berm/game/profile"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/server/console"
	"berm/netcode/server/console/consoletest"
)

func expectIn(t *testing.T, players ...*consoletest.Player) {
	t.Helper()
	for i, p := range players {
		if !p.Sync() {
			t.Fatalf("player %d of the list is out: %q", i+1, p.Refusal)
		}
	}
}

func expectOut(t *testing.T, reason string, players ...*consoletest.Player) {
	t.Helper()
	for i, p := range players {
		if p.Sync() || !strings.HasPrefix(p.Refusal, reason) {
			t.Fatalf("player %d of the list was told %q, want %q", i+1, p.Refusal, reason)
		}
	}
}

func TestAProfileBanHoldsForOnePlayerForThirtyDays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, key := consoletest.Start(t, console.Options{}), identity.New()
		troll := s.JoinSeats(far, key, seat(1, "Player 1"))
		// Even a profile with the same id is another player at another installation.
		namesake, stock := s.JoinSeats(far, identity.New(), seat(1, "Player 1")), s.Join("Player 1", far, nil)
		if got := s.Type("ban 1 profile"); got != "Ban 1: Player 1 is banned until 2000-01-31 00:00 UTC\nRemoved: Player 1 (ID 1)" {
			t.Errorf("got %q", got)
		}
		expectOut(t, action.TextBanned, troll, s.JoinSeats(farther, key, seat(1, "Angel")))
		newBerm, newStock := s.Join("Player 1", lan, identity.New()), s.Join("Player 1", lan, nil)
		for _, innocent := range []*consoletest.Player{namesake, stock, newBerm, newStock} {
			expectIn(t, innocent)
			innocent.Leave() // or a month of pings would have to be played through
		}

		time.Sleep(30*24*time.Hour - time.Minute)
		expect(t, s, "lsbans", "1    Player 1  profile  2000-01-31 00:00 UTC  owner")
		time.Sleep(time.Minute)
		expect(t, s, "lsbans", "No bans")
		expectIn(t, s.JoinSeats(far, key, seat(1, "Player 1")))
	})
}

func seat(id byte, name string) action.Seat { return action.Seat{Profile: profile.ID{id}, Name: name} }

func TestABanOfXMotosPlayerGoesByTheirOwnNameAndSparesBerms(t *testing.T) {
	s := consoletest.Start(t, console.Options{})
	berm, first, second := s.Join("Troll", far, identity.New()), s.Join("Troll", far, nil), s.Join("troll", farther, nil)
	eve := s.Join("Eve", far, nil)
	expect(t, s, "ban 2 machine", "ban the profile or the ip")
	expect(t, s, "ban 2 profile", "Removed: Troll #2 (ID 2) and troll #3 (ID 3)")
	eve.Send(&action.ChangeName{Name: "TROLL"})
	expectOut(t, action.TextBanned, first, second, eve, s.Join("Troll", lan, nil))
	expectIn(t, berm)
}

func TestTheOthersAtAMachineComeBackWithoutItsBannedSeat(t *testing.T) {
	s, key := consoletest.Start(t, console.Options{}), identity.New()
	ann, bob, cy := seat(1, "Ann"), seat(2, "Bob"), seat(3, "Cy")
	sofa := s.JoinSeats(far, key, ann, bob, cy)
	expect(t, s, "lsplayers", "\n1.2  Bob ")
	expect(t, s, "ban 1.2 profile", "Removed: Bob (ID 1.2)\nAnn (ID 1) and Cy (ID 1.3) share that connection, and can come back at once")
	expectOut(t, "Bob is banned from this server until", sofa, s.JoinSeats(far, key, bob, ann))
	sofa = s.JoinSeats(far, key, cy, ann)
	expectIn(t, sofa)
	sofa.Send(&action.Seats{Seats: []action.Seat{cy, ann, seat(2, "Rob")}})
	expectOut(t, "Rob is banned", sofa)
	sofa = s.JoinSeats(far, key, ann)
	sofa.Send(&action.RaceEnter{Seats: []action.Seat{ann, bob}})
	expectOut(t, "Bob is banned", sofa)
}

func TestAMachineBanHoldsForNewProfiles(t *testing.T) {
	s, key := consoletest.Start(t, console.Options{}), identity.New()
	sofa, neighbour := s.JoinSeats(far, key, seat(1, "Ann"), seat(2, "Bob")), s.Join("Bob", far, identity.New())
	expect(t, s, "ban 1.2 machine", "Removed: Ann (ID 1) and Bob (ID 1.2)")
	expectOut(t, action.TextBanned, sofa, s.JoinSeats(farther, key, seat(9, "New")), s.Join("Guest", far, key))
	expectIn(t, neighbour)
}

func TestAMuteFollowsAProfileFromSeatToSeat(t *testing.T) {
	s, key := consoletest.Start(t, console.Options{}), identity.New()
	ann, bob := seat(1, "Ann"), seat(2, "Bob")
	sofa, listener := s.JoinSeats(far, key, ann, bob), s.Join("Eve", far, identity.New())
	everybodySays := func(when string, want ...string) {
		t.Helper()
		for seat := range uint8(action.MaxSeats) {
			sofa.SayAs(seat, fmt.Sprint("seat ", seat+1))
		}
		if got := listener.Heard(); !slices.Equal(got, want) {
			t.Errorf("%s: heard %q, want %q", when, got, want)
		}
	}
	expect(t, s, "mute 1.2", "Bob is muted")
	everybodySays("at first", "seat 1")
	sofa.Send(&action.Seats{Seats: []action.Seat{seat(2, "Rob"), ann}})
	everybodySays("after a swap and a new name", "seat 2")
	sofa.Leave()
	sofa = s.JoinSeats(farther, key, seat(3, "Cy"), seat(4, "Di"), bob)
	everybodySays("on a new connection", "seat 1", "seat 2")
	expect(t, s, "mute 3 machine", "Cy and Di are muted")
	everybodySays("with the machine muted")
	expect(t, s, "unmute 3.3", "Cy, Di and Bob are unmuted")
	everybodySays("at last", "seat 1", "seat 2", "seat 3")
}

func TestAnAddressBanSparesAdminsAndOutlastsTheServer(t *testing.T) {
	folder, annKey := withAnn(t), identity.New()
	s := consoletest.Start(t, console.Options{Folder: folder})
	troll, twin, ann, other := s.Join("Troll", far, nil), s.Join("Twin", far, identity.New()), s.Join("Ann", far, annKey), s.Join("Troll",
		farther, nil)
	expect(t, ann, "login correct horse", "Logged in")
	expect(t, ann, "ban 1 IP 7", "Troll is banned")
	expectOut(t, action.TextBanned, troll, twin)
	expectIn(t, ann, other)

	s = consoletest.Start(t, console.Options{Folder: folder})
	expectOut(t, action.TextBanned, s.Join("New", far, nil))
	ann = s.Join("Ann", far, annKey)
	expect(t, ann, "lsbans", far)
	expect(t, ann, "unban 1", "lifted")
	expectIn(t, s.Join("New", far, nil))
}

func TestABanThatMakesNoSenseIsRefused(t *testing.T) {
	s := consoletest.Start(t, console.Options{})
	guest := s.JoinBy(link.Relayed, "Guest", far, identity.New())
	for line, want := range map[string]string{
		"ban 1 ip": "through a relay", "ban 2 ip": "no player 2", "ban Guest ip": "ID is a number", "ban 4294967297 ip": "ID is a number",
		"ban 1 face":      "profile, machine or ip",
		"ban 1 profile 0": "DAYS is", "ban 1 profile -1": "DAYS is", "ban 1 profile 99999": "DAYS is",
		"unban 1": "no ban 1", "ban 1.2 profile": "no player 1.2", "ban 1.0 profile": "no player 1.0",
		"mute 1 all": "only the word machine",
	} {
		expect(t, s, line, want)
	}
	expectIn(t, guest)
	expect(t, s, "lsbans", "No bans")
}

func TestAKickGivesItsReasonAndIsNoBan(t *testing.T) {
	s := consoletest.Start(t, console.Options{})
	berm, stock := s.Join("Bob", far, identity.New()), s.Join("Eve", far, nil)
	expect(t, s, "kick 1 cool  off", "Bob was kicked")
	expect(t, s, "kick 2", "Eve was kicked")
	expectOut(t, "You were kicked: cool  off", berm)
	expectOut(t, "You were kicked", stock)
	expectIn(t, s.Join("Eve", far, nil))
}

func TestAMuteSurvivesRenamesAndReconnections(t *testing.T) {
	for _, key := range []*identity.Key{nil, identity.New()} {
		s := consoletest.Start(t, console.Options{})
		loud, listener := s.Join("Loud", far, key), s.Join("Eve", far, nil)
		expect(t, s, "mute 1", "Loud is muted")
		loud.Say("one")
		loud.Send(&action.ChangeName{Name: "Quiet"})
		loud.Say("two")
		loud.Leave()
		loud = s.Join("Quiet", far, key)
		loud.Say("three")
		expect(t, s, "unmute 3", "is unmuted")
		loud.Say("four")
		s.Join("Quiet", far, key).Say("five")
		expect(t, s, "msg be \x1b[1mnice", "Sent")
		if got := listener.Heard(); !slices.Equal(got, []string{"four", "five", "be [1mnice"}) {
			t.Errorf("heard %q", got)
		}
	}
}
