//go:build e2e && linux

package window_test

import (
	"testing"

	"berm/e2e/harness"
)

func TestThePartyMovesTogether(t *testing.T) {
	t.Parallel()
	machine := harness.Isolated(t)
	host := start(t, machine, "", "--name", "Ann")
	host.choose("host").on("game").shot("party-alone")
	guest := start(t, machine, "", "--name", "Bob", "--players", "4", "--join", "127.0.0.1")
	guest.on("game").say("hello")
	guest.on("game").shot("party-guest").choose("connection").on("connection").shot("party-connection").press("Escape")

	host.choose("ride").on("levels").press("Return").on("ride")
	guest.expect(`msg="host moved"`)
	guest.on("ride")

	host.press("Escape").on("pause").choose("race").on("race")
	guest.expect(`msg="host moved" racing=true`)
	guest.shot("party-notice").on("race")

	host.press("ctrl+c").on("chat").press("shift+Tab").focus("players").press("Down Return").on("player").shot("party-player")
	host.choose("kick")
	guest.expect(`title="Go on without Bob\?"`)
	guest.on("failure").shot("party-kicked")
}
