// Package draft keeps the editor's work on the disk: it saves a level without overwriting anybody
// else's, keeps a backup of unsaved work, and lends the script to a text editor. It opens no window.
package draft

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"berm/assets/library"
	"berm/config"
	"berm/config/store"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/ui/locale"
)

// Why a level is not saved.
var (
	ErrChanged = locale.Errorf("another program has changed the file")
	ErrXMotos  = locale.Errorf("the file is X-Moto's, and Berm does not overwrite those")
)

// Folders is where levels may be saved, and where not.
type Folders struct {
	Own   string   // for new levels
	XMoto []string // no file in these is overwritten, unless it is in Own too
}

// File is where a level is saved. The zero File is that of a level that has never been.
type File struct {
	Path string
	// Sum is that of the file as it was last read or written here. It is empty if there was no file.
	Sum string
}

// Draft is a level and its file.
type Draft struct {
	Doc  *edit.Document
	File File
}

// NewID returns an id that no other level has.
func NewID() string { return "level_" + strings.ToLower(rand.Text()[:12]) }

// New returns a level to begin from.
func New(name, author string) Draft {
	doc := edit.Starter(NewID(), name)
	info := doc.Info()
	info.Author = author
	doc.SetInfo(info)
	return Draft{Doc: doc}
}

// Read returns the level in a file as it is, and the file's bytes.
func Read(file library.File) (*edit.Document, []byte, error) {
	data, err := file.Bytes()
	if err != nil {
		return nil, nil, err
	}
	doc, err := edit.Open(data)
	if err != nil {
		return nil, nil, file.Problem(err)
	}
	return doc, data, nil
}

// OpenNamed opens the file or id that the user has named. For a .lvl file that is not there, it begins a new level.
func (f Folders) OpenNamed(ctx context.Context, levels *library.Library, name, author string) (Draft, error) {
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) && strings.EqualFold(filepath.Ext(name), ".lvl") {
		fresh := New(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)), author)
		fresh.File.Path, err = filepath.Abs(name)
		return fresh, err
	}
	entry, err := levels.Resolve(ctx, name)
	if err != nil {
		return Draft{}, err
	}
	return f.Open(entry.File)
}

// Open returns a level to edit. One that is not the player's own comes as a copy that has no file yet.
func (f Folders) Open(file library.File) (Draft, error) {
	doc, data, err := Read(file)
	if err != nil {
		return Draft{}, err
	}
	path, err := filepath.Abs(file.Path)
	if err != nil {
		return Draft{}, err
	}
	onDisk, _ := sumOf(path) // a file that was dropped on the window is not
	if file.Origin != library.Own && file.Origin != library.Named || onDisk != sum(data) || f.protects(path) {
		MakeCopy(doc, NewID())
		if world := doc.World(); file.Origin == library.Builtin { // so that the copy looks the same
			world.OwnArt = true
			doc.SetWorld(world)
		}
		return Draft{Doc: doc}, nil
	}
	return Draft{doc, File{path, onDisk}}, nil
}

// MakeCopy makes a level a new one with an id, which neither hides the old one nor joins its pack.
func MakeCopy(doc *edit.Document, id string) {
	info := doc.Info()
	info.ID, info.Pack, info.PackOrder = id, "", ""
	doc.SetInfo(info)
	doc.SetMakerRun(level.MakerRun{})
}

// Save writes a level in one step, and returns its file as it is now. A level that has no file gets one, named after
// it. A level that would not load is not written, and nor is a file that has changed since it was read.
func (f Folders) Save(d Draft) (File, error) {
	data := d.Doc.Bytes()
	if _, err := level.Parse(data); err != nil {
		return d.File, err
	}
	if d.File.Path != "" {
		return write(d.File, data)
	}
	for n := 1; ; n++ {
		name := fileName(d.Doc.Info().Name)
		if n > 1 {
			name = fmt.Sprintf("%s-%d", name, n)
		}
		saved, err := write(File{Path: filepath.Join(f.Own, name+".lvl")}, data)
		if err == nil {
			return saved, nil
		} else if !errors.Is(err, ErrChanged) { // which says that the name is taken
			return File{}, err
		}
	}
}

// SaveAs writes a level to a file that the user has named, in place of what is there unless that is X-Moto's.
func (f Folders) SaveAs(doc *edit.Document, path string) error {
	old, err := sumOf(path)
	if err != nil {
		return err
	}
	if old != "" && f.protects(path) {
		return &config.SaveError{Path: path, Err: ErrXMotos}
	}
	_, err = f.Save(Draft{doc, File{path, old}})
	return err
}

func write(file File, data []byte) (File, error) {
	err := store.Locked(file.Path, func() error {
		now, err := sumOf(file.Path)
		if err != nil {
			return err
		}
		if now != "" && now != file.Sum {
			return &config.SaveError{Path: file.Path, Err: ErrChanged}
		}
		return config.WriteFile(file.Path, data)
	})
	if err == nil {
		file.Sum = sum(data)
	}
	return file, err
}

func sum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// sumOf returns the sum of a file, or "" if there is none.
func sumOf(path string) (string, error) {
	data, err := level.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", &config.SaveError{Path: path, Err: err}
	}
	return sum(data), nil
}

// protects reports whether an existing file is X-Moto's, by whichever link or spelling it is reached.
func (f Folders) protects(path string) bool {
	path, err := filepath.Abs(path)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		here, _ := os.Stat(filepath.Dir(path))
		isHere := func(folder string) bool {
			info, _ := os.Stat(folder)
			return os.SameFile(here, info)
		}
		if isHere(f.Own) {
			return false
		} else if slices.ContainsFunc(f.XMoto, isHere) {
			return true
		}
	}
	return false
}

// fileName returns a level's name in a form that is a file's name on every system, and no more than that.
func fileName(name string) string {
	const most = 40
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	letters := []rune(strings.Join(words, "-"))
	if len(letters) <= len("com1") { // Windows keeps such names for devices
		letters = append([]rune("level-"), letters...)
	}
	return strings.Trim(string(letters[:min(len(letters), most)]), "-")
}
