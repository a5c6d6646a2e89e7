package xmoto

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"berm/assets/xmoto/xmototest"
	"berm/game/geom"
)

type files = xmototest.Files

const theme = `<?xml version="1.0" encoding="utf8"?><xmoto_theme name="Modern">
	<sprite type="Texture" name="Lava" file="lava.jpg"/>
	<sprite type="Texture" name="Lava" fileBase="lava" fileExtension="png" delay="0.5"><frame/><frame delay="2" sum="AB"/></sprite>
	<sprite type="Entity" name="Lamp" file="lamp.png" width="2" centerY="0" blendmode="add"/>
	<sprite type="Entity" name="Lamp" file="second.png"/>
	<sprite type="Entity" name="One" fileBase="one" fileExtension="png"><frame height="3"/></sprite>
	<sprite type="EdgeEffect" name="Grass" file="grass.png" scale="0.5" depth="-1"/>
	<sprite type="EdgeEffect" name="Broken" depth="1"/>
	<sprite type="Effect" name="Fire1" file="fire.png"/>
	<sprite type="BikerPart" name="PlayerTorso" file="torso.png"/>
	<sprite type="Misc" name="Arrow" file="arrow.png"/>
	<sound name="ring" file="ring.wav" sum="cd"/><music name="tune" file="tune.ogg"/>
</xmoto_theme>`

