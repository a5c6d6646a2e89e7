//go:build e2e && linux

package admin

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"berm/e2e/harness"
	"berm/e2e/testkit"
)

// browser is one tab of headless Chromium, driven by its DevTools protocol.
type browser struct {
	t       *testing.T
	socket  *websocket.Conn
	session string
	calls   int
}

type params map[string]any

func startBrowser(t *testing.T, host harness.Host, flags ...string) *browser {
	t.Helper()
	harness.Require(t, "chromium")
	flags = append(flags, "--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--no-proxy-server", "--remote-debugging-port=0", "--user-data-dir="+t.TempDir())
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	chromium := host.Start("chromium", flags...)
	socket, _, err := websocket.Dial(t.Context(), chromium.Await(`listening on (ws://\S+)\n`)[1], //nolint:bodyclose // the socket owns it
		&websocket.DialOptions{HTTPClient: httpClient(host)})
	if err != nil {
		t.Fatal(err)
	}
	socket.SetReadLimit(-1)
	t.Cleanup(func() {
		chromium.Kill() // or it would still write to its folder while that is removed
		_ = socket.CloseNow()
	})
	b := &browser{t: t, socket: socket}
	target := call[struct{ TargetID string }](b, "Target.createTarget", params{"url": "about:blank"})
	b.session = call[struct{ SessionID string }](b, "Target.attachToTarget", params{"targetId": target.TargetID, "flatten": true}).SessionID
	b.resize(1280, 860)
	return b
}

func call[R any](b *browser, method string, p params) (result R) {
	b.t.Helper()
	b.calls++
	err := wsjson.Write(b.t.Context(), b.socket, struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitempty"`
		Method  string `json:"method"`
		Params  params `json:"params"`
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

func (b *browser) do(method string, p params) {
	b.t.Helper()
	call[struct{}](b, method, p)
}

func (b *browser) resize(width, height int) {
	b.do("Emulation.setDeviceMetricsOverride", params{"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false})
}

func (b *browser) open(url string) {
	b.t.Helper()
	b.do("Page.navigate", params{"url": url})
	b.await(fmt.Sprintf("location.href === %q && document.readyState === 'complete'", url))
}

// eval returns the value of a script as text, or "" if it throws.
func (b *browser) eval(script string) string {
	b.t.Helper()
	return call[struct{ Result struct{ Value string } }](b, "Runtime.evaluate", params{
		"expression": "(async () => String(await (" + script + ")))()", "awaitPromise": true,
	}).Result.Value
}

func (b *browser) await(condition string) {
	b.t.Helper()
	testkit.Eventually(b.t, condition, func() bool { return b.eval(condition) == "true" })
}

func find(selector string) string { return "document.querySelector(" + strconv.Quote(selector) + ")" }

// see waits until an element is shown with a text in it.
func (b *browser) see(selector, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf("%[1]s.checkVisibility() && %[1]s.innerText.includes(%q)", find(selector), text))
}

// click presses the mouse on an element, so it fails on one that is hidden or covered.
func (b *browser) click(selector string) {
	b.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	if err := json.Unmarshal([]byte(b.eval("JSON.stringify("+find(selector)+".getBoundingClientRect())")), &box); err != nil {
		b.t.Fatalf("there is no %s", selector)
	}
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.do("Input.dispatchMouseEvent", params{
			"type": kind, "x": box.X + box.Width/2, "y": box.Y + box.Height/2, "button": "left", "clickCount": 1,
		})
	}
}

func (b *browser) write(selector, text string) {
	b.t.Helper()
	b.click(selector)
	b.do("Input.insertText", params{"text": text})
}

func (b *browser) press(key string) {
	b.t.Helper()
	b.do("Input.dispatchKeyEvent", params{"type": "keyDown", "key": key, "text": map[string]string{"Enter": "\r"}[key]})
}

// screenshot saves the tab among the test's artifacts, which go test -artifacts keeps.
func (b *browser) screenshot(name string) {
	b.t.Helper()
	png := call[struct{ Data []byte }](b, "Page.captureScreenshot", params{}).Data
	testkit.Write(b.t, filepath.Join(b.t.ArtifactDir(), name+".png"), png)
}
