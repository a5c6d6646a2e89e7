//go:build !race

package messages_test

import (
	"os"
	"slices"
	"testing"

	"golang.org/x/text/language"

	"berm/e2e/messages"
	"berm/e2e/testkit"
	"berm/ui/locale"
)

const (
	moduleRoot = "../.."
	template   = moduleRoot + "/ui/locale/languages/berm.pot"
)

func TestTheCatalogueHasExactlyWhatTheGameSays(t *testing.T) {
	testkit.NeedGo(t)
	inventory := testkit.Must(messages.Collect(moduleRoot))
	for _, fault := range inventory.Faults {
		t.Error(fault)
	}
	t.Run("template", func(t *testing.T) {
		compare(t, inventory, testkit.Must(locale.Parse(language.English, testkit.Must(os.ReadFile(template)))))
	})
	for _, l := range locale.Languages(t.TempDir()) {
		catalogue := testkit.Must(l.Load())
		if catalogue == nil {
			continue
		}
		t.Run(l.Code, func(t *testing.T) {
			compare(t, inventory, catalogue)
			for text, forms := range catalogue.Messages() {
				if slices.Contains(forms, "") {
					t.Errorf("%q is not translated", text)
				}
			}
		})
	}
}

func compare(t *testing.T, inventory *messages.Inventory, catalogue *locale.Catalogue) {
	listed := catalogue.Messages()
	for _, m := range inventory.Messages {
		switch forms, found := listed[m.Text]; {
		case slices.Contains(catalogue.Rejected, m.Text):
			t.Errorf("%q has the wrong placeholders", m.Text)
		case !found:
			t.Errorf("%q is missing: run make messages", m.Text)
		case m.Plural != "" && len(forms) != catalogue.Forms:
			t.Errorf("%q has no plural: run make messages", m.Text)
		}
		delete(listed, m.Text)
	}
	for text := range listed {
		t.Errorf("%q is not used: run make messages", text)
	}
}

func TestFaultsInTheSourceAreFound(t *testing.T) {
	testkit.NeedGo(t)
	root := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":           "module berm\ngo 1.26",
		"cmd/berm/main.go": "package main\nfunc main() {}",
		"ui/locale/locale.go": `package locale
			type Text string
			type Translator struct{}
			func (*Translator) T(Text, ...any) string { return "" }`,
		"client/menu.go": `package client
			import ("berm/ui/locale"; "log/slog")
			func labels(tr *locale.Translator, name string) []string {
				slog.Info("making the labels")
				return []string{
					"Quit",
					name + " wins",
					tr.T("%s beats %s", name),
					tr.T("Play"), "row-id",
					"Berm", // Untranslated: a name.
				}
			}`,
	} {
		testkit.Write(t, root+"/"+name, text)
	}
	inventory := testkit.Must(messages.Collect(root))
	want := []string{
		`client/menu.go:6: "Quit" bypasses the catalogue`,
		`client/menu.go:7: " wins" bypasses the catalogue`,
		`client/menu.go:8: "%s beats %s" is given 1 values`,
	}
	if !slices.Equal(inventory.Faults, want) || inventory.Messages[1].Text != "Play" {
		t.Errorf("found the faults %q, and the messages %v", inventory.Faults, inventory.Messages[:2])
	}
}
