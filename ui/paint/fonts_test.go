package paint

import (
	"image"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/text/language"

	"berm/e2e/testkit"
	"berm/ui/paint/typeface"
	"berm/ui/paint/typeface/typefacetest"
)

func TestBuiltInFontsHaveTheEuropeanLanguages(t *testing.T) {
	const (
		letters     = "àâæçéèêëîïôœùûüÿ äöß áíñóú ãõ ìò ąćęłńśźż абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
		punctuation = "„“”‚‘’«»‹›¿¡ºª°…–—−·•×№€%\u00a0\u202f\u2009"
	)
	fonts := newFonts()
	for font, own := range fonts.builtIn {
		face := fonts.face(Font(font), 16)
		for _, r := range letters + strings.ToUpper(letters) + punctuation {
			line := face.shape(string(r))
			if line.runs[0].typeface != own() || text.AppendLazyGlyphs(nil, string(r), face.at(line.runs[0].sizedKey), nil)[0].GID == 0 {
				t.Errorf("font %d lacks %q (%[2]U)", font, r)
			}
		}
	}
}

// withFonts returns a canvas whose Chinese font is as narrow as an i, and whose Japanese one is as wide as an @.
func withFonts(t *testing.T) *Canvas {
	folder := t.TempDir()
	testkit.Write(t, filepath.Join(folder, "han.ttc"), typefacetest.Collection(
		typefacetest.Font{Family: "Noto Sans CJK JP", Characters: "直骨込", Looks: '@'},
		typefacetest.Font{Family: "Noto Sans CJK SC", Characters: "直骨令", Looks: 'i'},
	))
	c := testkit.Must(NewCanvas())
	c.UseFonts(typeface.InFolders(slog.New(slog.DiscardHandler), folder))
	c.Begin(image.Pt(800, 600), 1)
	return c
}

// awaitFamily records frames until a character comes from a family.
func awaitFamily(t *testing.T, c *Canvas, character, want string) {
	t.Helper()
	testkit.Eventually(t, character+" is in "+want, func() bool {
		c.Begin(image.Pt(800, 600), 1)
		c.Text(Rect{W: 100, H: 20}, character, Style{Size: 16})
		return family(c, character) == want
	})
}

func family(c *Canvas, character string) string {
	if t := c.face(Style{Size: 16}).shape(character).runs[0].typeface; t != nil {
		return t.Source.Metadata().Family
	}
	return "bitmap"
}

func TestFontsAreSearchedOnlyForAMissingCharacter(t *testing.T) {
	c := withFonts(t)
	c.Paragraph(Rect{W: 100}, "Größe\u202f: «Привет» Γειά…", Style{Size: 16})
	c.Begin(image.Pt(800, 600), 1)
	if c.fonts.system.search != nil {
		t.Error("a search has started")
	}
}

func TestTextIsMeasuredAndDrawnAgainWhenItsFontArrives(t *testing.T) {
	c, style, long := withFonts(t), Style{Size: 16}, strings.Repeat("直", 12)
	c.Text(Rect{W: 100, H: 20}, "直", style)
	c.shown.steps = append(c.shown.steps, c.now.steps...)
	if got, lines := family(c, "直"), c.Wrap(long, 100, style); got != "bitmap" || len(lines) != 2 {
		t.Fatalf("at first the text is in %s, wrapped as %q", got, lines)
	}
	awaitFamily(t, c, "直", "Noto Sans CJK SC")
	if lines := c.Wrap(long, 100, style); len(lines) != 1 || !c.Changed() {
		t.Errorf("wrapped as %q, to be drawn again: %v", lines, c.Changed())
	}
	if got := family(c, "骨"); got != "Noto Sans CJK SC" {
		t.Errorf("the next character starts out in %s", got)
	}
	c.SetLanguage(language.Japanese)
	awaitFamily(t, c, "直", "Noto Sans CJK JP")
}

func TestTheFontOfARareCharacterDoesNotTakeOverItsScript(t *testing.T) {
	c := withFonts(t)
	awaitFamily(t, c, "込", "Noto Sans CJK JP")
	awaitFamily(t, c, "直", "Noto Sans CJK SC")
}

func TestAFontThatFailsInUseGivesWayToTheNext(t *testing.T) {
	c := withFonts(t)
	awaitFamily(t, c, "直", "Noto Sans CJK SC")
	c.face(Style{Size: 16}).typefaceFor('直').Use(func() { panic("index out of range") })
	awaitFamily(t, c, "直", "Noto Sans CJK JP")
}
