package typeface

import (
	"encoding/binary"
	"errors"
	"io"
	"os"

	"github.com/go-text/typesetting/font/opentype"
)

// maxFileSize leaves out fonts that would take too much memory. The largest
// collections of Chinese, Japanese and Korean have about 120 MB.
const maxFileSize = 160 << 20

// withFile calls use with the fonts in a file: one, or those of a collection.
func withFile(path string, use func([]*opentype.Loader) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return errors.New("not a file of a font's size")
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return unpanicked(func() error {
		if !tablesFit(file, info.Size()) {
			return errors.New("the file is cut short, or is no font")
		}
		loaders, err := opentype.NewLoaders(file)
		if err != nil {
			return err
		}
		return use(loaders)
	})
}

// tablesFit reports whether every table lies within the file. The loader
// allocates whatever length a table claims, which can be gigabytes.
func tablesFit(file io.ReaderAt, size int64) bool {
	const headerSize, entrySize, maxMembers = 12, 16, 256
	whole := true
	word := func(at int64) int64 {
		var b [4]byte
		_, err := file.ReadAt(b[:], at)
		whole = whole && err == nil
		return int64(binary.BigEndian.Uint32(b[:]))
	}
	members := []int64{0}
	if word(0) == int64(opentype.MustNewTag("ttcf")) {
		count := word(8)
		if count > maxMembers {
			return false
		}
		members = nil
		for i := range count {
			members = append(members, word(headerSize+4*i))
		}
	}
	for _, member := range members {
		if kind := opentype.Tag(word(member)); kind != opentype.TrueType && kind != opentype.OpenType && kind != opentype.AppleTrueType {
			return false
		}
		for i := range word(member+4) >> 16 {
			entry := member + headerSize + entrySize*i
			if offset, length := word(entry+8), word(entry+12); offset+length > size || !whole {
				return false
			}
		}
	}
	return whole
}

// extract returns one font of a collection as a file of its own. Ebitengine
// would read all of them, each with a copy of the outlines that they share.
func extract(loader *opentype.Loader) ([]byte, error) {
	var tables []opentype.Table
	for _, tag := range loader.Tables() {
		// Old fonts hold jagged bitmaps for small sizes, which would win over their outlines.
		if name := tag.String(); name == "EBDT" || name == "EBLC" {
			continue
		}
		content, err := loader.RawTable(tag)
		if err != nil {
			return nil, err
		}
		tables = append(tables, opentype.Table{Tag: tag, Content: content})
	}
	return opentype.WriteTTF(tables), nil
}
