// Package typefacetest makes font files, so that tests need none of the machine's.
package typefacetest

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode/utf16"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"

	"berm/e2e/testkit"
)

// Font describes a font that draws all its characters as one Latin letter.
type Font struct {
	Family     string
	Bold       bool
	Characters string
	Looks      rune
}

// Bytes returns the font as a TrueType file.
func (f Font) Bytes() []byte {
	base := goregular.TTF
	if f.Bold {
		base = gobold.TTF
	}
	glyph, _ := testkit.Must(font.ParseTTF(bytes.NewReader(base))).NominalGlyph(f.Looks)
	loader := testkit.Must(opentype.NewLoader(bytes.NewReader(base)))
	var tables []opentype.Table
	for _, tag := range loader.Tables() {
		content := testkit.Must(loader.RawTable(tag))
		switch tag.String() {
		case "cmap":
			content = characterTable([]rune(f.Characters), glyph)
		case "name":
			content = nameTable(f.Family)
		}
		tables = append(tables, opentype.Table{Tag: tag, Content: content})
	}
	return opentype.WriteTTF(tables)
}

func put[Word uint16 | uint32](dst []byte, words ...Word) []byte {
	return testkit.Must(binary.Append(dst, binary.BigEndian, words))
}

// characterTable returns a cmap table with one part, of format 12, for Unicode on Windows.
func characterTable(characters []rune, glyph font.GID) []byte {
	slices.Sort(characters)
	count := uint32(len(characters))
	table := put[uint16](nil, 0, 1, 3, 10, 0, 12, 12, 0)
	table = put(table, 16+12*count, 0, count)
	for _, r := range characters {
		table = put(table, uint32(r), uint32(r), uint32(glyph))
	}
	return table
}

// nameTable returns a name table with the family alone, in English for Windows.
func nameTable(family string) []byte {
	name := utf16.Encode([]rune(family))
	return put(put(nil, 0, 1, 18, 3, 1, 0x409, 1, uint16(2*len(name)), 0), name...)
}

// Collection returns several fonts as one file.
func Collection(fonts ...Font) []byte {
	header := put([]byte("ttcf"), 1<<16, uint32(len(fonts)))
	var body []byte
	for _, f := range fonts {
		start, member := uint32(12+4*len(fonts)+len(body)), f.Bytes()
		for i := range int(binary.BigEndian.Uint16(member[4:])) {
			offset := member[12+16*i+8:]
			binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+start)
		}
		header, body = put(header, start), append(body, member...)
	}
	return append(header, body...)
}
