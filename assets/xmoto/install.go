// Package xmoto reads an installation of X-Moto in place: its package, its
// folders and its themes. It never writes there.
package xmoto

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// PackName is the file that holds most of an installation.
const PackName = "xmoto.bin"

// DatabaseName is the file in the user's folder that holds the players.
const DatabaseName = "xm.db"

// Install is X-Moto's files on this machine. As an fs.FS it looks a file up in its
// [Install.Folders] and then in the package; files can seek.
// The zero Install is no installation, and holds nothing. It is safe for
// concurrent use.
type Install struct {
	System string // the folder of xmoto.bin, or empty
	User   string // the folder of downloaded levels and replays, or empty
	Pack   Pack
	// Downloads is Berm's own folder of what it got from X-Moto's site, or empty. It need not exist.
	Downloads string

	file *os.File
}

// Open is like [Find] for exactly these folders, either of which may be empty.
func Open(system, user string) (*Install, error) {
	in := &Install{System: system, User: user}
	if system == "" {
		return in, nil
	}
	file, err := os.Open(in.PackPath())
	if err != nil {
		return in, err
	}
	in.file = file
	info, err := file.Stat()
	if err != nil {
		return in, err
	}
	pack, err := ReadPack(file, info.Size())
	in.Pack = *pack
	in.Pack.modified = info.ModTime()
	if err != nil {
		return in, fmt.Errorf("%s: %w", in.PackPath(), err)
	}
	return in, nil
}

// Close releases the package.
func (in *Install) Close() error {
	if in.file == nil {
		return nil
	}
	return in.file.Close()
}

// PackPath returns the path of xmoto.bin.
func (in *Install) PackPath() string { return filepath.Join(in.System, PackName) }

// DatabasePath returns where xm.db would be, or "" if there is no user folder.
func (in *Install) DatabasePath() string {
	if in.User == "" {
		return ""
	}
	return filepath.Join(in.User, DatabaseName)
}

// Folders returns those of the downloads, the user's folder and the system folder that are set, in that order.
func (in *Install) Folders() []string {
	return slices.DeleteFunc([]string{in.Downloads, in.User, in.System}, func(folder string) bool { return folder == "" })
}

// Open opens a file such as "Textures/Textures/dirt.jpg".
func (in *Install) Open(name string) (fs.File, error) {
	for _, folder := range in.Folders() {
		if file, err := os.DirFS(folder).Open(name); !errors.Is(err, fs.ErrNotExist) {
			return file, err
		}
	}
	return in.Pack.Open(name)
}
