//go:build e2e && limits && linux

package window_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"berm/assets/xmoto"
	"berm/assets/xmoto/xmototest"
	"berm/e2e/harness"
	"berm/e2e/limits/brim"
	"berm/e2e/testkit"
	"berm/game/bike"
	"berm/game/frame"
	"berm/game/geom"
	"berm/game/level"
	"berm/netcode/protocol/action"
)

// stillAnswers checks that the game takes a key, and leads to a screen by it.
func (g *game) stillAnswers(key, screen string) {
	g.t.Helper()
	g.press(key).on(screen).LogUsage()
}

func TestLevelsAtTheLimitsAreDrawn(t *testing.T) {
	for _, limit := range slices.Concat(brim.Levels(), brim.Scripts()) {
		t.Run(limit.Name, func(t *testing.T) {
			g := start(t, harness.Isolated(t).Capped(), "", "--players", "4", "--level",
				testkit.TempFile(t, "brim.lvl", limit.Make(limit.Most)))
			g.expect(`msg=riding`)
			g.on("ride").press("Up a r u").shot("limit-"+limit.Name).stillAnswers("Escape", "pause")
		})
	}
}

func TestReplaysAtTheLimitsAreWound(t *testing.T) {
	for _, limit := range brim.Replays() {
		t.Run(limit.Name, func(t *testing.T) {
			home := t.TempDir()
			writeSettings(t, home, "")
			testkit.Write(t, filepath.Join(home, "levels", "brim.lvl"), brim.Scripted(""))
			g := startAt(t, harness.Isolated(t).Capped(), home, "replay", testkit.TempFile(t, "brim.rpl", limit.Make(limit.Most)))
			g.on("replay").click(0.75, 0.84).shot("limit-replay-"+limit.Name).stillAnswers("Escape", "title")
		})
	}
}

func TestACrowdAtTheLimitsIsDrawn(t *testing.T) {
	const players, riders, lines = 21_000, 1500, 1200 // each a little past its limit
	g, s := joinBrokenServer(t)
	defer s.keepTalking()()
	g.expect(`msg=riding`)
	for page := range players / 100 {
		changes := make([]action.ClientChange, 100)
		for i := range changes {
			changes[i] = action.ClientChange{Client: action.ID(1 + 100*page + i), Name: fmt.Sprint("Rider ", page, i)}
		}
		s.say(action.Server, &action.ChangeClients{Changes: changes})
	}
	for i := range lines {
		s.say(1, &action.Chat{Text: fmt.Sprintf("%08000d", i)})
		if i%100 == 0 {
			s.sync(g, fmt.Sprint("line", i))
		}
	}
	start := bike.New(geom.Vec{}, bike.Right)
	for i := range riders {
		f := frame.FromPose(new(start.Pose()), 0)
		f.X += float32(i) / riders * 5
		s.say(action.ID(1+i), &action.Frame{Frame: f})
	}
	s.sync(g, "crowd")
	if seen := strings.Count(g.Output(), `msg="rider seen"`); seen != 1024 {
		t.Errorf("%d riders are followed", seen)
	}
	g.press("ctrl+c").on("chat").paste(strings.Repeat("w", 600)).press("Return")
	g.expect(`msg=chat text=".*: w{500}"`)
	g.LogUsage()
}

func TestAThemeAtTheLimitIsDrawn(t *testing.T) {
	const head, tail = `<xmoto_theme name="Modern">`, `</xmoto_theme>`
	var sprites strings.Builder
	for i := 0; sprites.Len() < level.MaxBytes-200; i++ {
		fmt.Fprintf(&sprites, `<sprite type="Texture" name="t%d"/>`, i)
	}
	theme := fmt.Sprintf("%s%*s", head+sprites.String(), level.MaxBytes-len(head)-sprites.Len(), tail)
	folder := xmototest.Files{xmoto.PackName: xmototest.Files{"Themes/full.xml": theme, "Themes/over.xml": theme + " "}.Pack()}.Write(t)
	g := start(t, harness.Isolated(t).Capped(), fmt.Sprintf("[levels]\nxmoto_folder = %q", folder), "--level", sprint(t, "here"))
	g.expect(`msg=riding`)
	g.on("ride").stillAnswers("Escape", "pause")
}
