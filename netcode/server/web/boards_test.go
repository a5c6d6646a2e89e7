package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/e2e/testkit"
	"berm/game/profile"
	"berm/game/replay"
	"berm/netcode/identity"
	"berm/netcode/internal/throttle"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/server/boards"
)

const (
	dunes  = "berm_dune_sea"
	holder = `../"Zoë"<b>`
)

// withBoards serves boards on which one player has the campaign's run of Dune Sea.
func withBoards(t *testing.T, invited func(string) bool) (site, action.Entry) {
	t.Helper()
	levels := library.Open(library.Sources{})
	t.Cleanup(levels.Close)
	store := testkit.Must(boards.Open(boards.Options{Folder: t.TempDir(), Levels: race.FromLibrary(levels)}))
	t.Cleanup(func() { _ = store.Close() })
	rider := boards.Rider{Key: identity.New().Fingerprint(), Profile: profile.ID{1}, Name: holder}
	verdict := store.Submit(t.Context(), rider, testkit.Must(testkit.Must(campaign.Run(dunes)).Encode()))
	if verdict.Ruling != action.RunEntered {
		t.Fatalf("the run got the ruling %d", verdict.Ruling)
	}
	testkit.Must(store.SetWeek(t.Context(), dunes))
	s := start(t)
	s.handler = Handler(Site{Console: s.Console, Boards: store, Invited: invited}, owner, nil)
	return s, verdict.Best
}

func TestBoardsAsJSON(t *testing.T) {
	s, best := withBoards(t, nil)
	record := fmt.Sprintf(`"time_ms":%d`, 10*best.Ticks)
	for target, want := range map[string]struct {
		status int
		text   string
	}{
		"boards": {200, record}, "boards?skip=1": {200, `{"total":1,"levels":[]}`}, "boards?skip=-1&count=99999999999": {200, record},
		"levels": {200, `"week":{"id":"berm_dune_sea"`}, "ranking": {200, `"records":1`}, "players/1": {200, `"name":"Dune Sea"`},
		"board?level=" + dunes: {200, record}, "board?level=berm_summit": {200, `"entries":[]`}, "outline?level=" + dunes: {200, `"finish"`},
		"board?level=../x": {404, "no such level"}, "outline?level=x": {404, "no such level"}, "board?level=x&version=1": {400, "version"},
		"players/2": {404, "no such player"}, "players/x": {404, "no such player"}, "replays/2": {404, "no such replay"},
	} {
		s.expect(t, testRequest{target: "GET /api/" + target}, want.status, want.text)
	}
	start(t).expect(t, testRequest{target: "GET /api/ranking"}, 404, "keeps no boards")
}

func TestAReplayHasTheBoardsTimeAndAHarmlessName(t *testing.T) {
	s, best := withBoards(t, nil)
	w := s.send(testRequest{target: "GET /api/replays/1"})
	if got, err := replay.Parse(w.Body.Bytes()); err != nil || got.Time != best.Ticks || got.Player != holder || got.Run == nil {
		t.Fatalf("the download is no replay of the entry: %v", err)
	}
	_, disposition, _ := mime.ParseMediaType(w.Header().Get("Content-Disposition"))
	if want := fmt.Sprintf("berm_dune_sea-Zoë_b-%d.%02d.rpl", best.Ticks/100, best.Ticks%100); disposition["filename"] != want {
		t.Errorf("the file is %q, want %q", disposition["filename"], want)
	}
	odd := fileName(replay.Header{Level: "-rf /\r\n\u202e" + strings.Repeat("風", 999), Player: "..\\", Time: 5})
	if want := "rf_" + strings.Repeat("風", 20) + "-player-0.05.rpl"; odd != want {
		t.Errorf("the file is %q, want %q", odd, want)
	}
}

func (s site) setPassword(t *testing.T, password string) {
	t.Helper()
	settings := s.Game.Settings()
	settings.Password = password
	if err := s.Game.Reconfigure(settings); err != nil {
		t.Fatal(err)
	}
}

func entering(secret string) testRequest {
	return testRequest{target: "POST /api/enter", body: `{"secret": "` + secret + `"}`}
}

func (s site) enter(t *testing.T, secret string) string {
	t.Helper()
	var answer struct{ Token string }
	if w := s.send(entering(secret)); json.Unmarshal(w.Body.Bytes(), &answer) != nil || answer.Token == "" {
		t.Fatalf("entering gave %s", w.Body)
	}
	return answer.Token
}

func TestALockedServerShowsNamesOnlyAfterALogin(t *testing.T) {
	s, _ := withBoards(t, func(text string) bool { return text == "the invite" })
	s.Join("Bob", "203.0.113.5", nil)
	for _, secret := range []string{"the invite", "the password"} {
		s.expect(t, entering("a guess"), 401, "")
		member := s.enter(t, secret)
		for _, path := range []string{
			"boards", "levels", "ranking", "players/1", "replays/1", "board?level=" + dunes, "outline?level=" + dunes,
		} {
			for token, status := range map[string]int{"": 401, member + "0": 401, member: 200, owner: 200} {
				s.expect(t, testRequest{target: "GET /api/" + path, token: token}, status, "")
			}
		}
		s.expect(t, testRequest{target: "GET /api/status?find=Bo"}, 200, `"found":0,"players":[],"levels":[]`)
		s.expect(t, testRequest{target: "GET /api/status", token: member}, 200, `"Bob"`)
		s.expect(t, testRequest{target: "POST /api/commands/lsplayers", token: member}, 401, "")
		s.setPassword(t, "the password")
	}
	s.expect(t, entering("the invite"), 401, "")
}

func TestAMembersLoginIsThrottledAndEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t)
		s.setPassword(t, "first")
		status := testRequest{target: "GET /api/status", token: s.enter(t, "first")}
		s.setPassword(t, "second")
		s.expect(t, status, 200, `"hidden":true,"login_ended":"`+endedByLock)
		status.token = s.enter(t, "second")
		time.Sleep(MemberTime + time.Second)
		s.expect(t, status, 200, `"hidden":true,"login_ended":"`+endedByAge)

		afar := entering("second")
		afar.from = "203.0.113.5:1"
		s.expect(t, afar, 403, "unencrypted")
		for range throttle.Burst {
			s.expect(t, entering("a guess"), 401, "")
		}
		s.expect(t, entering("second"), 429, "")
	})
}

func TestSlowJobsGetHalfOfOneCoreAndABoundedQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, began, results := newWorker(), time.Now(), make(chan error, MaxWaiting)
		job := func() error {
			time.Sleep(time.Second)
			return nil
		}
		for range MaxWaiting {
			go func() { results <- w.do(context.Background(), job) }()
		}
		synctest.Wait()
		if err := w.do(t.Context(), job); !errors.Is(err, errBusy) {
			t.Errorf("one too many got %v", err)
		}
		for range MaxWaiting {
			if err := <-results; err != nil {
				t.Error(err)
			}
		}
		if took := time.Since(began); took != (2*MaxWaiting-1)*time.Second {
			t.Errorf("%d jobs of a second took %v", MaxWaiting, took)
		}
	})
}
