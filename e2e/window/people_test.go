//go:build e2e && linux

package window_test

import (
	"fmt"
	"testing"

	"berm/e2e/harness"
)

// Where the chat shows the first of four who may speak, as shares of the window.
const firstSpeakerX, speakersY = 0.715, 0.906

func TestTwoInstallationsAreEightPeopleAndOneIsBanned(t *testing.T) {
	t.Parallel()
	const names = "[seat2]\nname = 'Bob'\n[seat3]\nname = 'Cy'\n[seat4]\nname = 'Di'\n"
	machine := harness.Isolated(t)
	server := machine.BermServer()
	join := func() *game {
		g := start(t, machine, names, "--players", "4", "--join", "127.0.0.1", "--level", "berm_dune_sea")
		g.expect(`msg=connected dialect=compact`)
		return g
	}
	first := join()
	first.on("ride")
	second := join()
	second.on("ride")
	first.expect(`text="Rider #2, Bob #2, Cy #2 and Di #2 have joined"`)

	for seat, name := range []string{"Rider #2", "Bob #2", "Cy #2", "Di #2"} {
		second.press("ctrl+c").on("chat").press("h")
		if seat > 0 {
			second.press("Tab")
		}
		second.press("i Return").on("ride")
		first.expect(`text="` + name + `: hi"`)
	}
	first.press("ctrl+c").on("chat").press("Tab").paste("/msg Cy #2 psst").shot("eight-first").press("Return")
	second.expect(`text="Bob to Cy #2 \(private\): psst"`)
	second.press("ctrl+c").on("chat").shot("eight-second")
	second.click(firstSpeakerX, speakersY).press("o k Return")
	first.expect(`text="Rider #2: ok"`)

	fmt.Fprintln(server.Stdin, "ban 2.2 profile")
	server.Await(`Removed: Bob #2 \(ID 2\.2\)`)
	first.expect(`have left"`)
	second.on("failure").shot("seat-banned").choose("go-on")
	first.expect(`text="Rider #2, Cy #2 and Di #2 have joined"`)
	second.shot("without-bob")
}
