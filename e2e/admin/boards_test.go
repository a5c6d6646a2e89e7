//go:build e2e && linux

package admin

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/e2e/harness/chromium"
	"berm/e2e/testkit"
	"berm/game/profile"
	"berm/game/replay"
	"berm/game/run"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/server/boards"
)

// fillBoards enters the campaign's runs on some levels. Each rider rolls for longer before the finish than the one
// before, and is left out where that spoils the run.
func (m *machine) fillBoards(riders ...string) {
	m.t.Helper()
	levels := library.Open(library.Sources{})
	defer levels.Close()
	store := testkit.Must(boards.Open(boards.Options{Folder: m.home, Levels: race.FromLibrary(levels)}))
	defer store.Close()
	key := identity.New().Fingerprint()
	for _, id := range []string{"berm_summit", "berm_lava_tube", "berm_clockwork", "berm_dune_sea", "berm_riding_school", "berm_washboard"} {
		for i, name := range riders {
			ride := testkit.Must(campaign.Run(id)).Clone()
			if i > 0 {
				ride.Holds = ride.Holds.First(ride.Ticks() - 25*i).Add(run.Hold{Ticks: 500})
			}
			rider := boards.Rider{Key: key, Profile: profile.ID{byte(i + 1)}, Name: name}
			if got := store.Submit(m.t.Context(), rider, testkit.Must(ride.Encode())); i == 0 && got.Ruling != action.RunEntered {
				m.t.Fatalf("the run on %s got the ruling %d", id, got.Ruling)
			}
		}
	}
}

func TestBoardsInChromium(t *testing.T) {
	m := newMachine(t)
	m.fillBoards(markupName, "Zoë", "Mudlark", "風", "Sprocket the Unwise")
	m.write("berm-server.toml", "name = 'Tuesday night dirt'\npassword = 'open sesame'\n")
	m.serve()
	m.Type("week berm_riding_school")
	b := chromium.Start(t, m.Host)
	downloads := t.TempDir()
	b.Do("Browser.setDownloadBehavior", chromium.Params{"behavior": "allow", "downloadPath": downloads})

	b.Open(site + "?level=berm_dune_sea")
	b.See("#lock", "join password")
	b.Screenshot("locked")
	expect(t, &script{host: m.Host}, "lsranking", "You must login first")
	b.Write("#secret", "open sesame")
	b.Press("Enter")
	b.See(".cover", "Dune Sea")
	b.See(".board", markupName)

	b.Click(".board tr:has(a[href='?player=1']) .download")
	var saved []string
	testkit.Eventually(t, "the replay is saved", func() bool {
		saved, _ = filepath.Glob(filepath.Join(downloads, "berm_dune_sea-img_src_x-*.rpl"))
		return len(saved) == 1
	})
	if got, err := replay.Parse(testkit.Must(os.ReadFile(saved[0]))); err != nil || got.Player != markupName || !got.Finished {
		t.Errorf("the download is not that player's replay: %v", err)
	}

	b.Click(".board a[href='?player=1']")
	b.See(".profile", markupName)
	b.Eval("history.back()")
	b.See(".cover", "Dune Sea")

	for _, page := range []struct{ name, query, part, text string }{
		{"home", "", ".week", "Riding School"}, {"levels", "?page=levels", ".cards", "Lava Tube"},
		{"level", "?level=berm_riding_school", ".board", "Zoë"}, {"player", "?player=1", ".board", "Clockwork"},
		{"ranking", "?page=ranking", ".board", "Mudlark"}, {"missing", "?player=99", "#view", "no such player"},
	} {
		b.Resize(1280, 1000)
		b.Open(site + page.query)
		b.See(page.part, page.text)
		b.Await("[...document.querySelectorAll('level-picture')].every((p) => p.shadowRoot.firstChild.hasAttribute('width'))")
		if b.Eval("document.querySelector('main img') === null") != "true" {
			t.Errorf("%s holds a player's markup", page.name)
		}
		b.Screenshot(page.name)
		b.Resize(390, 1000)
		fitsAPhone(t, b)
		b.Screenshot(page.name + "-phone")
	}

	b.Click("nav [data-page=ranking]")
	b.See(".board", markupName)
	b.Click("#logout")
	b.See("#lock", "join password")
	if strings.Contains(b.Eval("document.body.textContent"), markupName) {
		t.Error("a name stays on the page after the logout")
	}
}

func TestAnInviteOpensTheBoards(t *testing.T) {
	m := newMachine(t)
	m.serve("--invite")
	invite := m.server.Await(`invite: (\S+)\n`)[1]
	for body, want := range map[string]int{`{"secret": "` + invite + `"}`: 200, `{"secret": "berm"}`: 401} {
		response, err := httpClient(m.Host).Post(site+"api/enter", "application/json", strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%s gave %d, want %d", body, response.StatusCode, want)
		}
	}
	expect(t, &script{host: m.Host}, "lsranking", "You must login first")
}
