package main

import (
	"path/filepath"
	"strings"
	"testing"

	"berm/e2e/testkit"
)

func TestNetcheckFailsInThePlayersLanguage(t *testing.T) {
	for language, want := range map[string]string{"en": "is not a number up to 65535", "fr": "pas un nombre jusqu’à 65535"} {
		home := t.TempDir()
		t.Setenv("BERM_HOME", home)
		testkit.Write(t, filepath.Join(home, "berm.toml"), "language = '"+language+"'")
		root := newRootCommand()
		root.SetArgs([]string{"netcheck", "127.0.0.1:99999"})
		if err := root.ExecuteContext(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("in %s: %v", language, err)
		}
	}
}
