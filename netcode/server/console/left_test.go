package console_test

import (
	"testing"
	"testing/synctest"
	"time"

	"berm/game/profile"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/server/console"
	"berm/netcode/server/console/consoletest"
)

func TestThoseWhoLeftLatelyCanBeBanned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, key := consoletest.Start(t, console.Options{}), identity.New()
		s.Join("Troll", "203.0.113.5", key)
		s.Join("Bob", "203.0.113.6", nil).Leave()
		expect(t, s, "kick 1", "Troll was kicked")
		expect(t, s, "kick 1", "Troll has left")
		expect(t, s, "ping 1", "Troll has left")
		expect(t, s, "lsleft", "203.0.113.5")
		s.Join("Angel", "203.0.113.7", key)
		expect(t, s, "ban 1 machine", "Removed: Angel (ID 3)")
		synctest.Wait()
		expect(t, s, "mute 2", "Bob is muted")
		time.Sleep(console.LeftTime + time.Second)
		expect(t, s, "ban 2 ip", "no player 2")
		expect(t, s, "lsleft", "Nobody has left lately")
	})
}

func TestAHandleNamesOnePlayerOnly(t *testing.T) {
	ann, bob := action.Seat{Name: "Ann", Profile: profile.ID{1}}, action.Seat{Name: "Bob", Profile: profile.ID{2}}
	s, key := consoletest.Start(t, console.Options{}), identity.New()
	machine := s.JoinSeats("203.0.113.5", key, ann, bob)
	seats := s.Status(command.Admin, "").Players[0].Seats
	machine.Send(&action.Seats{Seats: []action.Seat{bob}})
	machine.Sync()
	expect(t, s, "mute "+seats[1].Handle, "Bob is muted")
	expect(t, s, "kick "+seats[0].Handle, "Ann has left")
	expect(t, s, "ban "+seats[0].Handle+" profile", "Ann is banned")
	if !machine.Sync() {
		t.Error("Bob, who has Ann's seat now, was thrown out")
	}

	restarted := consoletest.Start(t, console.Options{})
	restarted.JoinSeats("203.0.113.5", key, ann, bob)
	expect(t, restarted, "ban "+seats[0].Handle+" profile", console.ErrStale.Error())
	expect(t, restarted, "lsbans", "No bans")
}
