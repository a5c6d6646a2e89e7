package explain

import (
	"errors"
	"fmt"
	"os"
	"testing"

	"berm/assets/library"
	"berm/config"
	"berm/game/level"
	"berm/game/replay"
	"berm/game/sandbox"
	"berm/game/script"
	"berm/game/xmldoc"
	"berm/ui/locale"
)

func second[T any](_ T, err error) error { return err }

func TestAFaultyFileIsToldWithItsNameAndLine(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"loud.toml": "[sound]\nmaster = 101\n", "typo.toml": "\nvolume = 1\n", "new.toml": "version = 99\n", "text.rpl": "no replay at all",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	settings := func(name string) config.File[config.Game] { return config.GameFile(name, config.Dirs{}) }
	for want, err := range map[string]error{
		"loud.toml: line 2: sound.master: 101 is not between 0 and 100.":        second(settings("loud.toml").Load()),
		"new.toml: line 1: version: 99 was written by a newer release of Berm.": second(settings("new.toml").Load()),
		"The settings were not saved: typo.toml: line 2: volume: unknown key.":  settings("typo.toml").Edit(func(*config.Game) {}),
		"text.rpl: it is not an X-Moto replay.":                                 second(replay.ReadFile("text.rpl")),
		"The level has no id.":                                                  second(level.Parse([]byte("<level/>"))),

		`The level needs X-Moto "9", and Berm knows levels up to 0.6.3.`: second(level.Parse([]byte(`<level id="a" rversion="9"/>`))),

		`A name is 1 to 16 printable characters, and "" is not.`: config.CheckName(""),
	} {
		if got := Error(locale.English(), err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAReasonInsideAnotherIsToldWithIt(t *testing.T) {
	crowded := &xmldoc.LineError{Line: 7, Err: &level.LimitError{Part: level.PartBlocks, Max: 10}}
	greedy := &script.Error{Err: &sandbox.PositionError{Where: "script:3: ", Err: sandbox.ErrMemory}}
	for want, err := range map[string]error{
		"a.lvl: line 7: the level has more than 10 blocks.":                               &library.FileError{Path: "a.lvl", Err: crowded},
		"The level that was sent is unusable: line 7: the level has more than 10 blocks.": &library.FetchedError{Err: crowded},

		"The level's script failed: script:3: it uses more than 32 MiB of memory.": greedy,
		"The level's script failed: Tick did not return true.":                     &script.Error{Err: errors.New("Tick did not return true")},
		`"a": the level here is another version.`:                                  &library.IDError{ID: "a", Err: library.ErrOtherVersion},
		"The second try: the level has no id.":                                     fmt.Errorf("the second try: %w", level.ErrNoID),
	} {
		if got := Error(locale.English(), err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
