package level

import (
	"errors"
	"image/color"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"berm/game/geom"
)

func everything(t testing.TB) string {
	data, err := os.ReadFile("testdata/everything.lvl")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t *testing.T, text string) *Level {
	t.Helper()
	l, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func wrap(body string) string { return `<level id="x">` + body + `</level>` }

func TestParseEveryElement(t *testing.T) {
	ground, ball, scenery := parseBlock(nil), parseBlock(nil), parseBlock(nil)
	ground.ID, ground.Pos, ground.Texture, ground.TextureScale, ground.Color.A = "ground", geom.V(1, 2), "Dirt", 2, 128
	ground.Grip, ground.EdgeAngle, ground.Materials = 0.5, 90, []Material{{"m", "Grass", white(), -1, 0.5}}
	ground.Vertices = []Vertex{{Edge: "m"}, {Pos: geom.V(4, 0)}, {Pos: geom.V(4, -1)}, {}}
	ball.ID, ball.Dynamic, ball.Physics, ball.Mass, ball.Radius = "ball", true, true, 5e15, 1
	ball.Vertices = []Vertex{{Pos: geom.V(0, 3)}, {Pos: geom.V(3, 0)}, {}}
	scenery.IsLayer, scenery.Layer = true, 1
	radius := geom.Single(0.2)
	want := &Level{
		Info:   Info{"it's all", "Côte d'été", "Berm", "Every element once.", "2027-01-01", "Tests", "07", true, true},
		Sky:    Sky{"dusk", 3, 0.015, color.NRGBA{R: 200}, true, "dusk", 1.5, white()},
		Border: "Bricks", Music: "tune", Limits: geom.Rect{Min: geom.V(-20, -5), Max: geom.V(30, 15)},
		Layers:  []Layer{{geom.V(0.5, 0.25), false}, {geom.V(2, 1), true}},
		Sprites: map[string]string{"Strawberry": "Coin"}, Sounds: map[string]string{"Checkpoint": ""},
		Script: Script{[]Chunk{{Path: "LevelsLibraries/lib"}, {Path: "Levels/more.lvs"}}, "x = 1 < 2"},
		Blocks: []Block{ground, ball, scenery},
		Entities: []Entity{
			{ID: "s", Kind: Start, Pos: geom.V(-15, 0.5), Radius: radius, Z: -1},
			{ID: "tree", Kind: Decoration, Radius: 1, Sprite: "Oak", Angle: 1, Reversed: true, Size: geom.V(2, 3), Z: 2},
			{ID: "fire", Kind: Particles, Radius: radius, Z: -1, Particle: Fire},
			{ID: "j", Kind: Joint, Radius: radius, Z: -1, Link: Link{"pin", "ball", "ground"}},
		},
		Zones: []Zone{{"z", []geom.Rect{{Min: geom.V(1, 3), Max: geom.V(2, 4)}}}},
	}
	got := parse(t, everything(t))
	if left := got.Blocks[len(got.Blocks)-2]; left.ID != "LEVEL_LEFT" || left.Texture != "Bricks" ||
		left.Vertices[2].Pos != geom.V(-40, -25) {
		t.Errorf("the left wall is %+v", left)
	}
	got.Blocks = got.OwnBlocks()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestSkyPresetsApplyOnlyToPlainSkies(t *testing.T) {
	for body, zoom := range map[string]float64{
		``: 1, `<info/>`: 2, `<info><sky zoom="">sky2</sky></info>`: 1.53, `<info><sky offset="1">sky2</sky></info>`: 1,
	} {
		if got := parse(t, wrap(body)).Sky.Zoom; got != zoom {
			t.Errorf("%s: zoom %v, want %v", body, got, zoom)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := everything(t)
	encode := func(e encoding.Encoding, text string) string {
		encoded, err := e.NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		return encoded
	}
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for name, text := range map[string]string{
		"CRLF":                 strings.ReplaceAll(clean, "\n", "\r\n"),
		"byte-order mark":      "\ufeff" + clean,
		"UTF-16 that says not": encode(utf16, clean),
		"UTF-16 that says so":  encode(utf16, strings.Replace(clean, "utf-8", "utf-16", 1)),
		"Latin-1":              encode(charmap.ISO8859_1, strings.Replace(clean, "utf-8", "ISO-8859-1", 1)),
		"blank lines first":    "\n\n" + clean,
	} {
		want := parse(t, clean)
		if diff := cmp.Diff(want, parse(t, text)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if info, err := ParseInfo([]byte(text)); err != nil || info != want.Info {
			t.Errorf("%s: info is %+v, error %v", name, info, err)
		}
	}
}

func TestInfoIsNotFooledByComments(t *testing.T) {
	info, err := ParseInfo([]byte(wrap(`<info/><!-- <script/> physics="true" -->`)))
	if err != nil || info.Scripted || info.Physics || info.Name != "x" {
		t.Errorf("info is %+v, error %v", info, err)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		``:                                  "no <level>",
		`<html/>`:                           `root element is "html"`,
		`<level/>`:                          "no id",
		"<level id='x'>\n<block>\n</level>": "line 3",
		`<level id="x"><block/>`:            "unexpected EOF",
		`<level id="x" rversion="0.7"/>`:    "needs X-Moto",
		wrap(`<block id="b"><position layerid="0"/></block>`):                     `"b" is in layer 0`,
		wrap(`<entity typeid="ParticleSource"/>`):                                 "particle source",
		`<!DOCTYPE level [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>` + wrap(`&b;`):   "entity &b;",
		wrap(strings.Repeat("<a>", 1_000_000)):                                    "nested more than",
		wrap(strings.Repeat("<block/>", MaxBlocks+1)):                             "more than 50000 blocks",
		wrap(strings.Repeat("<zone/>", MaxBoxes+1)):                               "zone boxes",
		wrap(strings.Repeat(" ", MaxBytes)):                                       "larger than 16 MiB",
		wrap("<script>" + strings.Repeat("<require_library/>", 17) + "</script>"): "script files",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60s: error %v, want %q", text, err, cause)
		}
	}
}

func TestScriptFilesStayInTheirFolder(t *testing.T) {
	files := fstest.MapFS{"Levels/a.lvs": {Data: []byte("x = 1")}, "Levels/big.lvs": {Data: make([]byte, MaxBytes+1)}}
	load := func(source string) (*Level, error) {
		l := parse(t, wrap(`<script source="`+source+`"/>`))
		return l, l.LoadScriptFiles(func(name string) ([]byte, error) { return ReadFile(files, name) })
	}
	if l, err := load("a.lvs"); err != nil || l.Script.Files[0].Code != "x = 1" {
		t.Errorf("files are %v, error %v", l.Script.Files, err)
	}
	if _, err := load("../Levels/a.lvs"); err == nil || !strings.Contains(err.Error(), "outside") {
		t.Errorf("a path with .. gave %v", err)
	}
	if _, err := load("big.lvs"); !errors.Is(err, ErrTooLarge) {
		t.Errorf("a huge file gave %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everything(f)))
	f.Fuzz(func(t *testing.T, data []byte) {
		l, err := Parse(data)
		if err != nil {
			return
		}
		if _, err := l.Warnings(data); err != nil {
			t.Errorf("it loads, but cannot be checked: %v", err)
		}
		if info, err := ParseInfo(data); err != nil || info.ID != l.ID || info.Name != l.Name {
			t.Errorf("info is %+v with error %v, but the level has %+v", info, err, l.Info)
		}
	})
}
