package xmoto

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"time"
)

// MaxPackFiles is how many files a package may hold.
const MaxPackFiles = 100_000

const packMagic = "XBI3"

// Pack is xmoto.bin, read in place. As an fs.FS it opens files but not folders.
type Pack struct {
	Names []string // in the package's order

	source   io.ReaderAt
	modified time.Time // of the package, and so of each file in it
	spans    map[string]span
}

type span struct{ offset, size int64 }

// ReadPack indexes a package. If it is damaged part of the way through, the
// files before the damage come with the error.
func ReadPack(source io.ReaderAt, size int64) (*Pack, error) {
	p := &Pack{source: source, spans: map[string]span{}}
	var buffer [2*256 + 4]byte // the longest header of a file
	n, err := source.ReadAt(buffer[:], 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return p, err
	}
	if n <= len(packMagic) || string(buffer[:len(packMagic)]) != packMagic {
		return p, errors.New("it is not a package of X-Moto 0.6")
	}
	for offset := int64(len(packMagic)) + 1 + int64(buffer[len(packMagic)]); offset < size; {
		n, err := source.ReadAt(buffer[:], offset)
		if err != nil && !errors.Is(err, io.EOF) {
			return p, err
		}
		name, content, ok := parseFileHeader(buffer[:n])
		content.offset += offset
		offset = content.offset + content.size
		if !ok || offset > size {
			return p, fmt.Errorf("the package is cut short after %d files", len(p.Names))
		}
		if len(p.Names) == MaxPackFiles {
			return p, fmt.Errorf("the package has more than %d files", MaxPackFiles)
		}
		p.Names = append(p.Names, name)
		p.spans[name] = content
	}
	return p, nil
}

// parseFileHeader reads a name, skips a checksum and reads a size.
func parseFileHeader(b []byte) (name string, content span, ok bool) {
	if len(b) == 0 {
		return "", span{}, false
	}
	sum := 1 + int(b[0])
	if sum >= len(b) {
		return "", span{}, false
	}
	size := sum + 1 + int(b[sum])
	if size+4 > len(b) {
		return "", span{}, false
	}
	return string(b[1:sum]), span{int64(size + 4), int64(binary.LittleEndian.Uint32(b[size:]))}, true
}

// Open opens a file of the package. The file is also an io.Seeker and an io.ReaderAt.
func (p *Pack) Open(name string) (fs.File, error) {
	content, ok := p.spans[name]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return packFile{io.NewSectionReader(p.source, content.offset, content.size), name, p.modified}, nil
}

// packFile is an open file and its own fs.FileInfo.
type packFile struct {
	*io.SectionReader
	path     string
	modified time.Time
}

func (f packFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f packFile) Name() string               { return path.Base(f.path) }
func (packFile) Close() error                 { return nil }
func (packFile) Mode() fs.FileMode            { return 0o444 }
func (f packFile) ModTime() time.Time         { return f.modified }
func (packFile) IsDir() bool                  { return false }
func (packFile) Sys() any                     { return nil }
