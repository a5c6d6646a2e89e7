package config_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"berm/config"
	"berm/e2e/testkit"
)

type edit = func(*config.Game)

func music(g *config.Game) { g.Sound.Music = 5 }

func drive(g *config.Game) { g.Seat1.Keys.Drive = "W" }

func favourites(ids ...string) edit { return func(g *config.Game) { g.Levels.Favourites = ids } }

func relays(urls ...string) edit {
	return func(g *config.Game) {
		g.Internet.TURN = nil
		for _, url := range urls {
			g.Internet.TURN = append(g.Internet.TURN, config.TURNServer{URL: url, Username: "u", Password: "p"})
		}
	}
}

type editCase struct {
	edit       edit
	text, want string
}

func editCases() map[string]editCase {
	const list, relay = "[levels]\nfavourites = ", "[[internet.turn]] # mine\nurl = 'turn:a:1'\nusername = 'u'\npassword = 'p'\n"
	return map[string]editCase{
		"a value":       {music, "# top\n[sound] # a\n  music   =  0x10 # b\n", "# top\n[sound] # a\n  music   =  5 # b\n"},
		"no change":     {music, "sound.music = +5", "sound.music = +5"},
		"the default":   {func(g *config.Game) { g.Sound.Music = 60 }, "sound.music = 1 # a\n", "sound.music = 60 # a\n"},
		"other case":    {music, "[Sound]\n'MUSIC' = 1\n", "[Sound]\n'MUSIC' = 5\n"},
		"both cases":    {music, "[sound]\nMusic = 1\nmusic = 1\n", "[sound]\nMusic = 5\nmusic = 5\n"},
		"inline":        {music, "sound = {music=1, master=2} # a\n", "sound = {music=5, master=2} # a\n"},
		"a new key":     {music, "[Sound]\n\tmaster = 1 # a\n\n# b\n[video]\n", "[Sound]\n\tmaster = 1 # a\n\tmusic = 5\n\n# b\n[video]\n"},
		"a first key":   {music, "[ sound ] # a\n[video]\n", "[ sound ] # a\nmusic = 5\n[video]\n"},
		"a new table":   {music, "[video]\n# [sound]\n", "[video]\n# [sound]\n\n[sound]\nmusic = 5\n"},
		"no last break": {music, "# a\n[sound]\nmaster = 1", "# a\n[sound]\nmaster = 1\nmusic = 5"},
		"new dotted":    {music, "Sound . master = 1\nvideo.ghost = true\n", "Sound . master = 1\nSound.music = 5\nvideo.ghost = true\n"},
		"dotted below": {
			drive, "[seat1]\nkeys.turn = 'T'\npad.turn = 'B'\n", "[seat1]\nkeys.turn = 'T'\nkeys.drive = \"W\"\npad.turn = 'B'\n",
		},
		"new inline":    {music, "sound = { master = 1 }\n", "sound = { master = 1, music = 5 }\n"},
		"empty inline":  {drive, "seat1 = {}\n", "seat1 = {keys.drive = \"W\"}\n"},
		"nested inline": {drive, "seat1 = { keys = { turn = 'T' } }\n", "seat1 = { keys = { turn = 'T', drive = \"W\" } }\n"},
		"a lookalike": {
			music, "levels.own_folder = '''\n[sound]\nmusic = 1'''\n",
			"levels.own_folder = '''\n[sound]\nmusic = 1'''\n\n[sound]\nmusic = 5\n",
		},
		"quotes": {
			func(g *config.Game) { g.Network.GameName = `"山田\` },
			"network.game_name = 'a'\n", `network.game_name = "\"山田\\"` + "\n",
		},

		"append":       {favourites("a", "b"), list + "[ 'a' ]\n", list + "[ 'a', \"b\" ]\n"},
		"append a row": {favourites("a", "b"), list + "[\n    'a', # x\n]\n", list + "[\n    'a', # x\n    \"b\",\n]\n"},
		"add a comma":  {favourites("a", "b"), list + "[\n 'a' # x, y\n]\n", list + "[\n 'a', # x, y\n \"b\"\n]\n"},
		"a first row":  {favourites("a"), list + "[\n  # none\n]\n", list + "[\n  # none\n  \"a\",\n]\n"},
		"drop first":   {favourites("b"), list + "['a', 'b']\n", list + "['b']\n"},
		"drop last":    {favourites("a"), list + "[ 'a', 'b' ]\n", list + "[ 'a' ]\n"},
		"drop a row":   {favourites("a", "c"), list + "[\n 'a', # x\n 'b',\n 'c'\n]\n", list + "[\n 'a', # x\n 'c'\n]\n"},
		"drop noted":   {favourites("a"), list + "[\n 'a',\n 'b' # x\n]\n", list + "[\n 'a'\n # x\n]\n"},
		"comma first":  {favourites("b"), list + "[ 'a'\n , 'b'\n]\n", list + "[ \n 'b'\n]\n"},
		"drop the key": {favourites(), "levels = { favourites = ['a'], own_folder = 'x' }\n", "levels = { own_folder = 'x' }\n"},

		"beside tables": {
			func(g *config.Game) { g.Internet.Rendezvous = "r" }, relay, relay + "\n[internet]\nrendezvous = \"r\"\n",
		},
		"other tables": {
			relays("turn:b:1"), relay, "# mine\n\n[internet]\nturn = [{ url = \"turn:b:1\", username = \"u\", password = \"p\" }]\n",
		},
	}
}

func TestEditTouchesOnlyWhatChanges(t *testing.T) {
	asWindowsSaves := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	for name, c := range editCases() {
		for text, want := range map[string]string{c.text: c.want, asWindowsSaves(c.text): asWindowsSaves(c.want)} {
			file := gameFileHolding(t, text)
			err := file.Edit(c.edit)
			if got, _ := os.ReadFile(file.Path); err != nil || string(got) != want {
				t.Errorf("%s: %v\n got %q\nwant %q", name, err, got, want)
			}
		}
	}
}

func TestAnyEditsOfAnyLayoutLoadAgainAndKeepTheComments(t *testing.T) {
	var texts []string
	edits := []edit{
		relays(), relays("turn:a:1", "turn:b:2"), favourites([]string{}...), favourites("c", "b", "a", "a"),
		func(g *config.Game) { g.Seat1.Pad.Drive, g.Internet.STUN = "X", []string{} },
		func(g *config.Game) { g.Video.Quality, g.Levels.OwnFolder = config.QualityLow, "C:\\a\tb" },
	}
	cases := editCases()
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		texts, edits = append(texts, cases[name].text), append(edits, cases[name].edit)
	}
	file, comment := gameFileHolding(t, ""), regexp.MustCompile(`#.*`)
	for seed := range 200 {
		text := texts[seed%len(texts)]
		testkit.Write(t, file.Path, text)
		want, _ := file.Load()
		for _, change := range rapid.SliceOfN(rapid.SampledFrom(edits), 1, 6).Example(seed) {
			change(&want)
			if err := file.Edit(change); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		got, err := file.Load()
		now, _ := os.ReadFile(file.Path)
		diff := cmp.Diff(want, got, cmpopts.EquateEmpty())
		if err != nil || diff != "" || !slices.Equal(comment.FindAllString(text, -1), comment.FindAllString(string(now), -1)) {
			t.Fatalf("seed %d: %v\n%s\n%s", seed, err, diff, now)
		}
	}
}

func TestANewFileHoldsItsVersionAndNoDefaults(t *testing.T) {
	file := config.ServerFile("", config.Dirs{Settings: filepath.Join(t.TempDir(), "new")})
	err := file.Edit(func(s *config.Server) { s.Name, s.Race.Rounds = "Friday", 3 })
	if got, _ := os.ReadFile(file.Path); err != nil || string(got) != "version = 1\nname = \"Friday\"\n\n[race]\nrounds = 3\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnEditThatWouldNotLoadIsRefused(t *testing.T) {
	file := gameFileHolding(t, "# mine\n")
	err := file.Edit(func(g *config.Game) { g.Sound.Music = 101 })
	if got, _ := os.ReadFile(file.Path); err == nil || string(got) != "# mine\n" {
		t.Errorf("got %q, %v", got, err)
	}
}
