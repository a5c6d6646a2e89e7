// Package typeface reads fonts, and finds the installed one that best draws a character.
package typeface

import (
	"bytes"
	"fmt"
	"sync/atomic"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// Typeface is a font that has been read. It is safe for concurrent use.
type Typeface struct {
	Source *text.GoTextFaceSource

	characters font.Cmap
	damaged    atomic.Bool
}

// Parse reads a TrueType or OpenType font.
func Parse(data []byte) (*Typeface, error) {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	loader, err := opentype.NewLoader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	characters, err := readCharacters(loader)
	return &Typeface{Source: source, characters: characters}, err
}

func readCharacters(loader *opentype.Loader) (font.Cmap, error) {
	raw, err := loader.RawTable(opentype.MustNewTag("cmap"))
	if err != nil {
		return nil, err
	}
	table, _, err := tables.ParseCmap(raw)
	if err != nil {
		return nil, err
	}
	characters, _, err := font.ProcessCmap(table, tables.FPNone)
	return characters, err
}

func lists(characters font.Cmap, r rune) bool {
	glyph, ok := characters.Lookup(r)
	return ok && glyph != 0
}

// Has reports whether the typeface has a glyph for r. A damaged one has none.
func (t *Typeface) Has(r rune) (has bool) {
	t.Use(func() { has = lists(t.characters, r) })
	return has
}

// Use runs work, which draws or measures with the typeface. Much of a font is
// read only when it is needed, and a damaged part makes the libraries panic.
// The typeface then counts as damaged, and is not used again.
func (t *Typeface) Use(work func()) {
	if t.Damaged() {
		return
	}
	if err := unpanicked(func() error { work(); return nil }); err != nil {
		t.damaged.Store(true)
	}
}

// Damaged reports whether Use has failed.
func (t *Typeface) Damaged() bool { return t.damaged.Load() }

// draws reports whether r leaves a mark. Some fonts list characters whose
// outlines are blank, or in a format that only their system reads.
func (t *Typeface) draws(r rune) (draws bool) {
	t.Use(func() {
		for _, glyph := range text.AppendLazyGlyphs(nil, string(r), &text.GoTextFace{Source: t.Source, Size: 16}, nil) {
			draws = draws || !glyph.ImageBounds.Empty() || unicode.IsSpace(r)
		}
	})
	return draws
}

func unpanicked(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the font is damaged: %v", cause)
		}
	}()
	return work()
}
