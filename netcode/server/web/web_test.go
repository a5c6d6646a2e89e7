package web

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"berm/config"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/netcode/internal/throttle"
	"berm/netcode/protocol/action"
	"berm/netcode/server/console"
	"berm/netcode/server/console/consoletest"
)

const owner = "the-owners-token-for-tests"

type site struct {
	consoletest.Server
	handler http.Handler
}

// start serves a console whose admin is Ann, with the password "correct horse".
func start(t *testing.T) site {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../console/testdata")); err != nil {
		t.Fatal(err)
	}
	s := consoletest.Start(t, console.Options{Folder: folder})
	return site{s, Handler(Site{Console: s.Console}, owner, []string{"berm.example.org"})}
}

type testRequest struct{ target, token, body, host, from, fetchSite string }

func (s site) send(v testRequest) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(v.target, " ")
	r := httptest.NewRequest(method, path, strings.NewReader(v.body))
	r.Host, r.RemoteAddr = cmp.Or(v.host, "127.0.0.1:8080"), cmp.Or(v.from, "127.0.0.1:5000")
	r.Header.Set("Authorization", "Bearer "+v.token)
	r.Header.Set("Sec-Fetch-Site", v.fetchSite)
	w := httptest.NewRecorder()
	s.handler.ServeHTTP(w, r)
	return w
}

func (s site) expect(t *testing.T, v testRequest, status int, text string) {
	t.Helper()
	if w := s.send(v); w.Code != status || !strings.Contains(w.Body.String(), text) {
		t.Errorf("%.200s: got %d %.300s, want %d with %q", v, w.Code, w.Body, status, text)
	}
}

func (s site) login(t *testing.T) string {
	t.Helper()
	var answer struct{ Token string }
	w := s.send(testRequest{target: "POST /api/commands/login", body: `{"name": "Ann", "args": "correct horse"}`})
	if err := json.Unmarshal(w.Body.Bytes(), &answer); err != nil || answer.Token == "" {
		t.Fatalf("login gave %s", w.Body)
	}
	return answer.Token
}

func TestRequestsGetTheirStatus(t *testing.T) {
	s := start(t)
	bob := s.Join("<b>Bob", "203.0.113.5", nil)
	bob.Send(&action.PlayingLevel{Level: level.Ref{ID: "dunes"}})
	bob.Sync()
	const commands = "POST /api/commands/"
	for _, c := range []struct {
		testRequest
		status int
		text   string
	}{
		{testRequest{target: commands + "banner"}, 200, `"result":{"message":"Berm, on`},
		{testRequest{target: commands + "lsplayers", token: owner}, 200, `"name":"\u003cb\u003eBob"`},
		{testRequest{target: commands + "lsbans", token: owner}, 200, `{"text":"No bans","result":{"bans":[]}}`},
		{testRequest{target: commands + "lsplayers"}, 401, "You must login first"},
		{testRequest{target: commands + "lsplayers", token: owner + "x"}, 401, "You must login first"},
		{testRequest{target: commands + "dance", token: owner}, 404, "unknown command"},
		{testRequest{target: commands + "kick%201", token: owner}, 404, "unknown command"},
		{testRequest{target: commands + "kick", token: owner}, 400, "usage: kick ID"},
		{testRequest{target: commands + "kick", token: owner, body: `{"id": 1}`}, 400, "unknown field"},
		{
			testRequest{target: commands + "msg", token: owner, body: `{"args": "` + strings.Repeat("x", MaxRequest) + `"}`},
			400, "too large",
		},
		{testRequest{target: commands + "kick", token: owner, body: `{"args": "9"}`}, 422, "no player 9"},
		{
			testRequest{target: commands + "login", body: `{"name": "Ann", "args": "correct horse"}`, from: "203.0.113.5:1"},
			403, "unencrypted",
		},
		{testRequest{target: "GET /api/commands/kick", token: owner}, 405, ""},
		{testRequest{target: "GET /api/chat"}, 401, "You must login first"},
		{testRequest{target: "GET /api/status"}, 200, `"transport":"tcp"}]`},
		{testRequest{target: "GET /api/status", token: owner}, 200, `"address":"203.0.113.5"`},
		{testRequest{target: "GET /healthz"}, 200, "ok"},
		{testRequest{target: "GET /metrics"}, 200, "\nberm_riders 1\n"},
		{testRequest{target: "GET /metrics"}, 200, "\nberm_connections_total 1\n"},
		{testRequest{target: "GET /"}, 200, "<title>Berm"},
		{testRequest{target: "GET /web-token"}, 404, ""},
	} {
		s.expect(t, c.testRequest, c.status, c.text)
	}
}

func TestOtherSitesAndUnknownNamesAreRefused(t *testing.T) {
	s := start(t)
	for host, status := range map[string]int{
		"localhost:8080": 200, "[::1]:8080": 200, "192.168.1.7": 200, "Berm.example.org.": 200,
		"rebound.example:8080": 421, "localhost.rebound.example": 421, "127.0.0.1.rebound.example": 421,
	} {
		s.expect(t, testRequest{target: "GET /api/status", host: host}, status, "")
	}
	for site, status := range map[string]int{"same-origin": 200, "same-site": 403, "cross-site": 403} {
		s.expect(t, testRequest{target: "POST /api/commands/stats", token: owner, fetchSite: site}, status, "")
	}
}

