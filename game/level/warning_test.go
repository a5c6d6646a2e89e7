package level

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"berm/game/geom"
)

func warningsOf(t *testing.T, data string) []Warning {
	t.Helper()
	l, err := Parse([]byte(data))
	if err == nil {
		err = l.LoadScriptFiles(func(string) ([]byte, error) { return []byte("Game.WinAPlayer(0)"), nil })
	}
	if err != nil {
		t.Fatal(err)
	}
	warnings, err := l.Warnings([]byte(data))
	if err != nil {
		t.Fatal(err)
	}
	return warnings
}

func TestWarningsSayWhereTheMistakeIs(t *testing.T) {
	data, err := os.ReadFile("testdata/mistakes.lvl")
	if err != nil {
		t.Fatal(err)
	}
	want := []Warning{
		{Kind: NoFinish, Line: 2, Element: "level"},
		{Kind: WrongWinding, Line: 5, Element: "block", ID: "anticlockwise", Pos: new(geom.V(8, 0))},
		{Kind: BadNumber, Line: 9, Element: "entity", ID: "start", Pos: new(geom.V(0, 0.1).Single())},
		{Kind: UnknownType, Line: 10, Element: "entity", ID: "end", Pos: new(geom.V(30, 0.6).Single())},
	}
	for _, text := range []string{string(data), "\ufeff" + strings.ReplaceAll(string(data), "\n", "\r\n")} {
		if diff := cmp.Diff(want, warningsOf(t, text), cmpopts.IgnoreFields(Warning{}, "Text")); diff != "" {
			t.Error(diff)
		}
	}
}

func TestWarnsOfEachKindOfMistakeAndOfNothingElse(t *testing.T) {
	entity := func(typeID, position string) string {
		return `<entity typeid="` + typeID + `"><position ` + position + `/></entity>`
	}
	block := func(children string) string {
		return `<block>` + children + `<vertex x="-9" y="0"/><vertex x="9" y="0"/><vertex x="9" y="-9"/><vertex x="-9" y="-9"/></block>`
	}
	const layer, script = `<layeroffsets><layeroffset/></layeroffsets>`, `<script>function Tick() return true end</script>`
	start, finish := entity("PlayerStart", ""), entity("EndOfLevel", `y="1"`)
	sound := start + finish + block("")
	for elements, want := range map[string][]Mistake{
		sound:          nil,
		start + script: {NoFinish},
		start + `<script>Game.WinPlayer()</script>`: nil,
		start + `<script source="wins.lua"/>`:       nil,
		finish:                                      {NoStart},
		sound + start:                               {Repeated},

		finish + block("") + entity("PlayerStart", `y="-0.5"`):                             {BadStart},
		finish + block("") + entity("PlayerStart", `y="-2"`) + block(`<position y="-2"/>`): nil,
		finish + entity("PlayerStart", `x="60"`):                                           {BadStart},
		sound + entity("Strawberry", `y="-4"`):                                             {Unreachable},
		sound + entity("Strawberry", `y="-0.5"`):                                           nil,
		sound + entity("Strawberry", `y="-4"`) + script:                                    nil,
		sound + entity("EndOfLevel", `x="300"`):                                            {Unreachable},

		sound + entity("strawberry", ""):  {UnknownType},
		sound + entity("Dummy", ""):       nil,
		sound + entity("Joint", ""):       {UnknownType},
		sound + `<Block/>`:                {UnknownName},
		sound + block(`<vertx/>`):         {UnknownName},
		sound + entity("Sprite", `X="1"`): {UnknownName},
		sound + `<limits/><limits/>`:      {Repeated},

		sound + entity("Sprite", `x=" -1.5e1 " y=".5"`):       nil,
		sound + entity("Sprite", `x="1m" y="--2"`):            {BadNumber, BadNumber},
		sound + entity("Sprite", `x="1e99"`):                  {BadNumber},
		sound + block(`<usetexture color_r="0.5"/>`):          {BadNumber},
		sound + block(`<physics mass="INFINITY"/>`):           nil,
		sound + `<zone><box left="1,5" right="2"/></zone>`:    {BadNumber},
		sound + block(`<position dynamic="True"/>`):           {BadFlag},
		sound + block(`<position dynamic="false"/>`):          nil,
		sound + `<zone><box left="2" right="1"/></zone>`:      {NoArea},
		sound + `<limits top="-50" bottom="50"/>`:             {NoArea},
		sound + `<block><vertex/><vertex x="1"/></block>`:     {NoArea},
		sound + `<block/>`:                                    nil,
		sound + layer + block(`<position layerid="0"/>`):      {NeverDrawn},
		sound + strings.Repeat(`<a/>`, 2*MaxWarnings) + start: append(slices.Repeat([]Mistake{UnknownName}, MaxWarnings), Repeated),
	} {
		var got []Mistake
		warnings := warningsOf(t, `<level id="test">`+elements+`</level>`)
		for _, w := range warnings {
			got = append(got, w.Kind)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s\nhas the warnings %v, want the kinds %v", elements, warnings, want)
		}
	}
}
