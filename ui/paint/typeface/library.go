package typeface

import (
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
)

// Library is the fonts in some folders. It reads nothing before the first Find.
// It is not safe for concurrent use.
//
// It stands in for fontscan's index, which needs a cache on disk and gives up
// on all fonts if one cannot be read.
type Library struct {
	folders func() []string
	log     *slog.Logger

	listed  bool
	entries []*entry
}

// entry is one font, of which no more is read than has been needed.
type entry struct {
	path   string
	member int // of a collection
	family string
	aspect font.Aspect

	characters font.Cmap
	typeface   *Typeface
	unusable   bool
}

// Installed returns the library of the system's fonts and the user's own.
func Installed(log *slog.Logger) *Library {
	return &Library{log: log, folders: func() []string {
		folders, err := fontscan.DefaultFontDirectories(slog.NewLogLogger(log.Handler(), slog.LevelDebug))
		if err != nil {
			log.Debug("no fonts are installed", "error", err)
		}
		return folders
	}}
}

// InFolders returns the library of the fonts in some folders and below them.
func InFolders(log *slog.Logger, folders ...string) *Library {
	return &Library{log: log, folders: func() []string { return folders }}
}

// Match is a typeface that was found.
type Match struct {
	*Typeface     // nil if there is none
	Rank      int // lower is better, among matches for one Preference
}

// Find returns, for each character, the best typeface that draws it.
// It reads files, and so can take a second.
func (l *Library) Find(characters []rune, wanted Preference) []Match {
	if !l.listed {
		l.list()
		l.listed = true
	}
	wanted.sort(l.entries)
	found := make([]Match, len(characters))
	for i, r := range characters {
		if best := slices.IndexFunc(l.entries, func(e *entry) bool { return l.draws(e, r) }); best >= 0 {
			found[i] = Match{l.entries[best].typeface, best}
		}
	}
	return found
}

func (l *Library) list() {
	seen := map[string]bool{} // one folder can lie within another
	for _, folder := range l.folders() {
		// A folder that cannot be read has no fonts for us, so no error is returned.
		_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, _ fs.DirEntry, _ error) error {
			path := filepath.Join(folder, name)
			if !seen[path] && slices.Contains([]string{".ttf", ".otf", ".ttc", ".otc"}, strings.ToLower(filepath.Ext(name))) {
				seen[path] = true
				l.add(path)
			}
			return nil
		})
	}
}

func (l *Library) add(path string) {
	err := withFile(path, func(loaders []*opentype.Loader) error {
		for i, loader := range loaders {
			description, _ := font.Describe(loader, nil)
			family := font.NormalizeFamily(description.Family)
			// Apple's Last Resort has a box for every character there is.
			if hasOutlines(loader) && !strings.Contains(family, "lastresort") {
				l.entries = append(l.entries, &entry{path: path, member: i, family: family, aspect: description.Aspect})
			}
		}
		return nil
	})
	if err != nil {
		l.log.Debug("font skipped", "file", path, "error", err)
	}
}

func hasOutlines(loader *opentype.Loader) bool {
	return slices.ContainsFunc([]string{"glyf", "CFF ", "CFF2"}, func(tag string) bool { return loader.HasTable(opentype.MustNewTag(tag)) })
}

// draws reads as much of a font as it takes to tell whether it draws r.
func (l *Library) draws(e *entry, r rune) (draws bool) {
	if e.unusable {
		return false
	}
	err := unpanicked(func() error {
		if e.characters == nil {
			if err := e.read(e.readCharacters); err != nil {
				return err
			}
		}
		if !lists(e.characters, r) {
			return nil
		}
		if e.typeface == nil {
			if err := e.read(e.readWhole); err != nil {
				return err
			}
			l.log.Debug("font loaded", "family", e.family, "file", e.path)
		}
		draws = e.typeface.draws(r)
		return nil
	})
	if err != nil {
		e.unusable = true
		l.log.Debug("font skipped", "file", e.path, "error", err)
	}
	return draws
}

func (e *entry) read(part func(*opentype.Loader) error) error {
	return withFile(e.path, func(loaders []*opentype.Loader) error {
		if e.member >= len(loaders) {
			return errors.New("the file has changed")
		}
		return part(loaders[e.member])
	})
}

func (e *entry) readCharacters(loader *opentype.Loader) (err error) {
	e.characters, err = readCharacters(loader)
	return err
}

func (e *entry) readWhole(loader *opentype.Loader) error {
	data, err := extract(loader)
	if err != nil {
		return err
	}
	e.typeface, err = Parse(data)
	return err
}
