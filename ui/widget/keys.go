package widget

import (
	"strings"

	"berm/ui/paint"
	"berm/ui/theme"
)

// The on-screen keyboard's rows, in lower case and shifted.
//
// Untranslated: they type addresses and invites too.
const (
	lowerKeys = "1234567890- qwertyuiop/ asdfghjkl:' zxcvbnm,.?!"
	upperKeys = `@#$%&*()[]_ QWERTYUIOP+ ASDFGHJKL;" ZXCVBNM<>=~`
)

// onScreenKeys lets a gamepad or a mouse type.
type onScreenKeys struct {
	field    *Field // nil while closed
	finished *Field // its text was confirmed, and it has not been told yet
	inSight  bool   // the field has been drawn in this frame
	shifted  bool
	focus    Focus
}

func (k *onScreenKeys) takeFinished(f *Field) bool {
	if k.finished != f {
		return false
	}
	k.finished = nil
	return true
}

func (c *Context) drawOnScreenKeys() {
	k, f := &c.keys, c.keys.field
	c.layer(&k.focus, true, func() {
		c.Canvas.Fill(c.Canvas.Bounds(), theme.Veil.Paint())
		r := c.Panel(c.Canvas.Bounds().Centred(640, 346))
		line := r.CutTop(theme.Row, theme.Gap)
		c.Canvas.Rounded(line, theme.Radius, theme.Sunken.Paint())
		c.drawContent(line.Inset(12, 0), f, true)

		letters := lowerKeys
		if k.shifted {
			letters = upperKeys
		}
		const rows, gap = 5, 6
		for y, row := range strings.Fields(letters) {
			for x, letter := range strings.Split(row, "") {
				if c.IconButton(ID("key").Nth(y*len(row)+x), r.Row(y, rows, gap).Column(x, len(row), gap), paint.NoIcon, letter) {
					f.insert(letter)
				}
			}
		}
		c.drawCommandKeys(r.Row(rows-1, rows, gap))
	})
}

func (c *Context) drawCommandKeys(r paint.Rect) {
	k, f := &c.keys, c.keys.field
	key := func(i int, id ID, label string) bool { return c.Button(id, r.Column(i, 6, 6), label) }
	if key(0, "shift", c.T("key|Shift")) {
		k.shifted = !k.shifted
	}
	if key(1, "space", c.T("key|Space")) {
		f.insert(" ")
	}
	if key(2, "erase", c.T("Erase")) || c.Take(Mark|Backspace) {
		f.erase(-1, false)
	}
	if key(3, "paste", c.T("Paste")) {
		f.insert(strings.TrimSpace(c.Clipboard.Read()))
	}
	if c.in.Typed != "" {
		f.insert(c.in.Typed)
	}
	if key(4, "close", c.T("Close")) || c.Take(Back) {
		k.field = nil
	}
	if key(5, "done", c.T("Done")) {
		k.field, k.finished = nil, f
	}
}
