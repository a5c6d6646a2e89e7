//go:build e2e && linux

package admin

import (
	"fmt"
	"testing"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/run"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
	"berm/netcode/session"
)

func TestBoardsRefuseAForgeryAndSurviveAFullDiskAndKill9(t *testing.T) {
	t.Parallel()
	disk, id := harness.NewDisk(t), campaign.All()[0]
	m, seat := machineAt(t, string(disk)), racetest.Seat("Bob")
	m.serve()
	s := session.Start(m.Dialer("127.0.0.1:4130"), session.Options{Seats: []action.Seat{seat}, Key: identity.New()})
	defer s.Close()
	testkit.Must(s.Await(t.Context(), func(status session.Status) bool { return status.State == session.Connected }))
	track, _, err := routes.Load(id)
	good := run.New(testkit.Must(track, err), 0, nil)
	good.Holds = testkit.Must(campaign.Run(id)).Holds
	forged := good.Clone()
	forged.Holds = good.Holds.First(good.Ticks() / 2)
	submit := func(r *run.Run, want action.Ruling) *action.Verdict {
		t.Helper()
		v := testkit.Must(s.Submit(seat.Profile, r).Result())
		if v.Ruling != want {
			t.Fatalf("the ruling is %d, want %d", v.Ruling, want)
		}
		return v
	}
	submit(forged, action.RunUnfinished)
	mend := disk.Fail(t, harness.Full)
	submit(good, action.BoardsFailed)
	mend()
	v := submit(good, action.RunEntered)
	if fetched := testkit.Must(s.EntryRun(v.Best.Run).Result()); fetched.Level != good.Level {
		t.Errorf("the entry's run is of %v", fetched.Level)
	}
	m.server.Kill()

	disk.Fail(t, harness.Full)
	m.serve()
	board := m.FreshHome().Start(harness.Binary(t, "berm"), "board", "127.0.0.1", id)
	board.Await(fmt.Sprintf(`place\tname\ttime\tdate\n1\tBob\t%d\.%02d\t\d{4}-`, v.Ticks/100, v.Ticks%100))
}
