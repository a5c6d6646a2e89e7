package console

import (
	"testing"

	"berm/netcode/protocol/action"
)

func TestComplete(t *testing.T) {
	commands := []action.Command{
		{Name: "ban", Usage: "ID", Help: "bans"}, {Name: "banner", Help: "greets"}, {Name: "kick", Usage: "ID", Help: "kicks"},
	}
	for _, c := range []struct{ line, completed, help string }{
		{"K", "kick ", "kick ID: kicks"},
		{"b", "ban", "ban  banner"},
		{"bann", "banner ", "banner: greets"},
		{"ban 3", "ban 3", "ban ID: bans"},
		{"", "", "ban  banner  kick"},
		{"what", "what", ""},
	} {
		if completed, help := complete(c.line, commands); completed != c.completed || help != c.help {
			t.Errorf("%q gives %q and %q, want %q and %q", c.line, completed, help, c.completed, c.help)
		}
	}
}
