//go:build e2e && linux

package window_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"berm/client/input/phone/phonetest"
	"berm/e2e/harness"
	"berm/e2e/testkit"
)

const (
	// botsLevel is the shortest that bots know and that the throttle alone finishes.
	botsLevel = "berm_full_circle"
	// slowAddress reaches the server with a round trip of 150 ms and 5% loss.
	slowAddress = "127.0.0.1:4140"
	lowQuality  = "[video]\nquality = 'low'\n"
)

// party is a race on a bad connection: three seats at a keyboard and one on a phone, bots, and later a second machine.
type party struct {
	t          *testing.T
	machine    harness.Host
	home, late *game
	phone      *phonetest.Phone
}

// startParty runs until the first round is under way.
func startParty(t *testing.T, serverArgs ...string) *party {
	t.Helper()
	p := &party{t: t, machine: harness.Isolated(t)}
	settings := fmt.Sprintf("[race]\nafter_winner = 6\nown_folder = '%s'", filepath.Dir(sprint(t, "short")))
	p.machine.BermServer(append(serverArgs, "--config", testkit.TempFile(t, "server.toml", settings))...)
	p.machine.Relay(slowAddress, "127.0.0.1:4130", harness.Line{Delay: 75 * time.Millisecond, Loss: 0.05})

	p.home = start(t, p.machine, lowQuality, "--join", slowAddress, "--players", "3")
	p.phone = p.home.on("ride").press("Escape").on("pause").addPhone()
	p.home.on("pause").choose("race").on("race").choose("ready")
	p.home.expect(`phase=racing`)
	return p
}

// driveKeys returns the keys that open the throttle of the first seats.
func driveKeys(seats int) []string { return []string{"Up", "a", "r", "u"}[:seats] }

// crash has the second seat ride a while and throw itself over backwards, until it has respawned.
func (p *party) crash() {
	p.t.Helper()
	const drive, lean = "a", "z"
	p.home.hold(drive)
	time.Sleep(5 * time.Second) // a race goes by the real clock, however slow the machine is
	p.home.hold(lean)
	p.home.expect(`msg="put back" seat=2 restarted=false`)
	p.home.release(drive, lean)
}

// joinLate starts the second machine, whose riders open the throttle at their own go.
func (p *party) joinLate(seats int) {
	p.t.Helper()
	p.late = start(p.t, p.machine, lowQuality, "--join", slowAddress, "--race", "--players", strconv.Itoa(seats))
	p.late.expect(`msg=fate seat=1 fate=Riding`)
	p.late.hold(driveKeys(seats)...)
}

// dawdleUntilJoined keeps the round open with the phone's brake, however long the second machine takes to start.
func (p *party) dawdleUntilJoined(seats int) {
	p.t.Helper()
	p.phone.Hold(phonetest.Stop)
	p.crash()
	p.joinLate(seats)
	p.ride()
}

func (p *party) ride() {
	p.phone.Hold(phonetest.Gas)
	p.home.hold(driveKeys(3)...)
}

// finishRound waits for the results on both machines, checks their prediction, and has them go on.
func (p *party) finishRound() {
	p.t.Helper()
	for _, g := range []*game{p.home, p.late} {
		g.expect(`phase=results`)
		if checks := g.expect(`msg=prediction seat=1 checks=(\d+)`)[1]; checks == "0" {
			p.t.Error("the prediction was never held against the server")
		}
		if seen := regexp.MustCompile(`msg=prediction .* visible=[1-9].*`).FindString(g.Output()); seen != "" {
			p.t.Errorf("a correction was visible: %s", seen)
		}
		g.release(driveKeys(4)...)
	}
	p.phone.Hold()
}

// standing is a row of the final standings.
type standing struct {
	name         string
	rank, points int
	bot, out     bool
}

// standings returns what both machines show at the end, by rank, and checks that there are so many people among some bots.
func (p *party) standings(people int) []standing {
	p.t.Helper()
	row := regexp.MustCompile(`msg=standing name=(.*) rank=(\d+) points=(\d+) bot=(\w+) out=(\w+)`)
	var shown [2][]standing
	for i, g := range []*game{p.home, p.late} {
		g.expect(`phase=standings`)
		for _, match := range row.FindAllStringSubmatch(g.Output(), -1) {
			rank, _ := strconv.Atoi(match[2])
			points, _ := strconv.Atoi(match[3])
			shown[i] = append(shown[i], standing{match[1], rank, points, match[4] == "true", match[5] == "true"})
		}
	}
	names := map[string]bool{}
	for _, s := range shown[0] {
		if !s.bot {
			names[s.name] = true
		}
	}
	botScored := slices.ContainsFunc(shown[0], func(s standing) bool { return s.bot && s.points > 0 })
	if !slices.Equal(shown[0], shown[1]) || len(names) != people || !botScored {
		p.t.Fatalf("want %d people and a bot that has finished, and the machines show\n%v and\n%v", people, shown[0], shown[1])
	}
	return shown[0]
}

func TestAPartyRidesACup(t *testing.T) {
	t.Parallel()
	p := startParty(t, "--levels", botsLevel, "--bots", "2", "--bot-strength", "hard")
	p.dawdleUntilJoined(4)
	p.home.shot("party-cup")
	p.finishRound()
	if !strings.Contains(p.home.Output(), "msg=fate seat=4 fate=Finished") {
		t.Error("the phone's rider has not finished")
	}
	p.standings(8)
}

func TestAPartyRidesTimeAttack(t *testing.T) {
	t.Parallel()
	p := startParty(t, "--levels", botsLevel, "--mode", "time-attack", "--minutes", "1", "--bots", "2", "--bot-strength", "hard")
	p.ride()
	p.crash()
	p.ride()
	p.joinLate(1)
	p.home.expect(`msg="put back" seat=4 restarted=true`) // for its second try
	p.home.shot("party-time-attack")
	p.late.shot("party-time-attack-alone")
	p.finishRound()
	if !strings.Contains(p.home.Output(), "msg=fate seat=4 fate=Finished") {
		t.Error("the phone's rider has set no time")
	}
	p.standings(5)
}

func TestAPartyRidesAKnockout(t *testing.T) {
	t.Parallel()
	p := startParty(t, "--levels", botsLevel+",short,short", "--mode", "knockout", "--bots", "1", "--bot-strength", "hard")
	p.dawdleUntilJoined(1)
	p.home.shot("party-knockout")
	p.finishRound()

	// From here on only the phone rides, so all who stand on the start line go out together.
	for p.home.expect(`phase=(countdown|standings)`)[1] == "countdown" {
		p.phone.Hold(phonetest.Gas)
		p.home.shot("party-knockout-out")
		p.finishRound()
	}
	p.home.read = 0
	if rows := p.standings(5); rows[0].out || !rows[1].out || rows[1].rank != 2 {
		t.Errorf("the knockout has not left one rider: %v", rows)
	}
}
