package register

import (
	"crypto/rand"
	"slices"
	"testing"

	"golang.org/x/sys/windows/registry"

	"berm/e2e/testkit"
)

func TestRemovingLeavesOnlyWhatOtherProgramsRegistered(t *testing.T) {
	root := `Software\BermTest` + rand.Text()
	c := classes(root + `\`)
	defer func() { _ = classes("").deleteTree(root) }()
	if err := c.set(".rpl", "", "Other.Replay"); err != nil {
		t.Fatal(err)
	}
	if err := c.add(`C:\My Games\berm.exe`); err != nil {
		t.Fatal(err)
	}
	if got := defaultValue(registry.CURRENT_USER, root+`\berm\shell\open\command`); got != `"C:\My Games\berm.exe" open -- "%1"` {
		t.Errorf("a link runs %s", got)
	}
	if c.owner(".lvl") != "Berm.Level" || c.owner(".rpl") != "Other.Replay" {
		t.Errorf("levels belong to %q, and replays to %q", c.owner(".lvl"), c.owner(".rpl"))
	}
	for range 2 {
		if err := c.remove(); err != nil {
			t.Fatal(err)
		}
	}
	key := testkit.Must(registry.OpenKey(registry.CURRENT_USER, root, registry.READ))
	defer key.Close()
	if left := testkit.Must(key.ReadSubKeyNames(0)); !slices.Equal(left, []string{".rpl"}) || c.owner(".rpl") != "Other.Replay" {
		t.Errorf("%q are left, and replays belong to %q", left, c.owner(".rpl"))
	}
}
