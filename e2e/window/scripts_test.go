//go:build e2e && linux

package window_test

import (
	"strings"
	"testing"

	"berm/e2e/harness"
)

func TestChatInOtherScriptsFindsTheSystemsFonts(t *testing.T) {
	t.Parallel()
	machine := harness.Isolated(t)
	machine.BermServer()
	g := start(t, machine, "", "--join", "127.0.0.1", "--level", "berm_dune_sea")
	g.expect(`msg=connected`)
	g.on("ride").press("ctrl+c").on("chat")
	if strings.Contains(g.Output(), `msg="font `) {
		t.Error("fonts were read before any was needed")
	}
	g.paste("你好，世界。").expect(`msg="font loaded" family=\S*(cjksc|wenquanyi)`)
	g.paste("مرحبا Berm 12 שלום!").expect(`msg="font loaded" family=\S*(arabic|dejavu)`)
	g.shot("scripts").press("Return").on("ride")
	g.expect(`text="Rider: \\u2067مرحبا Berm 12 שלום!\\u2069"`)
}
