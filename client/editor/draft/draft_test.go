package draft_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"berm/assets/library"
	"berm/client/editor/draft"
	"berm/e2e/testkit"
)

func folders(t *testing.T) draft.Folders {
	return draft.Folders{Own: filepath.Join(t.TempDir(), "levels"), XMoto: []string{t.TempDir()}}
}

func content(path string) string { return string(testkit.Must(os.ReadFile(path))) }

func TestANewLevelTakesAFreeAndHarmlessName(t *testing.T) {
	f := folders(t)
	for _, c := range [][2]string{{"Big Hill", "big-hill"}, {"../big: hill?", "big-hill-2"}, {"NUL", "level-nul"}, {"", "level"}} {
		if file := testkit.Must(f.Save(draft.New(c[0], ""))); file.Path != filepath.Join(f.Own, c[1]+".lvl") {
			t.Errorf("%q is saved as %s", c[0], file.Path)
		}
	}
}

func TestAChangeMadeOutsideIsNotOverwritten(t *testing.T) {
	f, d := folders(t), draft.New("Hills", "")
	d.File = testkit.Must(f.Save(d))
	d.File = testkit.Must(f.Save(d))
	testkit.Write(t, d.File.Path, "theirs")
	if _, err := f.Save(d); !errors.Is(err, draft.ErrChanged) || content(d.File.Path) != "theirs" {
		t.Errorf("got %v, and the file holds %.20q", err, content(d.File.Path))
	}
}

func TestXMotosFilesAreCopiedAndNeverOverwritten(t *testing.T) {
	f, d := folders(t), draft.New("Theirs", "")
	paths := []string{testkit.Write(t, filepath.Join(f.XMoto[0], "Levels", "downloaded", "a.lvl"), d.Doc.Bytes())}
	if link := filepath.Join(t.TempDir(), "link.lvl"); testkit.Symlink(paths[0], link) == nil {
		paths = append(paths, link)
	}
	for _, path := range paths {
		opened := testkit.Must(f.Open(library.NamedFile(path)))
		if opened.File.Path != "" || opened.Doc.Info().ID == d.Doc.Info().ID {
			t.Errorf("%s is opened in place", path)
		}
		if err := f.SaveAs(opened.Doc, path); !errors.Is(err, draft.ErrXMotos) || content(path) != string(d.Doc.Bytes()) {
			t.Errorf("saving as %s: %v", path, err)
		}
	}
	if err := f.SaveAs(d.Doc, filepath.Join(f.XMoto[0], "Levels", "MyLevels", "new.lvl")); err != nil {
		t.Errorf("a new file for X-Moto is refused: %v", err)
	}
}

func TestABackupIsFoundOnlyOnceItsEditorHasGone(t *testing.T) {
	folder, d := t.TempDir(), draft.New("Hills", "")
	d.File = draft.File{Path: "hills.lvl", Sum: "abc"}
	backup := draft.NewBackup(folder)
	if err := errors.Join(backup.Write(2, d), backup.Write(1, draft.Draft{})); err != nil { // the older one comes too late
		t.Fatal(err)
	}
	if found, _, _ := draft.Recover(folder, ""); found != nil {
		t.Fatal("it was taken from a running editor")
	}
	backup.Close()
	damaged := testkit.Write(t, filepath.Join(folder, "0.json"), "{")
	if found, _, _ := draft.Recover(folder, "other.lvl"); found != nil {
		t.Fatal("it was taken for another file")
	}
	found, got, err := draft.Recover(folder, "hills.lvl")
	if found == nil || got.File != d.File || !bytes.Equal(got.Doc.Bytes(), d.Doc.Bytes()) {
		t.Fatalf("recovered %+v: %v", got, err)
	}
	defer found.Close()
	if err == nil || content(damaged) != "{" {
		t.Error("a damaged backup must be reported, and left as it is")
	}
}

func TestTheTextEditorGetsOnlyThePath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the editor of this test is cp")
	}
	folder := filepath.Join(t.TempDir(), "a b;$(c)")
	t.Setenv("VISUAL", "cp "+testkit.TempFile(t, "new.lua", "\ufeffx = 2"))
	file := testkit.Must(draft.NewScriptFile(folder))
	if err := errors.Join(file.Write("x = 1"), file.Edit(t.Context())); err != nil {
		t.Fatal(err)
	}
	if got := testkit.Must(file.Read()); got != "x = 2" {
		t.Errorf("the script is %q", got)
	}
}
