//go:build e2e && linux

package levels

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/client/render"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/world"
	"berm/game/xmldoc"
)

// tokens returns all that an XML file holds, apart from its declaration and how its text is escaped.
func tokens(t *testing.T, data []byte) (all []xml.Token) {
	doc := testkit.Must(xmldoc.Open(data, "level"))
	decoder := xml.NewDecoder(bytes.NewReader(doc.Source))
	decoder.CharsetReader = doc.Decode
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		if instruction, ok := token.(xml.ProcInst); !ok || instruction.Target != "xml" {
			all = append(all, xml.CopyToken(token))
		}
	}
}

// With BERM_LEVELS set to a folder, this tries the levels in that too, and tries all more thoroughly.
func TestTheEditorKeepsAllOfEveryLevel(t *testing.T) {
	t.Parallel()
	files, touchEvery := library.PackagedFiles(installation(t)), 10
	if folder := os.Getenv("BERM_LEVELS"); folder != "" {
		files, touchEvery = append(files, library.Sources{}.FilesAt(folder)...), 1
	}
	for i, file := range files {
		data := testkit.Must(file.Bytes())
		doc, err := edit.Open(data)
		if err != nil {
			t.Errorf("%s: %v", file.Path, err)
			continue
		}
		if !reflect.DeepEqual(tokens(t, doc.Bytes()), tokens(t, data)) {
			t.Errorf("%s is saved with other content", file.Path)
		}
		if i%touchEvery != 0 {
			continue
		}
		items := doc.Items()
		for n := range items { // this has each written anew, and not copied
			items[n] = items[n].Transformed(edit.Transform{})
		}
		doc.Replace(items...)
		if !reflect.DeepEqual(testkit.Must(doc.Level()), testkit.Must(level.Parse(data))) {
			t.Errorf("%s is another level once its items have been touched", file.Path)
		}
	}
	t.Logf("%d levels", len(files))
}

func TestSaveAsKeepsTheRideAndSparesXMotosFiles(t *testing.T) {
	t.Parallel()
	home, berm := t.TempDir(), harness.Binary(t, "berm")
	host, inputs := player(t, home), filepath.Join(traces(), "collect_finish.inputs.csv")
	saved := filepath.Join(home, "xmoto", "Levels", "copy.lvl")
	host.Run(berm, "edit", "berm_tipping_point", "--save-as", saved)
	got, want := host.Run(berm, "sim", "--hash", saved, inputs), host.Run(berm, "sim", "--hash", "berm_tipping_point", inputs)
	if got != want {
		t.Errorf("the copy's hash is %s, want %s", got, want)
	}
	output, err := host.Command(berm, "edit", "--save-as", saved).CombinedOutput()
	if err == nil || !strings.Contains(string(output), "X-Moto's") {
		t.Errorf("overwriting a file in X-Moto's folder: %v: %s", err, output)
	}
}

// Each part stands between the start and the finish, or holds a strawberry that only it leads to.
func TestXMotoRidesTheParts(t *testing.T) {
	t.Parallel()
	meadow := edit.Worlds()[0]
	d := edit.New("parts", "Parts", meadow)
	d.SetScript(`function OnLoad() Game.Log("own script") return true end`)
	d.Add(
		edit.NewGround(meadow.Ground, edit.Shape{Kind: edit.Hill, Points: edit.Corners(-20, 0, 140, 0)}),
		edit.NewEntity(level.Start, geom.Vec{}), edit.NewPart(edit.Platform, geom.V(-12, 0)), edit.NewPart(edit.Ramp, geom.V(130, 0)),
		edit.NewPart(edit.Gate, geom.V(14, 0)),
		edit.NewPart(edit.Loop, geom.V(32, 0)), edit.NewEntity(level.Strawberry, geom.V(32, 6)),
		edit.NewPart(edit.GravityZone, geom.V(56, 0)).WithPart(func(p *edit.Part) { p.Gravity = geom.V(0, -12) }),
		edit.NewPart(edit.SeeSaw, geom.V(76, 0)), edit.NewEntity(level.Finish, geom.V(80, 3)),
	)
	log := harness.StockFinishes(t, testkit.TempFile(t, "parts.lvl", d.Bytes()))
	if !strings.Contains(log, "own script") || strings.Contains(log, "not found") {
		t.Errorf("X-Moto logs\n%s", log)
	}
}

// BenchmarkEditAndRide is all that lies between an edit of X-Moto's largest level and riding it, if the key comes at once.
func BenchmarkEditAndRide(b *testing.B) {
	install := installation(b)
	assets := render.NewAssets(install, testkit.Must(install.Theme(xmoto.DefaultTheme)))
	doc := testkit.Must(edit.Open(testkit.Must(level.ReadFile(install, "Levels/l9162.lvl"))))
	ride := func() {
		doc.Replace(doc.Items()[0].Transformed(edit.Transform{Move: geom.V(0.01, 0)}))
		track := testkit.Must(world.NewTrack(testkit.Must(doc.Level())))
		render.NewMinimap(track.Level, image.Pt(218, 66))
		assets.NewScenery(track.Level, render.Themed).Prepare(image.Rect(0, 0, 1280, 720))
		testkit.Must(world.New(track, world.Options{}))
	}
	ride() // the editor has the textures from the start
	for b.Loop() {
		ride()
	}
}
