//go:build e2e && linux

package admin

import (
	"fmt"
	"strings"
	"testing"

	"berm/e2e/harness/chromium"
	"berm/netcode/identity"
	"berm/netcode/server/console"
)

func (m *machine) restart() {
	m.t.Helper()
	m.server.Kill()
	m.serve()
}

// One browser serves all steps, since it is slow to start.
func TestModeratingFromThePage(t *testing.T) {
	m := newMachine(t)
	m.serve()
	b := chromium.Start(t, m.Host)
	b.Open(serverPage)
	logIn(b, "", m.token)

	noticesOutliveARestart(m, b)
	staleActionsAreRefused(t, m, b)
	rowsStayUnderThePointer(t, m, b)
	thoseWhoLeftAreBannedAndLifted(t, m, b)
	loginsEndWithoutATrace(t, m, b)
}

func noticesOutliveARestart(m *machine, b *chromium.Tab) {
	b.Write("#notice", "the first")
	b.Press("Enter")
	b.See("#chat", "the first")
	m.restart()
	m.Type("msg the second")
	b.See("#chat", "the second")
	b.See("#chat", "The server has restarted")

	m.Type(strings.Repeat("msg more\n", console.ChatHistory+1))
	b.Open(serverPage + "&again")
	b.See("#chat", "no longer has 2 lines")
}

func staleActionsAreRefused(t *testing.T, m *machine, b *chromium.Tab) {
	m.join("Troll", identity.New())
	b.See("#players", "Troll")
	b.Write("#line", "kick 1")
	b.Click("#players button:nth-child(3)")
	b.See("#question", "Ban Troll?")
	b.Screenshot("ban")
	m.restart()
	innocent := m.join("Innocent", identity.New())
	b.See("#players", "Innocent")
	b.Click("#confirm-do")
	b.See("#confirm-error", console.ErrStale.Error())
	b.Click("#confirm-cancel")
	b.Click("#console button")
	b.See("#output", "> kick 1\n"+console.ErrStale.Error())
	if !innocent.Sync() {
		t.Fatal("whoever had the ID after the restart was thrown out")
	}
	innocent.Leave()
	b.See("#players-note", "Nobody is here")
}

func rowsStayUnderThePointer(t *testing.T, m *machine, b *chromium.Tab) {
	above := m.join("Above", nil)
	m.join("Loud", nil)
	m.join("Below", nil)
	b.Await("players.rows.length === 3 && players.innerText.includes('Below')")
	b.Aim("#players tr:nth-child(2) button")
	above.Leave()
	b.See("#player-count", "2")
	b.ClickHere()
	b.See("#output", "Loud is muted")
	b.Aim("#name")
	b.Await("players.rows.length === 2")
	if listed := m.Type("lsplayers"); strings.Count(listed, "muted") != 1 {
		t.Errorf("more than one is muted:\n%s", listed)
	}
}

func thoseWhoLeftAreBannedAndLifted(t *testing.T, m *machine, b *chromium.Tab) {
	b.See("#players tr:nth-child(1) .address", "127.0.0.1")
	b.Click("#players tr:nth-child(1) button:nth-child(2)")
	b.See("#question", "Kick Loud?")
	b.Click("#confirm-do")
	b.Aim("#name")
	b.See("#left li:nth-child(1)", "Loud")
	b.Click("#left li:nth-child(1) button")
	b.See("#question", "Ban Loud?")
	b.Click("#confirm-do")
	b.See("#bans", "Loud")
	if m.join("Loud", nil).Sync() {
		t.Error("the banned player came back")
	}
	b.Screenshot("desktop")

	b.Resize(390, 1700)
	fitsAPhone(t, b)
	b.See("#players .address", "127.0.0.1")
	b.Screenshot("phone")
	b.Click("#bans button")
	b.See("#question", "Lift the ban of Loud?")
	b.Click("#confirm-do")
	b.See("#bans-count", "0")
	expect(t, m, "lsbans", "No bans")
	b.Resize(1280, 860)
}

func loginsEndWithoutATrace(t *testing.T, m *machine, b *chromium.Tab) {
	endsWith := func(why string, end func()) {
		t.Helper()
		enter(b, "lsplayers")
		b.See("#output", "127.0.0.1")
		end()
		b.See("#toast", why)
		if page := b.Eval("document.documentElement.outerHTML"); strings.Contains(page, "127.0.0.1") {
			t.Errorf("after %q an address stays on the page", why)
		}
	}
	endsWith("You have logged out", func() { enter(b, "logout") })
	logIn(b, "Ann", password)
	token := b.Eval("sessionStorage.getItem('berm-token')")
	endsWith("You have logged out", func() { enter(b, "logout") })
	b.Await(fmt.Sprintf("(await fetch('api/chat?instance=none', {headers: {Authorization: 'Bearer %s'}})).status === 401", token))
	logIn(b, "Ann", password)
	endsWith("The server has restarted", m.restart)
	m.join("Back", nil)
	logIn(b, "Ann", password)
	endsWith("Your account was removed", func() { m.Type("rmadmin 1") })
}
