package edit_test

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"berm/e2e/testkit"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
)

// foreign is a level from another editor, with much that Berm does not know.
const foreign = `<?xml version="1.0" encoding="utf-8"?>
<!-- by hand -->
<level id="old" xmlns:ink="urn:ink" ink:zoom="3">
	<info><name>Café &amp; co</name><mood>calm</mood></info>
	<limits left="-20" right="20" top="15" bottom="-5"/>
	<script source=""><![CDATA[if 1 < 2 then end]]></script>
	<!-- the ground -->
	<block id="a" ink:label="floor"><position x="0,5" y="0" odd="1"/><vertex x="-30" y="0" edge="Grass" tag="first"/>
		<vertex x="20" y="0"/><vertex x="20" y="0"/><vertex x="20" y="-5"/><later><deep>text</deep></later></block>
	<entity id="a" typeid="Dummy"><position x="1e0" y="2"/><param name="style" value="a&#xD;b"/></entity>
	<entity id="e" typeid="EndOfLevel"><position x="15" y="0.5"/></entity>
	<ink:guide at="4"/>
	<berm_part id="p" kind="catapult" width="1" height="1"/>
</level>
`

func open(t *testing.T, file string) *edit.Document {
	t.Helper()
	d, err := edit.Open([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestAFileComesBackAsItWasHoweverItWasSaved(t *testing.T) {
	for name, file := range map[string]string{
		"clean":  foreign,
		"BOM":    "\ufeff" + foreign,
		"CRLF":   strings.ReplaceAll(foreign, "\n", "\r\n"),
		"UTF-16": testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(foreign)),
	} {
		if got := string(open(t, file).Bytes()); got != foreign {
			t.Errorf("%s came back as\n%s", name, got)
		}
	}
	latin := testkit.Must(charmap.ISO8859_1.NewEncoder().String(strings.Replace(foreign, "utf-8", "ISO-8859-1", 1)))
	if got, want := parsed(t, open(t, latin)), parsed(t, open(t, foreign)); !reflect.DeepEqual(got, want) {
		t.Errorf("in Latin-1 it came back as %+v", got)
	}
}

func TestEditsKeepWhatBermDoesNotKnow(t *testing.T) {
	d := open(t, foreign)
	for _, item := range d.Items() {
		d.Replace(item.Transformed(edit.Transform{Angle: 0.1, Move: geom.V(1, 0)}))
	}
	d.SetWorld(edit.Worlds()[2])
	d.Add(edit.NewPart(edit.Gate, geom.V(3, 0)))
	for _, kept := range []string{
		"<!-- by hand -->", `ink:zoom="3"`, "<mood>calm</mood>", "if 1 < 2 then end", "<!-- the ground -->", `ink:label="floor"`, `odd="1"`,
		`tag="first"`, "<later><deep>text</deep></later>", `typeid="Dummy"`, `value="a&#xD;b"`, `<ink:guide at="4"/>`, `kind="catapult"`,
	} {
		if !bytes.Contains(d.Bytes(), []byte(kept)) {
			t.Errorf("%s is gone from\n%s", kept, d.Bytes())
		}
	}
}

func TestForeignLimitsGiveWayOnlyToWhatIsPutBeyondThem(t *testing.T) {
	d := open(t, foreign)
	before := parsed(t, d).Limits
	d.Replace(d.Items()[0].Transformed(edit.Transform{Move: geom.V(-1, 0)})) // it reached beyond them already
	if got := parsed(t, d).Limits; got != before {
		t.Errorf("the limits became %v", got)
	}
	d.Add(edit.NewEntity(level.Strawberry, geom.V(40, 0)))
	if got := parsed(t, d).Limits; got.Max.X < 41 || got.Min.X != before.Min.X {
		t.Errorf("with a strawberry at 40 the limits are %v", got)
	}
}

func TestAnyTextSurvivesAndFitsXMoto(t *testing.T) {
	d := flat(10)
	info := d.Info()
	info.Name, info.Description = `<"'&>`, strings.Repeat("é", 200)
	d.SetInfo(info)
	d.SetScript("\ufeffa = '\x01'\r\n")
	l := parsed(t, d)
	if l.Name != info.Name || l.Description != strings.Repeat("é", 127) || l.Script.Text != "a = '\ufffd'\n" {
		t.Errorf("got %q, %q and %q", l.Name, l.Description, l.Script.Text)
	}
}

func TestAShapeIsForgottenOnceAnotherEditorMovesAVertex(t *testing.T) {
	file := string(flat(10).Bytes())
	if open(t, file).Items()[0].Shape == nil {
		t.Error("the shape did not come back")
	}
	if open(t, strings.Replace(file, `<vertex x="110" y="0"`, `<vertex x="110" y="9"`, 1)).Items()[0].Shape != nil {
		t.Error("the shape came back, and would undo the other editor's change")
	}
}

func TestJointsFollowTheirBlocks(t *testing.T) {
	d := flat(10)
	pieces := edit.NewPart(edit.SeeSaw, geom.V(5, 0)).WithID("saw").Pieces()
	first, second := d.Add(pieces...), d.Add(pieces...)
	if link := d.Item(second[3]).Entity.Link; link.From != d.Item(second[1]).ID() || link.From == d.Item(first[1]).ID() {
		t.Errorf("the copy's joint holds %v", link)
	}
	d.Remove(first[1])
	if d.Item(first[3]) != nil || d.Item(second[3]) == nil {
		t.Error("removing a block must remove its own joint, and no other")
	}
}

func TestRandomEditsLeaveASoundFile(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func() geom.Vec { return geom.V(60*random.Float64()-30, 20*random.Float64()) }
	d := edit.Starter("test", "Test")
	look := d.World().Ground
	for step := range 150 {
		item := d.Items()[random.IntN(len(d.Items()))]
		a, b, c := point(), point(), point()
		switch random.IntN(6) {
		case 0:
			d.Draw(look, edit.Curve(a.X, a.Y, a.X+5, b.Y, a.X+9, c.Y))
		case 1:
			island := edit.Shape{Kind: edit.Island, Points: edit.Curve(a.X, a.Y, b.X, b.Y, c.X, c.Y)}
			d.Add(edit.NewBlock(look, a, b, c), edit.NewGround(look, island))
		case 2:
			part := edit.NewPart(edit.PartKinds()[step%len(edit.PartKinds())], geom.Vec{})
			d.Place(part.Transformed(edit.Transform{Move: d.Rest(part, a)}))
		case 3:
			d.Replace(item.Transformed(edit.Transform{Pivot: a, Mirror: step%2 == 0, Angle: b.X, Scale: 0.5 + random.Float64()}))
		case 4:
			if handles := item.Handles(); len(handles) > 0 {
				d.Replace(item.WithHandle(random.IntN(len(handles)), a))
			}
		case 5:
			d.Add(item.Transformed(edit.Transform{Move: a}))
		}
	}
	for _, w := range testkit.Must(parsed(t, d).Warnings(d.Bytes())) {
		if w.Kind != level.BadStart && w.Kind != level.Unreachable && w.Kind != level.NoFinish {
			t.Error(w)
		}
	}
	again := reopened(t, d)
	if !bytes.Equal(again.Bytes(), d.Bytes()) || len(again.Items()) != len(d.Items()) {
		t.Fatalf("%d items came back as %d, or as another file", len(d.Items()), len(again.Items()))
	}
	for i, item := range again.Items() {
		if was := d.Items()[i]; item.ID() != was.ID() || (item.Shape == nil) != (was.Shape == nil) {
			t.Errorf("%s came back as %s, with the shape %v", was.ID(), item.ID(), item.Shape)
		}
	}
}
