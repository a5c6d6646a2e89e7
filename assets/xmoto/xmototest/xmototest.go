// Package xmototest lays out made-up installations of X-Moto, for tests.
package xmototest

import (
	"encoding/binary"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"berm/e2e/testkit"
)

// Files maps paths to contents.
type Files map[string]string

// Pack returns an xmoto.bin that holds the files in the order of their names.
func (f Files) Pack() string {
	checksum := "\x20" + strings.Repeat("0", 32)
	pack := []byte("XBI3" + checksum)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		pack = append(append(pack, byte(len(name))), name+checksum...)
		pack = append(binary.LittleEndian.AppendUint32(pack, uint32(len(f[name]))), f[name]...)
	}
	return string(pack)
}

// Write puts the files in a new folder, and returns that.
func (f Files) Write(t testing.TB) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range f {
		testkit.Write(t, filepath.Join(folder, name), content)
	}
	return folder
}
