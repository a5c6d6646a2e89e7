//go:build e2e && linux

package admin

import (
	"fmt"
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
)

func TestEveryCallerGetsTheSameAnswersAndRefusals(t *testing.T) {
	m := newMachine(t)
	m.serve()
	bob := m.join("Bob", nil)
	callers := map[string]typist{
		"classic": m.join("Ann", nil), "compact": m.join("Ann", identity.New()), "HTTP": &script{host: m.Host, name: "Ann"},
	}
	same := func(line, want string) {
		t.Helper()
		answers := map[string][]string{}
		for name, caller := range callers {
			answer := caller.Type(line)
			answers[answer] = append(answers[answer], name)
		}
		for answer := range answers {
			if len(answers) > 1 || !strings.Contains(answer, want) {
				t.Fatalf("%.40s: got %q, want %q", line, answers, want)
			}
		}
	}

	same("help", "login PASSWORD")
	same("kick 1", "You must login first")
	same("dance", "You must login first")
	same("login", "usage: login PASSWORD")
	same("login wrong horse", action.TextPassword)
	same("login "+password, "Logged in as Ann")

	callers["terminal"], callers["owner's token"] = m, &script{host: m.Host, token: m.token}
	for _, c := range [][2]string{
		{"help", "rmadmin ADMIN"}, {"banner", "on Berm"}, {"mute 1", "Bob is muted"}, {"LsPlayers", "ghost, muted"},
		{"unmute 1", "Bob is unmuted"}, {"lsadmins", "Ann"}, {"lsbans", "No bans"}, {"lsscores", "Nobody"},
		{"reloadrules", "reread"}, {"msg  héllo  <all>", "Sent"},

		{"dance", "unknown command"}, {"ban 1", "usage: ban ID"}, {"kick 99", "no player 99"}, {"ping x", "ID is a number"},
		{"addadmin 1 short", "8 to 256"}, {"addadmin Ann long enough", "already admin 1"}, {"rmadmin 7", "no admin 7"},
		{"msg " + strings.Repeat("x", command.MaxArguments+1), "longer than"},
	} {
		same(c[0], c[1])
	}
	if heard := bob.Heard(); len(heard) != len(callers) || heard[0] != "héllo  <all>" {
		t.Errorf("Bob heard %q", heard)
	}
	if log := m.server.Output(); strings.Contains(log, "horse") || strings.Contains(log, "enough") || strings.Contains(log, m.token) {
		t.Error("a secret is in the log")
	}
}

func TestXMotosOwnConsoleLogsInAndKicks(t *testing.T) {
	m := newMachine(t)
	m.serve()
	bob := m.join("Bob", identity.New())
	ann := m.StockClient("127.0.0.1", "Ann")
	ann.Host.Xdotool("key", "ctrl+alt+s", "sleep", "1")
	enter := func(line, logged string) {
		// X-Moto drops keys until the last answer has come, which cannot be seen from here.
		testkit.Eventually(t, "the server logs "+logged, func() bool {
			ann.Host.Xdotool("type", line)
			ann.Host.Xdotool("key", "Return", "sleep", "1")
			return strings.Contains(m.server.Output(), logged)
		})
	}
	enter("login "+password, `msg="logged in" address=127.0.0.1 by=Ann`)
	enter("kick 1 bye", "msg=kicked name=Bob by=Ann")
	if bob.Sync() || bob.Refusal != "You were kicked: bye" {
		t.Errorf("Bob was told %q", bob.Refusal)
	}
	expect(t, m, "lsplayers", "classic/udp") // so X-Moto took every answer, and is still there
}

func TestReloadRereadsTheSettingsUnderTheFlags(t *testing.T) {
	m := newMachine(t)
	m.serve("--name", "From the flag")
	m.join("Bob", nil)
	m.write("berm-server.toml", "name = 'From the file'\nmax_clients = 1\nlisten = ':4131'\n")
	expect(t, m, "reloadrules", "change at the next start: listen")
	expect(t, m, "banner", "From the flag")
	if refusal := m.join("Eve", nil).Refusal; refusal != action.TextFull {
		t.Errorf("a second player was told %q", refusal)
	}
	m.write("berm-server.toml", "max_clients = 2\n[admin]\nclear_login = 'maybe'\n")
	expect(t, m, "reloadrules", "line 3: admin.clear_login")
	m.write("berm-server.toml", "max_clients = 2\n[race]\nlevels = ['nowhere']\n")
	expect(t, m, "reloadrules", "no such level")
	expect(t, m, "stats", "1 of 1 now")
}

func TestAForgottenPasswordIsReplacedWhileTheServerRuns(t *testing.T) {
	m := newMachine(t)
	m.serve()
	m.server.Stdin.Close() // as under a service manager
	ann := m.join("Ann", identity.New())
	expect(t, ann, "login "+password, "Logged in")
	m.setAdmin("Ann", "battery staple")
	expect(t, ann, "login "+password, action.TextPassword)
	expect(t, ann, "lsbans", "You must login first")
	expect(t, ann, "login battery staple", "Logged in")
}

func TestInAShellItServesFromTheBackgroundAndHidesPasswords(t *testing.T) {
	m := newMachine(t)
	harness.Require(t, "script", "bash")
	shell := m.With("server="+harness.Binary(t, "berm-server")).Start("script", "-qfc", "bash --norc +o history", "/dev/null")
	fmt.Fprintln(shell.Stdin, `"$server" admin Bob`)
	shell.Await("Password: ")
	fmt.Fprint(shell.Stdin, "battery staple\r")
	shell.Await("Bob is admin 2")

	fmt.Fprintln(shell.Stdin, `"$server" &`)
	shell.Await("msg=listening")
	expect(t, m.join("Bob", nil), "login battery staple", "Logged in")
	fmt.Fprint(shell.Stdin, "fg\nlsadmins\n")
	shell.Await(`2 +Bob`)
	fmt.Fprint(shell.Stdin, "\x03")
	shell.Await("msg=stopped")
	if strings.Contains(shell.Output(), "staple") {
		t.Error("the password was shown")
	}
}
