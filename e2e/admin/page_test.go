//go:build e2e && linux

package admin

import (
	"strings"
	"testing"

	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/server/console/consoletest"
)

const (
	markupName = "<img src=x>"
	markupChat = "<b>bold</b> <script>document.title = 'hacked'</script>"
)

// fill brings players, and returns them by name.
func (m *machine) fill() map[string]*consoletest.Player {
	players := map[string]*consoletest.Player{}
	for _, p := range []struct {
		name, level string
		key         *identity.Key
	}{
		{"Zoë", "berm_dune_sea", identity.New()}, {markupName, "<i>own</i>", nil}, {"Mudlark", "berm_dune_sea", nil},
		{"風", "berm_thin_ice", identity.New()}, {"Sprocket", "berm_dune_sea", identity.New()}, {"Wheelie", "", nil},
	} {
		players[p.name] = m.join(p.name, p.key)
		players[p.name].Send(&action.PlayingLevel{Level: level.Ref{ID: p.level}})
	}
	players["風"].Send(&action.Seats{Seats: []action.Seat{{Name: "A"}, {Name: "B"}}})
	players["Zoë"].Say("Anybody for Thin Ice after this one?")
	return players
}

func (b *browser) enter(line string) {
	b.t.Helper()
	b.write("#line", line)
	b.press("Enter")
}

// One browser serves all steps, since it is slow to start.
func TestThePageInChromium(t *testing.T) {
	m := newMachine(t)
	m.serve("--name", "Tuesday night dirt")
	b := startBrowser(t, m.Host, "--host-resolver-rules=MAP rebound.test 127.0.0.1")
	b.open(site)
	b.see("#players-note", "Nobody is here yet")
	b.screenshot("empty")

	players := m.fill()
	b.see("#players", "Wheelie")
	b.see("#levels", "Dune Sea\n3 riders")
	b.see("#levels", "<i>own</i>")
	b.enter("lsplayers")
	b.see("#output", "You must login first")
	if shown := b.eval("document.body.textContent"); strings.Contains(shown, "Anybody") {
		t.Error("a guest sees the chat")
	}

	b.click("#open-login")
	b.write("#account", "Ann")
	b.write("#password", password+"?")
	b.press("Enter")
	b.see("#login-error", action.TextPassword)
	b.screenshot("login")
	b.eval(find("#password") + ".value = ''")
	b.write("#password", password)
	b.press("Enter")
	b.see("#chat", "Anybody for Thin Ice")

	administer(t, b, players)

	b.click("#logout")
	b.see("#open-login", "Log in")
	b.click("#open-login")
	b.eval(find("#account") + ".value = ''")
	b.write("#password", m.token)
	b.press("Enter")
	b.see("#chat", "Anybody for Thin Ice")

	m.server.Kill()
	b.see("#health", "Not answering")
	m.serve()
	m.join("Back", nil).Say("Hello again")
	b.see("#chat", "Hello again")
	b.see("#players", "Back")

	// Another site's name that leads here gets nothing, and nor does its page with a token in hand.
	b.open("http://rebound.test:8080/api/status")
	b.see("body", "admin.web_hosts")
	b.open("http://localhost:8080/healthz")
	request := `{method: 'POST', body: '{"args": "1"}', headers: {Authorization: 'Bearer ` + m.token + `'}}`
	if got := b.eval("fetch('" + site + "api/commands/kick', " + request + ").catch(() => 'refused')"); got != "refused" {
		t.Errorf("a request from another site gave %q", got)
	}
	expect(t, m, "lsplayers", "Back")
}

func administer(t *testing.T, b *browser, players map[string]*consoletest.Player) {
	players[markupName].Say(markupChat)
	b.see("#chat", markupChat)
	b.see("#players", markupName)
	b.write("#notice", "Race in five minutes")
	b.press("Enter")
	b.see("#chat", "Race in five minutes")
	if heard := players["Mudlark"].Heard(); heard[len(heard)-1] != "Race in five minutes" {
		t.Errorf("a player heard %q", heard)
	}

	b.click("#players tr:nth-child(2) button:nth-child(1)")
	b.see("#players tr:nth-child(2)", "muted")
	b.enter("addadmin 1 battery staple")
	b.see("#output", "Zoë is admin 2")
	expect(t, players["Zoë"], "login battery staple", "Logged in")
	b.write("#line", "lspl")
	b.see("#hint", "list the players")
	b.press("Tab")
	b.press("Enter")
	b.see("#output", "compact/tcp")
	b.see("#players tr:nth-child(1)", "admin")
	if b.eval("document.querySelector('main :is(img, b, i, script)') ?? document.body.textContent.includes('staple')") != "false" {
		t.Error("the page holds a player's markup, or a password")
	}
	b.screenshot("admin")
	b.resize(400, 860)
	b.await("document.documentElement.scrollWidth <= 400")
	b.screenshot("phone")
	b.resize(1280, 860)

	b.write("#find", "wheel")
	b.await(find("#players") + ".rows.length === 1")
	b.click("#players button:nth-child(2)")
	b.press("Enter")
	b.see("#output", "Wheelie was kicked")
	b.see("#players-note", "Nobody has such a name")
	b.eval(find("#find") + ".value = ''")
}
