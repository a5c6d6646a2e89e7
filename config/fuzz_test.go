package config_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"berm/config"
	"berm/e2e/testkit"
)

// FuzzEdit loads any text as each program's settings. An edit then either takes effect, or is refused and changes nothing.
func FuzzEdit(f *testing.F) {
	f.Add("version = 1\r\n[sound] # mine\r\nmusic = 30\r\n[levels]\r\nfavourites = [\n 'a', # first\n 'b',\n]\n")
	f.Add("\ufeffsound = { music = 1 }\nlevels.favourites = []\n[[internet.turn]]\nurl = 'turn:example.org'\n")
	f.Add("name = 'Ours'\n[race]\nmode = 'knockout'\nbots = 3\n")
	f.Fuzz(func(t *testing.T, text string) {
		path := testkit.Write(t, filepath.Join(t.TempDir(), "settings.toml"), text)
		if server, _ := (config.File[config.Server]{Path: path}).Load(); server.Validate() != nil {
			t.Errorf("the server got %+v", server)
		}
		file := config.File[config.Game]{Path: path}
		if err := file.Edit(func(g *config.Game) { music(g); favourites("b", "c")(g) }); err != nil {
			if now := string(testkit.Must(os.ReadFile(path))); now != text {
				t.Errorf("refused with %v, yet the file is now %q", err, now)
			}
			return
		}
		if game, err := file.Load(); err != nil || game.Sound.Music != 5 || !slices.Equal(game.Levels.Favourites, []string{"b", "c"}) {
			t.Errorf("the edit is lost, %v:\n%s", err, testkit.Must(os.ReadFile(path)))
		}
	})
}
