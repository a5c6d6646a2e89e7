//go:build e2e && limits && linux

package limits_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/server/console"
)

// request asks the web side, from the nth address.
func (m *machine) request(nth int, token, path, body string) (status int, answer string) {
	method := http.MethodGet
	if strings.HasPrefix(path, "api/commands/") {
		method = http.MethodPost
	}
	request, _ := http.NewRequestWithContext(m.t.Context(), method, "http://10.9.0.1:8080/"+path,
		strings.NewReader(body)) // it is well formed
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := (&http.Transport{
		DisableKeepAlives: true,
		DialContext:       func(context.Context, string, string) (net.Conn, error) { return m.dial("tcp", 8080, nth) },
	}).RoundTrip(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(response.Body) // what came is judged
	return response.StatusCode, string(data)
}

func (m *machine) token() string {
	token, _ := os.ReadFile(filepath.Join(m.home, "web-token")) // without it the requests fail
	return strings.TrimSpace(string(token))
}

// command gives a command as the owner, and checks its answer.
func (m *machine) command(name, args, want string) string {
	m.t.Helper()
	_, answer := m.request(0, m.token(), "api/commands/"+name, fmt.Sprintf(`{"args": %q}`, args))
	if !strings.Contains(answer, want) {
		m.t.Errorf("%s %.40s: got %.200q, want %q", name, args, answer, want)
	}
	return answer
}

func (m *machine) login(nth int, password string) (status int, token string) {
	status, answer := m.request(nth, "", "api/commands/login", fmt.Sprintf(`{"name": "Ann", "args": %q}`, password))
	var result struct{ Token, Error string }
	_ = json.Unmarshal([]byte(answer), &result) // the status says what went wrong
	return status, result.Token + result.Error
}

// read returns one of the server's metrics.
func (m *machine) read(metric string) int {
	_, text := m.request(0, "", "metrics", "")
	match := append(regexp.MustCompile(`(?m)^`+metric+` (\S+)`).FindStringSubmatch(text), "", "-1")
	value, _ := strconv.ParseFloat(match[1], 64)
	return int(value)
}

// metric waits until a metric has a value.
func (m *machine) metric(name string, want int) {
	m.t.Helper()
	testkit.Eventually(m.t, fmt.Sprint(name, " is ", want), func() bool { return m.read(name) == want })
}

func TestClientsAndBansAtTheLimits(t *testing.T) {
	const clients, bans = 10_000, 10_000
	m, list := newMachine(t), make([]string, bans-1)
	for i := range list {
		list[i] = fmt.Sprintf(`{"number": %d, "name": "rider-%05d!", "until": "2999-01-01T00:00:00Z"}`, i+1, i)
	}
	testkit.Write(t, filepath.Join(m.home, "access.json"),
		fmt.Appendf(nil, `{"version": 1, "last_ban": %d, "bans": [%s]}`, len(list), strings.Join(list, ",")))
	m.serve("--max-clients", fmt.Sprint(clients))
	for i := range clients {
		conn := m.connect("tcp", i, append(hello(fmt.Sprintf("rider-%05d", i)), &action.PlayingLevel{
			Level: level.Ref{ID: fmt.Sprint("level", i/16)},
		})...)
		go drain(conn)
		if i%500 == 499 { // or the handshakes would run out of time
			m.metric("berm_clients", i+1)
		}
	}
	if p := m.join("one more", 0); p.Refusal != action.TextFull {
		t.Errorf("a client past the limit was told %q", p.Refusal)
	}
	m.metric("berm_riders", clients)

	var status console.Status
	_, answer := m.request(0, "", "api/status", "")
	if err := json.Unmarshal([]byte(answer), &status); err != nil || status.Found != clients || len(status.Players) != 200 {
		t.Errorf("the status lists %d of %d players: %v", len(status.Players), status.Found, err)
	}
	if listed := strings.Count(m.command("lsplayers", "", "rider-09999"), `"seats"`); listed != clients {
		t.Errorf("lsplayers lists %d", listed)
	}
	m.command("ban", "1 profile 36501", "from 1 to 36500")
	m.command("ban", "1 profile 36500", "Ban 10000")
	m.command("ban", "2 profile", "10000 bans, which is the limit")
	m.metric("berm_clients", clients-1)
}

func TestLoginsAtTheLimits(t *testing.T) {
	m, longest := newMachine(t), strings.Repeat("p", 256)
	testkit.Write(t, filepath.Join(m.home, "web-token"), strings.Repeat("t", 19))
	m.Capped().Start(harness.Binary(t, "berm-server"), "--web", "8080").Await("20 characters or more")
	testkit.Write(t, filepath.Join(m.home, "web-token"), strings.Repeat("t", 20))
	m.serve()
	m.command("addadmin", "Ann 1234567", "8 to 256 characters")
	m.command("addadmin", "Ann p"+longest, "8 to 256 characters")
	m.command("addadmin", "Bob 12345678", "Bob is admin")
	m.command("addadmin", "Ann "+longest, "Ann is admin")

	for guess := 1; guess <= 6; guess++ {
		if status, _ := m.login(1, "a wrong guess"); (status == http.StatusTooManyRequests) != (guess > 5) {
			t.Errorf("guess %d got the status %d", guess, status)
		}
	}
	var crowd sync.WaitGroup
	var answers sync.Map
	for i := range 250 {
		crowd.Go(func() {
			_, answer := m.login(2+i, "a wrong guess")
			answers.Store(answer, true)
		})
	}
	crowd.Wait()
	if _, turnedAway := answers.Load("too many are logging in: try again in a moment"); !turnedAway {
		t.Error("250 guesses at once all waited for their turn")
	}

	_, oldest := m.login(0, longest)
	for logins := 2; logins <= 65; logins++ {
		m.login(0, longest)
		if status, _ := m.request(0, oldest, "api/commands/stats", ""); (status == http.StatusOK) != (logins <= 64) {
			t.Fatalf("with %d logins the oldest got the status %d", logins, status)
		}
	}
}

func TestRequestsAtTheLimits(t *testing.T) {
	const connections, size = 256, 64 << 10
	m := newMachine(t).serve()
	m.command("msg", strings.Repeat("w", 4001), "longer than 4000 bytes")
	for range 300 {
		m.command("msg", strings.Repeat("w", 4000), "Sent")
	}
	if _, chat := m.request(0, m.token(), "api/chat", ""); strings.Count(chat, `"number"`) != 200 {
		t.Errorf("%d lines of chat are kept", strings.Count(chat, `"number"`))
	}
	asked := time.Now()
	if _, chat := m.request(0, m.token(), "api/chat?after=300", ""); !strings.Contains(chat, "[]") || time.Since(asked) < 25*time.Second {
		t.Errorf("a wait for chat ended after %v with %.100q", time.Since(asked), chat)
	}
	for _, c := range []struct {
		token, body string
		want        int
	}{
		{strings.Repeat("t", size-200), strings.Repeat(" ", size-2) + "{}", http.StatusOK},
		{strings.Repeat("t", size+8192), "", http.StatusRequestHeaderFieldsTooLarge}, // net/http allows a buffer more
		{"", strings.Repeat(" ", size-1) + "{}", http.StatusBadRequest},
	} {
		if status, answer := m.request(0, c.token, "api/commands/banner", c.body); status != c.want {
			t.Errorf("a header of %d bytes and a body of %d: %d %.200s", len(c.token), len(c.body), status, answer)
		}
	}

	began := time.Now()
	for i := range connections { // each stops within its header
		conn, err := m.dial("tcp", 8080, i)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprintf(conn, "GET / HTTP/1.1\r\nX: %s", strings.Repeat("x", size-100))
	}
	if status, _ := m.request(0, "", "healthz", ""); status != http.StatusOK || time.Since(began) < 5*time.Second {
		t.Errorf("one more connection got the status %d after %v, before another had run out", status, time.Since(began))
	}
}
