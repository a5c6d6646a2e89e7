//go:build e2e && soak && linux

package soak_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"berm/config"
	"berm/e2e/testkit"
)

// writeSettings gives the server in a home races of one mode.
func writeSettings(t *testing.T, home string, mode config.Mode) {
	testkit.Write(t, filepath.Join(home, "berm-server.toml"), fmt.Sprintf(`
		[race]
		mode = '%s'
		levels = ['_iL00_', 'berm_clockwork', '_iL04_']
		time_limit = 8
		minutes = 1
		vote = true
		bots = 8
		[admin]
		web = '8080'`, mode))
}

// admin is the server's owner at its web page.
type admin struct {
	*meter
	crowd *crowd
	home  string
	token string

	mode, rounds int    // the index of the races' mode, and how many rounds of it there had been when it was chosen
	accepted     string // the id of the level that was accepted last
}

func (a *admin) work(ctx context.Context) {
	a.token = strings.TrimSpace(string(testkit.Must(os.ReadFile(filepath.Join(a.home, "web-token")))))
	for ; ctx.Err() == nil; time.Sleep(sampleTime) {
		a.changeMode()
		a.judgeOffers()
		for _, page := range []string{"status", "boards", "levels", "ranking", "board?level=" + boardLevel, "outline?level=" + boardLevel} {
			a.request(http.MethodGet, page, "")
		}
	}
}

// changeMode goes on to the next mode once a round of this one has been raced.
func (a *admin) changeMode() {
	modes := config.Modes()
	if a.crowd.counted(roundsOf(modes[a.mode])) == a.rounds {
		return
	}
	a.mode = (a.mode + 1) % len(modes)
	a.rounds = a.crowd.counted(roundsOf(modes[a.mode]))
	writeSettings(a.t, a.home, modes[a.mode])
	a.command("reloadrules", "")
}

func (a *admin) judgeOffers() {
	listed := regexp.MustCompile(`"number":\s*(\d+),\s*"level":\s*"(\w+)"`)
	for _, offer := range listed.FindAllStringSubmatch(a.command("lsoffers", ""), -1) {
		if rand.N(2) == 0 {
			a.command("reject", offer[1])
			a.crowd.count("levels rejected", 1)
			continue
		}
		if a.accepted != "" {
			a.command("rmlevel", a.accepted)
		}
		a.command("accept", offer[1])
		a.accepted = offer[2]
		a.crowd.count("levels accepted", 1)
	}
}

func (a *admin) command(name, args string) string {
	return a.request(http.MethodPost, "commands/"+name, fmt.Sprintf(`{"args": %q}`, args))
}

func (a *admin) request(method, path, body string) string {
	request := testkit.Must(http.NewRequestWithContext(a.t.Context(), method, "http://127.0.0.1:8080/api/"+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+a.token)
	answer, err := a.client.Do(request)
	if err != nil {
		a.t.Errorf("%s: %v", path, err)
		return ""
	}
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	if err != nil || answer.StatusCode != http.StatusOK {
		a.t.Errorf("%s %s: %s %s, %v", path, body, answer.Status, text, err)
	}
	return string(text)
}
