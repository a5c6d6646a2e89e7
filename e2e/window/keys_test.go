//go:build e2e && linux

package window_test

import (
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/worldtest"
)

func TestScriptKeysWorkOnOtherLayouts(t *testing.T) {
	t.Parallel()
	harness.Require(t, "setxkbmap")
	level := testkit.TempFile(t, "keys.lvl", worldtest.Level("keys", worldtest.Script(`
		function OnLoad() Game.SetKeyHook("h", "Letter") Game.SetKeyHook("1", "Digit") return true end
		function Letter() letter = true end
		function Digit() if letter then Game.WinPlayer() end end`)))
	for _, layout := range []string{"ru", "fr"} {
		t.Run(layout, func(t *testing.T) {
			t.Parallel()
			g := start(t, harness.Isolated(t), "", "--level", level)
			g.host.Run("setxkbmap", layout)
			g.on("ride").hold("Down")
			const h, one = "43", "10" // X11's codes for the keys in these places
			testkit.Eventually(t, "both keys have fired", func() bool {
				return g.press(h+" "+one).last("msg=try seat=1 finished=") != ""
			})
			g.expect(`msg=try seat=1 finished=true`)
		})
	}
}

func TestAnArrowHeldOverTheChatSendsTheLineAndRides(t *testing.T) {
	t.Parallel()
	g := start(t, harness.Isolated(t), "", "--name", "Ann", "--host", "--level", sprint(t, "chat"))
	g.expect(`msg=connected`)
	g.on("ride").press("ctrl+c").on("chat").press("h i")
	g.send("keydown", "Up")
	g.press("Return")
	g.expect(`text="Ann: hi"`)
	g.expect(`msg=try seat=1 finished=true`)
}
