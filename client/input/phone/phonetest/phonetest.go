// Package phonetest stands in for a phone's browser in tests: it speaks as the page does, and draws nothing.
package phonetest

import (
	"context"
	"crypto/rand"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"berm/client/input/phone"
)

// The buttons of the page.
const (
	Gas   = "RT"
	Stop  = "LT"
	Left  = "StickLeft"
	Right = "StickRight"
	Up    = "StickUp"
	Down  = "StickDown"
	OK    = "A" // and Flip, while riding
	Back  = "B"
	Retry = "Y"
	Start = "Start"
	Leave = "Back"
)

const heartbeat = 100 * time.Millisecond

// Dial connects to an address, as [net.Dialer.DialContext] does.
type Dial func(ctx context.Context, network, address string) (net.Conn, error)

// Phone is one phone with the page open.
type Phone struct {
	t      testing.TB
	url    string
	client *http.Client
	// sending keeps messages in order. It is no mutex, since a fake clock stands still while anything waits for one.
	sending chan struct{}

	mu     sync.Mutex
	socket *websocket.Conn
	held   string
	quiet  bool
	view   phone.View
	err    error
}

// Open opens the page at a URL from the game's code. The phone stays until the test ends.
func Open(t testing.TB, url string, dial Dial) *Phone {
	t.Helper()
	p := &Phone{t: t, url: url + "socket?id=" + rand.Text(), client: &http.Client{Transport: &http.Transport{DialContext: dial}}}
	p.sending = make(chan struct{}, 1)
	p.Connect()
	return p
}

// Connect makes a new connection as the same phone.
func (p *Phone) Connect() {
	p.t.Helper()
	socket, _, err := websocket.Dial(p.t.Context(), p.url, &websocket.DialOptions{HTTPClient: p.client}) //nolint:bodyclose // the socket's
	if err != nil {
		p.t.Fatal(err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.socket, p.quiet, p.err = socket, false, nil
	go p.readViews(socket)
	go p.beat(socket)
}

func (p *Phone) readViews(socket *websocket.Conn) {
	for err := error(nil); err == nil; {
		var view phone.View
		err = wsjson.Read(p.t.Context(), socket, &view)
		p.mu.Lock()
		if p.socket == socket {
			p.view, p.err = view, err
		}
		p.mu.Unlock()
	}
}

func (p *Phone) beat(socket *websocket.Conn) {
	for p.send(socket) == nil {
		select {
		case <-time.After(heartbeat):
		case <-p.t.Context().Done():
			return
		}
	}
}

func (p *Phone) send(socket *websocket.Conn) error {
	p.sending <- struct{}{}
	defer func() { <-p.sending }()
	p.mu.Lock()
	held, quiet := p.held, p.quiet
	p.mu.Unlock()
	if quiet {
		return nil
	}
	return socket.Write(p.t.Context(), websocket.MessageText, []byte(held))
}

// Hold has exactly these buttons down from now on.
func (p *Phone) Hold(buttons ...string) {
	p.mu.Lock()
	socket := p.socket
	p.held = strings.Join(buttons, " ")
	p.mu.Unlock()
	_ = p.send(socket) // Err tells of a connection that has ended
}

// Tap presses one button and lets it go.
func (p *Phone) Tap(button string) {
	p.Hold(button)
	p.Hold()
}

// GoQuiet stops all sending until Connect, and leaves the connection open, as a phone out of range does.
func (p *Phone) GoQuiet() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.quiet = true
}

// View returns what the page shows.
func (p *Phone) View() phone.View {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.view
}

// Err returns why the connection has ended, or nil.
func (p *Phone) Err() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.err
}
