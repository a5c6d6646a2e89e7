//go:build e2e && linux

// Package chromium drives a real browser, for the tests of the pages that Berm serves.
package chromium

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"berm/e2e/harness"
	"berm/e2e/testkit"
)

// Tab is one tab of headless Chromium, driven by its DevTools protocol.
type Tab struct {
	t       *testing.T
	socket  *websocket.Conn
	session string
	calls   int
	x, y    float64 // of the mouse
}

// Params are the arguments of a DevTools method.
type Params map[string]any

// Start opens a browser on a host, until the test ends.
func Start(t *testing.T, host harness.Host, flags ...string) *Tab {
	t.Helper()
	harness.Require(t, "chromium")
	flags = append(flags, "--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--no-proxy-server", "--remote-debugging-port=0", "--user-data-dir="+t.TempDir())
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	process := host.Start("chromium", flags...)
	socket, _, err := websocket.Dial(t.Context(), process.Await(`listening on (ws://\S+)\n`)[1], //nolint:bodyclose // the socket owns it
		&websocket.DialOptions{HTTPClient: &http.Client{Transport: &http.Transport{DialContext: host.DialContext}}})
	if err != nil {
		t.Fatal(err)
	}
	socket.SetReadLimit(-1)
	t.Cleanup(func() {
		process.Kill() // or it would still write to its folder while that is removed
		_ = socket.CloseNow()
	})
	b := &Tab{t: t, socket: socket}
	target := call[struct{ TargetID string }](b, "Target.createTarget", Params{"url": "about:blank"})
	b.session = call[struct{ SessionID string }](b, "Target.attachToTarget", Params{"targetId": target.TargetID, "flatten": true}).SessionID
	b.Resize(1280, 860)
	return b
}

func call[R any](b *Tab, method string, p Params) (result R) {
	b.t.Helper()
	b.calls++
	err := wsjson.Write(b.t.Context(), b.socket, struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  Params `json:"params"`
	}{b.calls, b.session, method, p})
	var answer struct {
		ID            int
		Result, Error json.RawMessage
	}
	for err == nil && answer.ID != b.calls { // the others are events
		err = wsjson.Read(b.t.Context(), b.socket, &answer)
	}
	if err != nil || json.Unmarshal(answer.Result, &result) != nil {
		b.t.Fatalf("%s: %v %s", method, err, answer.Error)
	}
	return result
}

// Do calls a DevTools method.
func (b *Tab) Do(method string, p Params) {
	b.t.Helper()
	call[struct{}](b, method, p)
}

// Resize sets the size of the page.
func (b *Tab) Resize(width, height int) {
	b.Do("Emulation.setDeviceMetricsOverride", Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

// Open loads a page.
func (b *Tab) Open(url string) {
	b.t.Helper()
	b.Do("Page.navigate", Params{"url": url})
	b.Await(fmt.Sprintf("location.href === %q && document.readyState === 'complete'", url))
}

// Eval returns the value of a script as text, or "" if it throws.
func (b *Tab) Eval(script string) string {
	b.t.Helper()
	return call[struct{ Result struct{ Value string } }](b, "Runtime.evaluate", Params{
		"expression": "(async () => String(await (" + script + ")))()", "awaitPromise": true,
	}).Result.Value
}

// Await waits until a script is true.
func (b *Tab) Await(condition string) {
	b.t.Helper()
	testkit.Eventually(b.t, condition, func() bool { return b.Eval(condition) == "true" })
}

// Find returns the script for an element.
func Find(selector string) string { return "document.querySelector(" + strconv.Quote(selector) + ")" }

// See waits until an element is shown with a text in it.
func (b *Tab) See(selector, text string) {
	b.t.Helper()
	b.Await(fmt.Sprintf("%[1]s.checkVisibility() && %[1]s.innerText.includes(%q)", Find(selector), text))
}

// Click presses the mouse on an element, so it fails on one that is hidden or covered.
func (b *Tab) Click(selector string) {
	b.t.Helper()
	b.Aim(selector)
	b.ClickHere()
}

// Aim scrolls an element into view if need be, and moves the mouse there.
func (b *Tab) Aim(selector string) {
	b.t.Helper()
	b.Eval(Find(selector) + ".scrollIntoView({block: 'nearest'})")
	b.x, b.y = b.middle(selector)
	b.Do("Input.dispatchMouseEvent", Params{"type": "mouseMoved", "x": b.x, "y": b.y})
}

// ClickHere presses the mouse where it is, on whatever is there by now.
func (b *Tab) ClickHere() {
	b.t.Helper()
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.Do("Input.dispatchMouseEvent", Params{
			"type": kind, "x": b.x, "y": b.y, "button": "left", "clickCount": 1,
		})
	}
}

// Write types into an element.
func (b *Tab) Write(selector, text string) {
	b.t.Helper()
	b.Click(selector)
	b.Do("Input.insertText", Params{"text": text})
}

// Press presses a key.
func (b *Tab) Press(key string) {
	b.t.Helper()
	b.Do("Input.dispatchKeyEvent", Params{"type": "keyDown", "key": key, "text": map[string]string{"Enter": "\r"}[key]})
}

// Screenshot saves the tab among the test's artifacts, which go test -artifacts keeps.
func (b *Tab) Screenshot(name string) {
	b.t.Helper()
	png := call[struct{ Data []byte }](b, "Page.captureScreenshot", Params{}).Data
	testkit.Write(b.t, filepath.Join(b.t.ArtifactDir(), name+".png"), png)
}

func (b *Tab) middle(selector string) (x, y float64) {
	b.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	if err := json.Unmarshal([]byte(b.Eval("JSON.stringify("+Find(selector)+".getBoundingClientRect())")), &box); err != nil {
		b.t.Fatalf("there is no %s", selector)
	}
	return box.X + box.Width/2, box.Y + box.Height/2
}

// BePhone gives the page a touch screen of a size.
func (b *Tab) BePhone(width, height int) {
	b.Do("Emulation.setDeviceMetricsOverride", Params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": true})
	b.Do("Emulation.setTouchEmulationEnabled", Params{"enabled": true, "maxTouchPoints": 5})
}

// Touch puts a finger on each element. A finger that is down already moves there. Lift takes them all off.
func (b *Tab) Touch(selectors ...string) {
	b.t.Helper()
	var fingers []Params
	for id, selector := range selectors {
		x, y := b.middle(selector)
		fingers = append(fingers, Params{"id": id, "x": x, "y": y})
	}
	b.Do("Input.dispatchTouchEvent", Params{"type": "touchStart", "touchPoints": fingers})
}

// Lift takes every finger off the screen.
func (b *Tab) Lift() {
	b.t.Helper()
	b.Do("Input.dispatchTouchEvent", Params{"type": "touchEnd", "touchPoints": []Params{}})
}
