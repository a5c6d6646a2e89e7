package locale_test

import (
	"strings"
	"testing"

	"golang.org/x/text/language"

	"berm/ui/locale"
)

// FuzzParse reads a player's own translation. Whatever it holds, a sentence keeps its values.
func FuzzParse(f *testing.F) {
	f.Add([]byte(`msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);\n"

msgid "%s has %d"
msgstr "%[2]d hat %[1]s"

msgctxt "level"
msgid "Go"
msgstr "Los"

msgid "%d level"
msgid_plural "%d levels"
msgstr[0] "%d a"
msgstr[1] "%d b"
msgstr[2] "%d c"
`), 21)
	f.Fuzz(func(t *testing.T, file []byte, count int) {
		catalogue, err := locale.Parse(language.German, file)
		if err != nil {
			return
		}
		tr := locale.English()
		tr.SetCatalogue(catalogue)
		if text := tr.T("%s has %d", "Ann", 7); !strings.Contains(text, "Ann") || !strings.Contains(text, "7") {
			t.Errorf("the sentence is %q", text)
		}
		if tr.N("%d level", "%d levels", count) == "" {
			t.Errorf("there is no sentence for %d", count)
		}
	})
}