func TestALoginEndsByLogoutAgeCrowdingOrRemoval(t *testing.T) {
	for name, end := range map[string]func(*testing.T, site, string){
		"logout": func(_ *testing.T, s site, token string) {
			s.send(testRequest{target: "POST /api/commands/logout", token: token})
		},
		"age":     func(*testing.T, site, string) { time.Sleep(LoginTime + time.Second) },
		"removal": func(_ *testing.T, s site, _ string) { s.Type("rmadmin 1") },
		"crowding": func(t *testing.T, s site, _ string) {
			for range MaxLogins {
				s.login(t)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := start(t)
				stats := testRequest{target: "POST /api/commands/stats", token: s.login(t)}
				s.expect(t, stats, 200, "uptime")
				end(t, s, stats.token)
				s.expect(t, stats, 401, "You must login first")
			})
		})
	}
}

func TestAnEndedLoginSaysWhy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t)
		says := func(token, why string) {
			t.Helper()
			s.expect(t, testRequest{target: "POST /api/commands/stats", token: token}, 401, why)
			s.expect(t, testRequest{target: "GET /api/status", token: token}, 200, why)
		}
		left, old := s.login(t), s.login(t)
		s.send(testRequest{target: "POST /api/commands/logout", token: left})
		time.Sleep(LoginTime + time.Second)
		removed := s.login(t)
		s.Type("rmadmin 1")
		says(left, endedByLogout)
		says(old, endedByAge)
		says(removed, endedByAccount)
		says(start(t).login(t), endedByRestart)
	})
}

func TestWhatWasMeantForAnEarlierStartIsNotMistaken(t *testing.T) {
	before, s := start(t).Instance(), start(t)
	s.Join("Bob", "203.0.113.5", nil).Say("the first since")
	s.expect(t, testRequest{target: "GET /api/chat?after=1&instance=" + before, token: owner}, 200, "the first since")
	kick := func(instance string) testRequest {
		return testRequest{target: "POST /api/commands/kick", token: owner, body: `{"args": "1", "instance": "` + instance + `"}`}
	}
	s.expect(t, kick(before), 409, "nothing was done")
	s.expect(t, kick(s.Instance()), 200, "Bob was kicked")
}

func TestGuessesShareTheConsolesThrottle(t *testing.T) {
	s := start(t)
	guess := testRequest{target: "POST /api/commands/login", body: `{"name": "Ann", "args": "guess"}`}
	for range throttle.Burst - 1 {
		s.expect(t, guess, 401, action.TextPassword)
	}
	s.Join("Ann", "127.0.0.1", nil).Type("login guess")
	s.expect(t, guess, 429, action.TextThrottled)
}

func TestChatWaitsForALineAndOnlyForAnAdmin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t)
		token := s.login(t)
		s.expect(t, testRequest{target: "GET /api/chat", token: token}, 200, `{"lines":[],`)
		time.AfterFunc(time.Second, func() { s.Type("msg hello") })
		s.expect(t, testRequest{target: "GET /api/chat", token: token}, 200, `"text":"hello"`)
		time.AfterFunc(time.Second, func() { s.Type("rmadmin 1"); s.Type("msg not for Ann") })
		s.expect(t, testRequest{target: "GET /api/chat?after=1", token: token}, 401, "You must login first")
	})
}

func TestStartKeepsItsTokenAndRefusesAWeakOne(t *testing.T) {
	s, folder := start(t), t.TempDir()
	served, err := Start(Site{Console: s.Console}, config.Admin{Web: "0"}, folder)
	if err != nil {
		t.Fatal(err)
	}
	defer served.Close()
	path := filepath.Join(folder, "web-token")
	first, _ := os.ReadFile(path)
	if again, _, err := loadToken(folder); err != nil || again+"\n" != string(first) ||
		!strings.HasPrefix(served.URL(), "http://127.0.0.1:") {
		t.Errorf("%s has the token %q, and then %q: %v", served.URL(), first, again, err)
	}
	testkit.Write(t, path, "\n")
	if _, err := Start(Site{Console: s.Console}, config.Admin{Web: "0"}, folder); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("an empty token gave %v", err)
	}
}

func TestReadsATokenOfVersion1(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	if token, _, err := loadToken(folder); err != nil || token != "THISISAFIXTUREANDNOSECRET2" {
		t.Errorf("the token is %q: %v", token, err)
	}
}

func FuzzCommandBody(f *testing.F) {
	f.Add("ban", `{"args": "1 ip 7"}`)
	f.Add("help", `[`)
	s := consoletest.Start(f, console.Options{})
	a := &api{Site: Site{Console: s.Console}, tokens: newTokens(owner)}
	f.Fuzz(func(t *testing.T, name, body string) {
		r, w := httptest.NewRequest("POST", "/", strings.NewReader(body)), httptest.NewRecorder()
		r.SetPathValue("name", name)
		a.command(w, r)
		public := strings.EqualFold(name, "help") || strings.EqualFold(name, "banner")
		if !json.Valid(w.Body.Bytes()) || w.Code == http.StatusOK && !public {
			t.Errorf("a stranger got %d %s", w.Code, w.Body)
		}
	})
}
