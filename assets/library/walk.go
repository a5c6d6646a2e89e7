package library

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"berm/assets/xmoto"
)

// walker lists the levels anywhere under a file system, which people know as folder.
type walker struct {
	fsys    fs.FS
	folder  string
	origin  Origin
	install *xmoto.Install

	files []File
	links []string // to folders, not yet followed
}

// filesIn lists the levels under fsys, without following links to folders.
func filesIn(fsys fs.FS, folder string, origin Origin, install *xmoto.Install) []File {
	w := walker{fsys: fsys, folder: folder, origin: origin, install: install}
	w.walk(".", func(string) bool { return true })
	return w.files
}

// folderFiles lists the levels under a folder on the disk, and under the folders that
// it links to. Each folder is listed once, so a loop of links does no harm.
func folderFiles(folder string, origin Origin, install *xmoto.Install) []File {
	w := walker{fsys: os.DirFS(folder), folder: folder, origin: origin, install: install}
	listed := map[string]bool{}
	isNew := func(name string) bool {
		place := w.realPath(name)
		seen := listed[place]
		listed[place] = true
		return !seen
	}
	w.walk(".", isNew)

	var followed []fs.FileInfo // for Windows' junctions, which realPath does not see through
	// Following a link may find more.
	for len(w.links) > 0 {
		link := w.links[0]
		w.links = w.links[1:]
		target, err := fs.Stat(w.fsys, link)
		if err != nil || w.leadsUp(link) || slices.ContainsFunc(followed, func(old fs.FileInfo) bool { return os.SameFile(old, target) }) {
			continue
		}
		followed = append(followed, target)
		w.walk(link, isNew)
	}
	return w.files
}

// walk lists the levels under root, in the folders that wanted accepts.
// A folder that cannot be read is listed as a file that cannot.
func (w *walker) walk(root string, wanted func(folder string) bool) {
	_ = fs.WalkDir(w.fsys, root, func(name string, entry fs.DirEntry, err error) error { // the function never fails
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			w.add(name, err)
		case entry.IsDir():
			if !wanted(name) {
				return fs.SkipDir
			}
		case !entry.Type().IsRegular() && w.isFolder(name):
			w.links = append(w.links, name)
		case isLevel(name):
			w.add(name, nil)
		}
		return nil
	})
}

func (w *walker) add(name string, err error) {
	w.files = append(w.files, File{
		Origin: w.origin, Path: filepath.Join(w.folder, name), fsys: w.fsys, name: name, install: w.install, err: err,
	})
}

func (w *walker) isFolder(name string) bool {
	info, err := fs.Stat(w.fsys, name)
	return err == nil && info.IsDir()
}

// realPath returns where a folder is, whichever links lead to it.
func (w *walker) realPath(name string) string {
	place, _ := filepath.Abs(filepath.Join(w.folder, name)) // it fails only without a working folder
	if resolved, err := filepath.EvalSymlinks(place); err == nil {
		return resolved
	}
	return place
}

// leadsUp reports whether a link points to a folder that holds the link.
// To follow it would be to search the home folder, or the whole disk.
func (w *walker) leadsUp(link string) bool {
	const separator = string(filepath.Separator)
	return strings.HasPrefix(w.realPath(path.Dir(link))+separator, strings.TrimSuffix(w.realPath(link), separator)+separator)
}
