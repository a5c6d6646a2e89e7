package paint_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"berm/e2e/testkit"
	"berm/ui/paint"
	"berm/ui/paint/bidi"
)

func newCanvas() (*paint.Canvas, paint.Style) {
	c := testkit.Must(paint.NewCanvas())
	c.Begin(image.Pt(800, 600), 1)
	return c, paint.Style{Size: 16}
}

func TestLinesBreakWhereTheirScriptAllows(t *testing.T) {
	c, style := newCanvas()
	for text, whole := range map[string][]string{
		"你好，世界。这是「测试」吗？是的！请按Enter键继续。":                               {"好，", "界。", "「测", "试」", "吗？", "的！", "Enter", "续。"},
		"こんにちは、世界。ちょっと待って！ゴールです。":                                    {"は、", "界。", "ちょっ", "て！", "ゴー", "す。"},
		"오늘 저녁에 같이 달려요 친구들":                                          {"저녁에", "달려요", "친구들"},
		"Il dit «\u00a0oui\u00a0» à 12\u202f% et non\u00a0! ou si ?": {"«\u00a0oui\u00a0»", "12\u202f%", "non\u00a0!", "si ?"},
		"In X-Moto you type /help or a/b for more":                   {"X-Moto", "/help", "a/b"},
	} {
		for width := 60.0; width < 200; width += 3 {
			lines := c.Wrap(text, width, style)
			for _, piece := range whole {
				if !strings.Contains(strings.Join(lines, "\n"), piece) {
					t.Fatalf("%q is divided in %q", piece, lines)
				}
			}
		}
	}
	if lines := c.Wrap("Berm 是一个摩托车越野游戏", 110, style); !slices.Equal(lines, []string{"Berm 是一个摩", "托车越野游戏"}) {
		t.Errorf("Chinese after a space is wrapped as %q", lines)
	}
}

func TestAnyTextWrapsWithoutLossAndFits(t *testing.T) {
	c, style := newCanvas()
	pieces := rapid.SampledFrom([]string{
		"word", " ", "\n", "。", "世界", "שלום", "لا", "\u064e", "١", "e\u0301", "\u200d", "👩", "(", "\u2067", "\u2069", "\u202e", "\u00a0",
	})
	visible := func(s string) string {
		return strings.Join(strings.FieldsFunc(s, func(r rune) bool { return r == ' ' || r == '\n' || bidi.IsControl(r) }), "")
	}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 40).Draw(t, "text"), "")
		width := rapid.Float64Range(80, 200).Draw(t, "width")
		c.Begin(image.Pt(800, 2000), 1)
		c.Paragraph(paint.Rect{W: width}, text, style)
		if lines := c.Wrap(text, width, style); visible(strings.Join(lines, "")) != visible(text) || len(c.Overflows()) > 0 {
			t.Fatalf("wrapped as %+q, with overflows %+q", lines, c.Overflows())
		}
		c.Layout(text, style).Spans(0, len(text))
		c.Text(paint.Rect{W: width - 100}, text+"\xff", style)
	})
}

func TestALabelShrinksALittleBeforeItIsCut(t *testing.T) {
	c, style := newCanvas()
	const label = "Einstellungen speichern"
	full := c.Width(label, style)
	if used := c.Text(paint.Rect{W: 0.85 * full, H: 20}, label, style); used > 0.85*full+0.5 || used < 0.8*full || len(c.Overflows()) > 0 {
		t.Errorf("it takes %v of %v, with overflows %q", used, full, c.Overflows())
	}
	c.Text(paint.Rect{W: 0.75 * full, H: 20}, label, style)
	if want := []paint.Overflow{{label, paint.CutShort}}; !slices.Equal(c.Overflows(), want) {
		t.Errorf("overflows %q", c.Overflows())
	}
}

func TestTextsThatDoNotFitAreListed(t *testing.T) {
	c, style := newCanvas()
	for range 2 { // the second frame comes from the caches
		c.Begin(image.Pt(800, 600), 1)
		c.Text(paint.Rect{X: 700, Y: 580, W: 100, H: 20}, "fits", style.At(paint.End))
		c.Text(paint.Rect{Y: 50, W: 100, H: 6}, "flat", style)
		c.Text(paint.Rect{X: 790, W: 100, H: 20}, "right", style)
		c.Paragraph(paint.Rect{Y: 575, W: 40}, "one two", style)
		c.Paragraph(paint.Rect{W: 40, H: 30}, "one two", style)
		c.Clipped(paint.Rect{W: 30, H: 100}, func() {
			c.Text(paint.Rect{Y: 900, W: 100, H: 20}, "scrolled away", style)
			c.Text(paint.Rect{W: 100, H: 20}, "half hidden", style)
		})
		if lines := c.Excerpt("one two three", 45, 2, style); len(lines) != 2 || !strings.HasSuffix(lines[1], "…") {
			t.Errorf("the excerpt is %q", lines)
		}
		want := []paint.Overflow{
			{"flat", paint.TooTall}, {"right", paint.Outside}, {"two", paint.Outside}, {"one two", paint.TooTall},
			{"half hidden", paint.Clipped}, {"one two three", paint.CutShort},
		}
		if !slices.Equal(c.Overflows(), want) {
			t.Errorf("overflows %q", c.Overflows())
		}
	}
}

func TestCaretAndSelectionFollowTheDirection(t *testing.T) {
	c, style := newCanvas()
	const latin, hebrew = "go ", "שלום"
	layout, left, right := c.Layout(latin+hebrew, style), c.Width(latin, style), c.Width(latin+hebrew, style)
	first := layout.Caret(len(latin + "ש"))
	if end := layout.Caret(len(latin + hebrew)); end != left || first <= (left+right)/2 || first >= right {
		t.Errorf("the Hebrew lies from %v to %v; the caret is at %v after its first letter, and at %v after its last", left, right, first, end)
	}
	if spans := layout.Spans(0, len(latin+"ש")); !slices.Equal(spans, []paint.Span{{0, left}, {first, right}}) {
		t.Errorf("the selection covers %v", spans)
	}
}

func BenchmarkWrapAMessage(b *testing.B) {
	c, style := newCanvas()
	for i := 0; b.Loop(); i++ {
		c.Wrap(strings.Repeat("well done, שלום 世界。 ", 8), float64(300+i%4000), style)
	}
}
