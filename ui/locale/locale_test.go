package locale_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"berm/e2e/testkit"
	"berm/ui/locale"
)

const czech = `# A translator's own file.
#, fuzzy
msgid ""
msgstr ""
"X-Language-Name: Čeština\n"
"Plural-Forms: nplurals=3; plural=(n==1) ? 0 : (n>=2 && n<=4) ? 1 : 2;\n"

msgid "%s beats %s"
msgstr "%[2]s prohrává s "
"%[1]s"

msgctxt "key"
msgid "Left"
msgstr "Vlevo"

msgid "%d level"
msgid_plural "%d levels"
msgstr[0] "%d úroveň"
msgstr[1] "%d úrovně"
msgstr[2] "%d úrovní"

msgctxt "tutorial"
msgid "Tap %s (not %s)."
msgstr "Ne %[2]s, ale %[1]s."

msgid "not saved: %s"
msgstr "neuloženo: %s"

#, fuzzy, c-format
msgctxt "why"
msgid "New"
msgstr "Nevím"

msgid "Untouched"
msgstr ""
`

func speaking(t *testing.T, name, file string) (*locale.Translator, error) {
	folder, tr := t.TempDir(), locale.English()
	testkit.Write(t, filepath.Join(folder, name), file)
	return tr, tr.Choose(folder, "cs_CZ")
}

func TestAPlayersOwnFileIsSpokenHoweverItIsSaved(t *testing.T) {
	for name, file := range map[string]string{
		"cs.po": czech, "CS.PO": "\uFEFF" + strings.ReplaceAll(czech, "\n", "\r\n"), "cs-CZ.po": "\n\n" + czech + "\n\n",
	} {
		tr, err := speaking(t, name, file)
		if err != nil {
			t.Fatal(err)
		}
		cause := locale.Errorf("not saved: %s", fs.ErrClosed)
		for got, want := range map[string]string{
			tr.Catalogue().Name:                  "Čeština",
			tr.T("%s beats %s", "Ann", "Bob"):    "Bob prohrává s Ann",
			tr.T("key|Left") + tr.T("Left"):      "VlevoLeft",
			tr.T("Untouched") + tr.T("why|New"):  "UntouchedNew",
			tr.N("%d level", "%d levels", 1):     "1 úroveň",
			tr.N("%d level", "%d levels", 3):     "3 úrovně",
			tr.N("%d level", "%d levels", 5003):  "5003 úrovní",
			tr.N("%d rider", "%d riders", 3):     "3 riders",
			tr.Ordinal(22):                       "22nd",
			tr.T("%q wins", "שלום"):              "\u2067\"שלום\"\u2069 wins",
			tr.Tutorial("Hi\nTap A (not Up).\n"): "Hi\nNe Up, ale A.\n",
			cause.Error():                        "not saved: file already closed",

			cause.(*locale.Error).In(tr, func(error) string { return "zavřeno" }): "neuloženo: zavřeno", //nolint:errorlint // it is not wrapped
		} {
			if got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
		if !errors.Is(cause, fs.ErrClosed) {
			t.Error("an error does not wrap its cause")
		}
	}
}

func TestAMistakeInAFileIsNamedAndLeavesEnglish(t *testing.T) {
	for mistake, want := range map[[2]string]string{
		{"%[1]s", "%[3]s"}:         `wrong placeholders for "%s beats %s"`,
		{"%[1]s", "100% %[1]s"}:    `wrong placeholders for "%s beats %s"`,
		{"%[1]s", "%[1]9999999s"}:  `wrong placeholders for "%s beats %s"`,
		{"Plural-Forms", "Plural"}: "Plural-Forms",
		{"(n==1)", "(n%0==1)"}:     "Plural-Forms",
		{": 2;", ": 7;"}:           "Plural-Forms",
		{"Vlevo", "Vl\xe9vo"}:      "UTF-8",
	} {
		tr, err := speaking(t, "cs.po", strings.Replace(czech, mistake[0], mistake[1], 1))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "cs.po") {
			t.Errorf("%q: the error is %v", mistake, err)
		}
		if got := tr.T("%s beats %s", "Ann", "Bob"); got != "Ann beats Bob" {
			t.Errorf("%q: got %q", mistake, got)
		}
	}
}

func TestTheNearestVariantOfTheFirstKnownLanguageIsChosen(t *testing.T) {
	folder := t.TempDir()
	testkit.Write(t, filepath.Join(folder, "zh_TW.po"), czech)
	testkit.Write(t, filepath.Join(folder, "notes.txt"), "")
	for wanted, want := range map[string]string{
		"de-AT": "de", "de_CH.UTF-8@euro": "de", "fr_CA": "fr", "es-419": "es", "pt": "pt_BR", "pt_PT": "pt_BR", "PT_br": "pt_BR",
		"zh_CN": "zh_Hans", "zh-Hans-SG": "zh_Hans", "zh": "zh_Hans", "zh-HK": "zh_TW",
		"uk": "en", "ca_ES": "en", "uk ru": "ru", "en-GB de": "en", "C": "en", "": "en", "../../etc": "en",
	} {
		if got := locale.Match(locale.Languages(folder), strings.Fields(wanted)...).Code; got != want {
			t.Errorf("%q gives %s, want %s", wanted, got, want)
		}
	}
}

func TestNumbersDatesAndListsAreTheLanguages(t *testing.T) {
	when := time.Date(2027, time.March, 4, 17, 5, 0, 0, time.UTC)
	for code, want := range map[string]string{
		"en": "1st 2nd 3rd 11th 21st; 2027-03-04 17:05; 1.50; A, B and C; 21 levels",
		"ru": "04.03.2027 17:05; 1,50; A, B и C; 21 уровень",
		"fr": "1er 2e 3e 11e 21e; 04/03/2027",
	} {
		tr := locale.English()
		if err := tr.Choose(t.TempDir(), code); err != nil {
			t.Fatal(err)
		}
		got := strings.Join([]string{
			tr.Ordinal(1) + " " + tr.Ordinal(2) + " " + tr.Ordinal(3) + " " + tr.Ordinal(11) + " " + tr.Ordinal(21),
			tr.DateTime(when), tr.Decimal(1.5, 2), tr.Enumerate([]string{"A", "B", "C"}), tr.N("%d level", "%d levels", 21),
		}, "; ")
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q in it", code, got, want)
		}
	}
}

func TestALabelMakesNoGarbage(t *testing.T) {
	tr := testkit.Must(speaking(t, "cs.po", czech))
	if n := testing.AllocsPerRun(10, func() { _, _ = tr.T("key|Left"), tr.Tutorial("Tap A (not B).") }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
