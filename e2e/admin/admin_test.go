//go:build e2e && linux

// Package admin tests the console and the web side of the real berm-server.
package admin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/identity"
	"berm/netcode/protocol/command"
	"berm/netcode/server/console/consoletest"
)

const (
	site     = "http://127.0.0.1:8080/"
	password = "correct horse"
)

// machine has one installation of berm-server, whose one admin is Ann.
type machine struct {
	harness.Host
	t      *testing.T
	home   string
	server *harness.Process
	token  string // the owner's
}

func newMachine(t *testing.T) *machine {
	t.Helper()
	t.Parallel()
	return machineAt(t, t.TempDir())
}

func machineAt(t *testing.T, home string) *machine {
	t.Helper()
	m := &machine{Host: harness.Isolated(t).With("BERM_HOME=" + home), t: t, home: home}
	m.setAdmin("Ann", password)
	return m
}

func (m *machine) setAdmin(name, password string) {
	m.t.Helper()
	p := m.Start(harness.Binary(m.t, "berm-server"), "admin", name)
	fmt.Fprintf(p.Stdin, "%s\r\n", password)
	p.Await(name + ` is admin \d`)
}

func (m *machine) write(name, content string) {
	m.t.Helper()
	testkit.Write(m.t, filepath.Join(m.home, name), content)
}

func (m *machine) serve(args ...string) {
	m.t.Helper()
	m.server = m.BermServer(append(args, "--web", "8080")...)
	token, err := os.ReadFile(m.server.Await(`url=` + site + ` token_file=(\S+)\n`)[1])
	if err != nil {
		m.t.Fatal(err)
	}
	m.token = strings.TrimSpace(string(token))
}

// join connects a player, in the compact dialect if it has a key.
func (m *machine) join(name string, key *identity.Key) *consoletest.Player {
	m.t.Helper()
	stream, err := m.Dial("tcp4", "127.0.0.1:4130")
	if err != nil {
		m.t.Fatal(err)
	}
	return consoletest.Join(m.t, stream, name, key)
}

func httpClient(host harness.Host) *http.Client {
	return &http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext:       host.DialContext,
	}}
}

// typist is a caller of commands.
type typist interface{ Type(line string) string }

func expect(t *testing.T, who typist, line, want string) {
	t.Helper()
	if got := who.Type(line); !strings.Contains(got, want) {
		t.Fatalf("%s: got %q, want %q", line, got, want)
	}
}

// Type types at the server's terminal, and returns what it prints besides its log.
func (m *machine) Type(line string) string {
	m.t.Helper()
	start := len(m.server.Output())
	fmt.Fprintf(m.server.Stdin, "%s\nunban %d\n", line, 1e6+start) // whose refusal marks the end
	end := fmt.Sprint("there is no ban ", 1e6+start)
	m.server.Await(end + `.*\n`)
	printed, _, _ := strings.Cut(m.server.Output()[start:], end)
	return strings.TrimSpace(regexp.MustCompile(`(?m)^time=.*\n`).ReplaceAllString(printed, ""))
}

// script calls commands over HTTP, and keeps the token of a login.
type script struct {
	host        harness.Host
	name, token string
}

func (s *script) Type(line string) string {
	name, args := command.Split(line)
	body, _ := json.Marshal(map[string]string{"name": s.name, "args": args})
	request, err := http.NewRequest(http.MethodPost, site+"api/commands/"+name, strings.NewReader(string(body)))
	if err != nil {
		return err.Error()
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := httpClient(s.host).Do(request)
	if err != nil {
		return err.Error()
	}
	defer response.Body.Close()
	var answer struct{ Text, Error, Token string }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err.Error()
	}
	if answer.Token != "" {
		s.token = answer.Token
	}
	return answer.Text + answer.Error
}
