package library

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"berm/assets/levels"
	"berm/assets/xmoto"
	"berm/assets/xmoto/lists"
)

// Sources are where levels come from, apart from Berm's own.
type Sources struct {
	Install *xmoto.Install // may be nil
	Folder  string         // the user's own levels; may be empty or missing
	Index   string         // a file in which a scan keeps what it read, for the next; may be empty
	// Lists reads what X-Moto's site says of levels, beside each scan. It may be nil.
	Lists func(context.Context) lists.Lists
}

// files lists every level's file. Of several levels with one id, the first counts.
func (s Sources) files() []File {
	install := s.install()
	files := builtinFiles(install)
	var own []File
	for _, folder := range install.Folders() {
		for _, file := range folderFiles(filepath.Join(folder, "Levels"), Downloaded, install) {
			if strings.HasPrefix(file.name, "MyLevels/") {
				file.Origin = Own
				own = append(own, file)
			} else {
				files = append(files, file)
			}
		}
	}
	var fetched []File
	if s.Folder != "" {
		var saved []File
		saved, fetched = splitFetched(folderFiles(s.Folder, Own, install))
		own = append(saved, own...)
	}
	return slices.Concat(files, PackagedFiles(install), own, fetched)
}

// FilesAt lists the levels anywhere under a folder, or else the one file at path.
func (s Sources) FilesAt(path string) []File {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return folderFiles(path, Named, s.install())
	}
	return []File{s.fileAt(path)}
}

func (s Sources) fileAt(path string) File {
	return File{Origin: Named, Path: path, fsys: os.DirFS(filepath.Dir(path)), name: filepath.Base(path), install: s.install()}
}

func (s Sources) install() *xmoto.Install {
	if s.Install == nil {
		return &xmoto.Install{}
	}
	return s.Install
}

func isLevel(name string) bool {
	// macOS leaves a "._" file of its own beside each one on foreign disks and in archives.
	return strings.EqualFold(path.Ext(name), ".lvl") && !strings.HasPrefix(path.Base(name), "._")
}

func builtinFiles(install *xmoto.Install) []File {
	files := filesIn(levels.FS(), "", Builtin, install)
	for i := range files {
		files[i].Path = "berm/" + files[i].name // as within the package, on every system
	}
	return files
}

// PackagedFiles lists the levels of an installation's package, in its order.
func PackagedFiles(install *xmoto.Install) (files []File) {
	for _, name := range install.Pack.Names {
		if isLevel(name) {
			files = append(files, File{Origin: Packaged, Path: name, fsys: &install.Pack, name: name, install: install})
		}
	}
	return files
}
