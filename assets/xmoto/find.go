package xmoto

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const flatpakID = "org.tuxfamily.XMoto"

// host is what the search for an installation knows of the machine.
type host struct {
	system string // as in runtime.GOOS
	home   string
	env    func(string) string
}

// systemFolders lists where xmoto.bin may be, the likeliest first.
func (h host) systemFolders() []string {
	var folders []string
	under := func(parent string, names ...string) {
		if parent == "" {
			return
		}
		for _, name := range names {
			folders = append(folders, filepath.Join(parent, name))
		}
	}
	switch h.system {
	case "windows":
		for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)"} {
			under(h.env(variable), "X-Moto", "XMoto", "xmoto 0.6.1")
		}
		under(h.env("LOCALAPPDATA"), "Programs/X-Moto")
	case "darwin":
		for _, application := range []string{"X-Moto.app", "xmoto.app"} { // the second is 0.6.1
			under("/Applications", application+"/Contents/Resources")
			under(h.home, "Applications/"+application+"/Contents/Resources")
		}
	default:
		for _, parent := range append(filepath.SplitList(h.env("XDG_DATA_DIRS")), "/usr/share", "/usr/local/share") {
			under(parent, "games/xmoto", "xmoto")
		}
		for _, flatpak := range []string{filepath.Join(h.dataHome(), "flatpak"), "/var/lib/flatpak"} {
			under(flatpak, "app/"+flatpakID+"/current/active/files/share/xmoto")
		}
	}
	return folders
}

// userFolders lists where X-Moto may keep the user's files, the likeliest first.
func (h host) userFolders() []string {
	return []string{
		filepath.Join(h.dataHome(), "xmoto"), filepath.Join(h.home, ".var", "app", flatpakID, "data", "xmoto"),
		filepath.Join(h.home, ".xmoto"),
	}
}

func (h host) dataHome() string {
	usual := filepath.Join(h.home, ".local", "share")
	if h.system == "windows" { // where X-Moto ignores the variable
		return usual
	}
	return cmp.Or(h.env("XDG_DATA_HOME"), usual)
}

// foldersWithin lists where xmoto.bin may be, given what a user would call
// X-Moto's folder: the right one, the file itself, a macOS application or an
// unpacked AppImage.
func foldersWithin(folder string) []string {
	if strings.EqualFold(filepath.Base(folder), PackName) {
		return []string{filepath.Dir(folder)}
	}
	return []string{folder, filepath.Join(folder, "Contents", "Resources"), filepath.Join(folder, "usr", "share", "xmoto")}
}

// Find opens the installation in folder, or, if that is empty, in the usual
// places of this system, where finding none is no error. The result is never
// nil: with an error it holds whatever could be read.
func Find(folder string) (*Install, error) {
	home, _ := os.UserHomeDir() // without one there is no user folder to find
	return host{runtime.GOOS, home, os.Getenv}.find(folder)
}

func (h host) find(folder string) (*Install, error) {
	candidates := h.systemFolders()
	if folder != "" {
		candidates = foldersWithin(folder)
	}
	system := firstWith(candidates, PackName)
	install, err := Open(system, cmp.Or(firstWith(h.userFolders(), DatabaseName), firstWith(h.userFolders(), ".")))
	if system == "" && folder != "" {
		err = &NoPackError{Folder: folder}
	}
	return install, err
}

func firstWith(folders []string, name string) string {
	for _, folder := range folders {
		if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
			return folder
		}
	}
	return ""
}

// NoPackError is the fault of a folder that the user has named as X-Moto's.
type NoPackError struct{ Folder string }

func (e *NoPackError) Error() string {
	return e.Folder + ": there is no " + PackName + " in this folder"
}
