// Package register tells the desktop that Berm opens berm: links, levels and replays.
//
// Each system is told to run "berm open -- ITEM". macOS learns it from the Info.plist of Berm.app instead.
package register

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"berm/assets/art"
)

var (
	//go:embed berm.desktop
	desktopEntry string
	//go:embed berm.xml
	mimeTypes string
)

const (
	entryPath = "applications/berm.desktop"
	typesPath = "mime/packages/berm.xml"
)

func iconSizes() []int { return []int{16, 32, 48, 64, 128, 256, 512} }

func iconPath(size int) string { return fmt.Sprintf("icons/hicolor/%[1]dx%[1]d/apps/berm.png", size) }

// Icons returns the game's icon as PNG files, by their size in pixels.
func Icons() (map[int][]byte, error) {
	icons := map[int][]byte{}
	for _, size := range iconSizes() {
		var file bytes.Buffer
		if err := png.Encode(&file, art.Icon(size)); err != nil {
			return nil, err
		}
		icons[size] = file.Bytes()
	}
	return icons, nil
}

// WriteShare puts what a Linux desktop needs into a folder such as /usr/share: the entry that runs a program, the types and the icons.
func WriteShare(share, program string) error {
	icons, err := Icons()
	if err != nil {
		return err
	}
	files := map[string][]byte{
		entryPath: []byte(desktopEntry + "Exec=" + quoteForExec(program) + " open -- %u\n"),
		typesPath: []byte(mimeTypes),
	}
	for size, icon := range icons {
		files[iconPath(size)] = icon
	}
	for name, data := range files {
		path := filepath.Join(share, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// RemoveShare undoes [WriteShare].
func RemoveShare(share string) (problems error) {
	names := []string{entryPath, typesPath}
	for _, size := range iconSizes() {
		names = append(names, iconPath(size))
	}
	for _, name := range names {
		if err := os.Remove(filepath.Join(share, name)); !errors.Is(err, fs.ErrNotExist) {
			problems = errors.Join(problems, err)
		}
	}
	return problems
}

// quoteForExec writes a path as the Desktop Entry Specification asks. A plain one gets no quotes, which xdg-open cannot read.
func quoteForExec(path string) string {
	if regexp.MustCompile(`^[\pL\pN/._+-]+$`).MatchString(path) {
		return path
	}
	// Backslashes are doubled, since the file's own escapes are undone before the quotes are read.
	return `"` + strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", "$", `\\$`, "%", "%%", "\n", `\n`).Replace(path) + `"`
}
