//go:build e2e && linux

package admin

import (
	"strings"
	"testing"

	"berm/e2e/harness/chromium"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/server/console/consoletest"
)

const (
	serverPage = site + "?page=server"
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

func enter(b *chromium.Tab, line string) {
	b.Write("#line", line)
	b.Press("Enter")
}

func tryLogin(b *chromium.Tab, name, secret string) {
	b.Click("#open-login")
	b.Eval(chromium.Find("#account") + ".value = ''")
	b.Write("#account", name)
	b.Write("#password", secret)
	b.Press("Enter")
}

func logIn(b *chromium.Tab, name, secret string) {
	b.See("#health", "Online")
	tryLogin(b, name, secret)
	b.Await("document.body.matches('.admin') && !document.querySelector('dialog[open]')")
}

// fitsAPhone fails if the page scrolls sideways, cuts a cell short, or has a button too small for a finger.
func fitsAPhone(t *testing.T, b *chromium.Tab) {
	t.Helper()
	const faults = `[document.documentElement.scrollWidth > 390 && 'the page',
		...[...document.querySelectorAll('td, button, input, nav a, .download')].filter((e) => e.checkVisibility()).map((e) =>
			(e.matches('td') ? e.scrollWidth > e.clientWidth : e.offsetHeight < 44 || e.offsetWidth < 44) && e.outerHTML),
	].filter(Boolean).join() || 'none'`
	if got := b.Eval(faults); got != "none" {
		t.Errorf("on a phone these do not fit: %s", got)
	}
}

// One browser serves all steps, since it is slow to start.
func TestThePageInChromium(t *testing.T) {
	m := newMachine(t)
	m.serve("--name", "Tuesday night dirt")
	b := chromium.Start(t, m.Host, "--host-resolver-rules=MAP rebound.test 127.0.0.1")
	b.Open(serverPage)
	b.See("#players-note", "Nobody is here yet")
	b.Screenshot("empty")

	players := m.fill()
	b.See("#players", "Wheelie")
	b.Click("nav [data-page=home]")
	b.See(".riding-now", "Dune Sea\n3 riders\nZoë, Mudlark, Sprocket")
	b.See(".riding-now", "<i>own</i>")
	b.Click("nav [data-page=server]")
	b.See("#players", "Wheelie")
	enter(b, "lsplayers")
	b.See("#output", "You must login first")
	if shown := b.Eval("document.body.textContent"); strings.Contains(shown, "Anybody") {
		t.Error("a guest sees the chat")
	}

	b.Click("#open-login")
	b.Write("#account", "Ann")
	b.Write("#password", password+"?")
	b.Press("Enter")
	b.See("#login-error", action.TextPassword)
	b.Screenshot("login")
	b.Eval(chromium.Find("#password") + ".value = ''")
	b.Write("#password", password)
	b.Press("Enter")
	b.See("#chat", "Anybody for Thin Ice")

	administer(t, b, players)

	b.Click("#logout")
	b.See("#open-login", "Log in")
	logIn(b, "", m.token)
	b.See("#chat", "Anybody for Thin Ice")

	m.server.Kill()
	b.See("#health", "Not answering")
	m.serve()
	m.join("Back", nil).Say("Hello again")
	b.See("#chat", "Hello again")
	b.See("#players", "Back")

	// Another site's name that leads here gets nothing, and nor does its page with a token in hand.
	b.Open("http://rebound.test:8080/api/status")
	b.See("body", "admin.web_hosts")
	b.Open("http://localhost:8080/healthz")
	request := `{method: 'POST', body: '{"args": "1"}', headers: {Authorization: 'Bearer ` + m.token + `'}}`
	if got := b.Eval("fetch('" + site + "api/commands/kick', " + request + ").catch(() => 'refused')"); got != "refused" {
		t.Errorf("a request from another site gave %q", got)
	}
	expect(t, m, "lsplayers", "Back")
}

func administer(t *testing.T, b *chromium.Tab, players map[string]*consoletest.Player) {
	players[markupName].Say(markupChat)
	b.See("#chat", markupChat)
	b.See("#players", markupName)
	b.Write("#notice", "Race in five minutes")
	b.Press("Enter")
	b.See("#chat", "Race in five minutes")
	if heard := players["Mudlark"].Heard(); heard[len(heard)-1] != "Race in five minutes" {
		t.Errorf("a player heard %q", heard)
	}

	b.Click("#players tr:nth-child(2) button:nth-child(1)")
	b.See("#players tr:nth-child(2)", "muted")
	enter(b, "addadmin 1 battery staple")
	b.See("#output", "Zoë is admin 2")
	expect(t, players["Zoë"], "login battery staple", "Logged in")
	b.Write("#line", "lspl")
	b.See("#hint", "list the players")
	b.Press("Tab")
	b.Press("Enter")
	b.See("#output", "compact/tcp")
	b.See("#players tr:nth-child(1)", "admin")
	if b.Eval("document.querySelector('main :is(img, b, i, script)') ?? document.body.textContent.includes('staple')") != "false" {
		t.Error("the page holds a player's markup, or a password")
	}
	b.Screenshot("admin")

	b.Write("#find", "wheel")
	b.Await(chromium.Find("#players") + ".rows.length === 1")
	b.Click("#players button:nth-child(2)")
	b.See("#question", "Kick Wheelie?")
	b.Click("#confirm-do")
	b.See("#output", "Wheelie was kicked")
	b.See("#players-note", "Nobody has such a name")
	b.Eval(chromium.Find("#find") + ".value = ''")
}
