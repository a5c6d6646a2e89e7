//go:build e2e && linux

package window_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/worldtest"
	"berm/ui/screen"
)

// finishAfter brakes at the start for a while, which runs the clock, rides to the finish, and returns the place on the server's board.
func (g *game) finishAfter(dawdling time.Duration) (place string) {
	g.t.Helper()
	g.on("ride")
	if dawdling > 0 {
		g.send("keydown", "Down")
		time.Sleep(dawdling)
		g.release("Down")
	}
	g.hold("Up")
	g.expect(`msg=try seat=1 finished=true`)
	g.release("Up")
	return g.expect(`msg=verdict .* place=(\d+)`)[1]
}

// openBoard goes from a ride to its level's board.
func (g *game) openBoard() *game {
	g.t.Helper()
	return g.on("ride").press("Escape").on("pause").choose("board").on("board").awaitRows()
}

func (g *game) awaitRows() *game {
	g.t.Helper()
	g.expect(`msg="rows shown"`)
	return g
}

// rideAgainst takes the entry that so many steps down a board lead to as a ghost, and checks whose it is. It returns its time.
func (g *game) rideAgainst(steps int, name string) (ticks string) {
	g.t.Helper()
	g.focus(screen.LeaderboardID).press(strings.Repeat("Down ", steps) + "Return").on("entry").choose("ride-against")
	entry := g.expect(`msg="entry fetched" name=(\w+) ticks=(\d+)`)
	if entry[1] != name {
		g.t.Fatalf("entry %d of the board is that of %s, not of %s", steps+1, entry[1], name)
	}
	g.expect(`msg=riding level=club`)
	return entry[2]
}

func TestTwoPlayersTradeARecordWhichSurvivesAKill(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	club := worldtest.Level("club", worldtest.Entity("end", "EndOfLevel", 5, 0.5))
	file := testkit.Write(t, filepath.Join(home, "levels", "club.lvl"), club)
	machine := harness.Isolated(t)
	host := machine.With("BERM_HOME=" + home)
	server := host.BermServer()

	ann := start(t, machine, "", "--name", "Ann", "--join", "127.0.0.1", "--level", file)
	if place := ann.finishAfter(4 * time.Second); place != "1" {
		t.Fatalf("the first finish is in place %s", place)
	}
	bob := start(t, machine, "", "--name", "Bob", "--join", "127.0.0.1")
	bob.openBoard().rideAgainst(0, "Ann")
	for bob.finishAfter(time.Second/2) != "1" { // a busy machine may have held the brake for too long
		bob.press("Return")
	}
	ann.expect(`msg=chat text="Bob .*record`)
	bobs := ann.openBoard().shot("board").rideAgainst(0, "Bob")
	if place := ann.finishAfter(0); place != "1" {
		t.Fatalf("Ann's quickest finish is in place %s", place)
	}
	bob.expect(`msg=chat text="Ann .*record`)
	ann.shot("board-finish")

	server.Kill()
	host.BermServer()
	bob.expect(`msg=connected`)
	bob.openBoard().rideAgainst(0, "Ann")
	if kept := bob.openBoard().rideAgainst(1, "Bob"); kept != bobs {
		t.Errorf("Bob's time was %s, and after the kill is %s", bobs, kept)
	}
}
