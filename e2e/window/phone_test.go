//go:build e2e && linux

package window_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"berm/client/input/phone/phonetest"
	"berm/e2e/harness"
	"berm/e2e/harness/chromium"
	"berm/e2e/testkit"
	"berm/game/worldtest"
)

// phoneURL chooses "Add a phone" on the top screen, and returns the address in the code. The dialog stays open.
func (g *game) phoneURL() string {
	g.t.Helper()
	return g.choose("add-phone").on("phone").choose("phone-url").copied()
}

// addPhone seats a stand-in for a phone, from a screen that has "Add a phone", and goes back to that screen.
func (g *game) addPhone() *phonetest.Phone {
	g.t.Helper()
	p := phonetest.Open(g.t, g.phoneURL(), g.host.DialContext)
	testkit.Eventually(g.t, "the phone has a seat", func() bool { return p.View().Seat > 0 })
	g.press("Escape")
	return p
}

func TestAPhonesBrowserTakesASeatAndRides(t *testing.T) {
	const name = "<b>Bo</b> &amp;"
	level := testkit.TempFile(t, "test.lvl", worldtest.Level("test", worldtest.Entity("end", "EndOfLevel", 5, 0.5)))
	lab := harness.NewLab(t, harness.PortRestricted, harness.PortRestricted)
	g := start(t, lab.Host("a1"), fmt.Sprintf("[video]\nquality = 'low'\n[seat2]\nname = '%s'", name), "--level", level)
	url := g.on("ride").press("Escape").on("pause").shot("pause-phone").phoneURL()

	router := http.Client{Transport: &http.Transport{DialContext: lab.Host("a").DialContext}}
	if response, err := router.Do(testkit.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil))); err == nil {
		response.Body.Close()
		t.Errorf("the router gets the page: %s", response.Status)
	}

	b := chromium.Start(t, lab.Host("a2"))
	b.BePhone(780, 360)
	b.Open(url)
	b.See("#name", name)
	g.shot("phone")
	b.Screenshot("menu")
	if strings.Contains(g.Output(), url) {
		t.Error("the secret is in the log")
	}
	for _, screen := range []string{"pause", "ride"} {
		b.Touch("#cancel")
		b.Lift()
		g.on(screen)
	}

	// Two thumbs, of which one then rolls to its neighbour.
	const down = "[...document.querySelectorAll('#bike .down')].map(b => b.id).join() === '%s'"
	b.See("#drive", "Gas")
	b.Touch("#brake", "#lean-left")
	b.Await(fmt.Sprintf(down, "lean-left,brake"))
	b.Screenshot("riding")
	b.Touch("#drive", "#lean-left")
	b.Await(fmt.Sprintf(down, "lean-left,drive"))
	b.Lift()
	b.Await("visualViewport.scale === 1 && scrollX === 0 && scrollY === 0")
	b.Await("document.fullscreenElement !== null && !document.querySelector('#awake').paused")

	// The seat waits for a phone that has left the page.
	b.Open("about:blank")
	b.BePhone(360, 740)
	b.Open(url)
	b.See("#number", "2")
	b.See("#drive", "Gas")
	b.Screenshot("riding-upright")
	b.Touch("[data-button=Y]")
	b.Lift()
	b.Touch("#drive")
	g.expect("msg=try seat=2 finished=true")
	b.Lift()
	b.Touch("[data-button=Start]")
	b.Lift()
	g.on("pause")
	b.See("#ok", "OK")
	b.Screenshot("menu-upright")
}

func TestAPhoneIsSeatedFromThePauseMenu(t *testing.T) {
	g := start(t, harness.Isolated(t), "", "--level", testkit.TempFile(t, "test.lvl", worldtest.Level("test", "")))
	p := g.on("ride").press("Escape").addPhone()
	g.on("pause")
	p.Tap(phonetest.Back)
	g.on("ride")
}