func TestParseTheme(t *testing.T) {
	unit, middle := geom.V(1, 1), geom.V(0.5, 0.5)
	want := &Theme{
		Name: "Modern",
		Textures: map[string]Sprite{
			"Lava": {[]Frame{{"Textures/Textures/lava00.png", unit, middle, 0.5},
				{"Textures/Textures/lava01.png", unit, middle, 2}}, false, 1},
		},
		Entities: map[string]Sprite{
			"Lamp": {[]Frame{{"Textures/Anims/lamp.png", geom.V(2, 1), geom.V(0.5, 0), geom.Single(0.1)}}, true, 2},
			"One":  {[]Frame{{"Textures/Anims/one.png", geom.V(1, 3), middle, geom.Single(0.1)}}, false, 4},
		},
		Edges:   map[string]Edge{"Grass": {"Textures/Effects/grass.png", 0.5, -1}},
		Effects: map[string]string{"Fire1": "Textures/Effects/fire.png"},
		Sounds:  map[string]string{"ring": "Textures/Sounds/ring.wav"},
		Music:   []Track{{"tune", "Textures/Musics/tune.ogg"}},
		Sums: map[string]string{
			"Textures/Textures/lava.jpg": "", "Textures/Textures/lava00.png": "", "Textures/Textures/lava01.png": "ab",
			"Textures/Anims/lamp.png": "", "Textures/Anims/second.png": "", "Textures/Anims/one.png": "",
			"Textures/Effects/grass.png": "", "Textures/Effects/fire.png": "", "Textures/Sounds/ring.wav": "cd",
			"Textures/Musics/tune.ogg": "",
		},
	}
	got, err := ParseTheme([]byte(theme))
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestLookupOrderAndABrokenTheme(t *testing.T) {
	pack := files{"a": "pack", "b": "pack", "c": "pack", "Themes/modern.xml": theme}.Pack()
	install, err := Open(files{PackName: pack, "a": "system", "b": "system"}.Write(t), files{"a": "user", "Themes/bad.xml": "<"}.Write(t))
	if err != nil {
		t.Fatal(err)
	}
	defer install.Close()
	for name, want := range map[string]string{"a": "user", "b": "system", "c": "pack", "d": "", "Themes/../a": ""} {
		if got, err := fs.ReadFile(install, name); string(got) != want || (err != nil) != (want == "") {
			t.Errorf("%s is %q, error %v", name, got, err)
		}
	}
	if got, err := install.Theme("Unknown"); got.Name != "Modern" || err == nil || !strings.Contains(err.Error(), "bad.xml") {
		t.Errorf("the theme is %q, error %v", got.Name, err)
	}
}

func TestFindsAnInstallationOnEachSystem(t *testing.T) {
	for _, test := range []struct{ system, variable, setting, folder string }{
		{"linux", "XDG_DATA_DIRS", "", "games/xmoto"},
		{"windows", "ProgramFiles(x86)", "", "X-Moto"},
		{"windows", "ProgramFiles", "", "xmoto 0.6.1"},
		{"darwin", "", "", "Applications/xmoto.app/Contents/Resources"},
		{"darwin", "", "", "Applications/X-Moto.app/Contents/Resources"},
		{"darwin", "", "X.app", "X.app/Contents/Resources"},
		{"windows", "", "there/xmoto.bin", "there"},
	} {
		home := files{test.folder + "/" + PackName: files{"a": ""}.Pack(), ".local/share/xmoto/xm.db": ""}.Write(t)
		env := map[string]string{test.variable: home}
		if test.setting != "" {
			test.setting = filepath.Join(home, test.setting)
		}
		install, err := host{test.system, home, func(name string) string { return env[name] }}.find(test.setting)
		want := []string{filepath.Join(home, ".local/share/xmoto"), filepath.Join(home, test.folder)}
		if err != nil || !slices.Equal(install.Folders(), want) || len(install.Pack.Names) != 1 {
			t.Errorf("%+v: found %v, error %v", test, install.Folders(), err)
		}
		install.Close()
	}
}

func TestFindsAFlatpak(t *testing.T) {
	const system = ".local/share/flatpak/app/" + flatpakID + "/current/active/files/share/xmoto"
	const user = ".var/app/" + flatpakID + "/data/xmoto"
	home := files{user + "/xm.db": "", ".local/share/xmoto/left-behind": ""}.Write(t)
	machine := host{"linux", home, func(string) string { return "" }}
	install, _ := machine.find(home) // this machine may have an X-Moto of its own
	if install.User != filepath.Join(home, user) || !slices.Contains(machine.systemFolders(), filepath.Join(home, system)) {
		t.Errorf("the user folder is %q, and the system folder is sought in %v", install.User, machine.systemFolders())
	}
}

func TestAWrongFolderIsNamed(t *testing.T) {
	folder := t.TempDir()
	if install, err := Find(folder); install.System != "" || err == nil || !strings.Contains(err.Error(), folder) {
		t.Errorf("found %q, error %v", install.System, err)
	}
}

func TestACutPackageKeepsItsFirstFiles(t *testing.T) {
	whole := files{"a": "one", "b": "two"}.Pack()
	pack, err := ReadPack(strings.NewReader(whole[:len(whole)-1]), int64(len(whole)-1))
	if err == nil || !strings.Contains(err.Error(), "cut short") || !slices.Equal(pack.Names, []string{"a"}) {
		t.Errorf("files %v, error %v", pack.Names, err)
	}
}

func FuzzReadPack(f *testing.F) {
	f.Add(files{"a": "one", "b/c": ""}.Pack())
	f.Fuzz(func(t *testing.T, data string) {
		pack, _ := ReadPack(strings.NewReader(data), int64(len(data)))
		for _, name := range pack.Names {
			if content, err := fs.ReadFile(pack, name); err != nil || !strings.Contains(data, string(content)) {
				t.Errorf("%q is listed but reads as %q, error %v", name, content, err)
			}
		}
	})
}

func FuzzParseTheme(f *testing.F) {
	f.Add([]byte(theme))
	f.Fuzz(func(t *testing.T, data []byte) {
		if parsed, err := ParseTheme(data); err == nil {
			for name, sprite := range parsed.Entities {
				if len(sprite.Frames) == 0 || len(sprite.Frames) > MaxFrames {
					t.Errorf("%q has %d frames", name, len(sprite.Frames))
				}
			}
		}
	})
}
