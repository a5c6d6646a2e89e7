package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/e2e/testkit"
)

func TestTheDesktopsFileBecomesAnAbsolutePath(t *testing.T) {
	for arg, path := range map[string]string{
		"--host.lvl": "--host.lvl", "100%.RPL": "100%.RPL", "file:///a%20b/c%C3%B4te.lvl": "/a b/côte.lvl",
	} {
		if got, err := itemToOpen(arg); got != testkit.Must(filepath.Abs(path)) || err != nil {
			t.Errorf("%s gives %q, %v", arg, got, err)
		}
	}
}

// Windows cuts a link or a file's name that holds a quote into several arguments.
func TestNoLinkOrFileSmugglesInAFlagOrACommand(t *testing.T) {
	home := t.TempDir()
	t.Setenv("BERM_HOME", home)
	for args, want := range map[string]string{
		"open -- berm://join/a --host": "only one", "open -- a.lvl --config=x": "only one",
		"open -- --version": "is not a berm: link", "open -- import": "is not a berm: link",
		"berm://join/a import": "only one", "berm://join/a --host": "only joins", "berm://join/a --config x": "only joins",
		"berm://join/a --join b": "only joins", "berm://join/a --name x": "only joins", "berm://join/a --level x": "only joins",
	} {
		root := newRootCommand()
		root.SetArgs(strings.Fields(args))
		if err := root.Execute(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("berm %s: %v", args, err)
		}
	}
	if written := testkit.Must(os.ReadDir(home)); len(written) > 0 {
		t.Errorf("%v was written", written)
	}
}
