package main

import (
	"strings"
	"testing"

	"berm/client/app"
)

func TestAFileIsRiddenOrPlayed(t *testing.T) {
	for arg, want := range map[string]app.Options{"hill.lvl": {Level: "hill.lvl"}, "a b/RUN.RPL": {Replay: "a b/RUN.RPL"}} {
		var got app.Options
		if err := takeFile(newRootCommand(), []string{arg}, &got); err != nil || got != want {
			t.Errorf("%s gives %+v: %v", arg, got, err)
		}
	}
}

func TestOtherArgumentsAreExplained(t *testing.T) {
	t.Setenv("BERM_HOME", t.TempDir())
	for args, want := range map[string]string{
		"levls": `Did you mean "levels"?`, "notes.txt": "not a command, a level", "a.lvl b.lvl": "only one",
		"a.rpl --race": "a replay cannot be",
	} {
		root := newRootCommand()
		root.SetArgs(strings.Fields(args))
		if err := root.Execute(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("berm %s: %v", args, err)
		}
	}
}
