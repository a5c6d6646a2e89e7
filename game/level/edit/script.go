package edit

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"berm/game/geom"
)

// generatedMark ends the maker's own code. That comes first, so that an error names the line that the maker sees.
const generatedMark = "\n-- Berm's editor writes all that follows, for the level's parts. Put your own code above this line.\n"

// partsLibrary defines a function for each part that needs a script.
//
//go:embed parts.lua
var partsLibrary string

// Script returns the maker's own Lua code, without that of the parts.
func (d *Document) Script() string { return d.script }

// SetScript replaces the maker's own code. It may define OnLoad and any other callback: the parts still work.
func (d *Document) SetScript(code string) {
	code = strings.ReplaceAll(strings.TrimPrefix(code, "\ufeff"), "\r\n", "\n")
	code, _, _ = strings.Cut(code, generatedMark)
	if code != d.script {
		d.script = code
		d.writeScript()
	}
}

// partsChanged brings the generated code up to date, if there is a part among some items that have changed.
func (d *Document) partsChanged(changed []*Item) {
	if !slices.ContainsFunc(changed, func(item *Item) bool { return item.Part != nil }) {
		return
	}
	var calls strings.Builder
	for _, item := range d.items {
		if item.Part != nil {
			calls.WriteString(item.Part.call())
		}
	}
	generated := ""
	if calls.Len() > 0 {
		generated = generatedMark + "do\n" + partsLibrary + "\n" + calls.String() + "end\n"
	}
	if generated != d.generated {
		d.generated = generated
		d.writeScript()
	}
}

func (d *Document) writeScript() {
	code := d.script + d.generated
	if e := d.element("script"); strings.TrimSpace(code) == "" && len(e.Attr) == 0 && len(e.ChildElements()) == 0 {
		d.drop("script")
		return
	}
	d.change("script", func(e *etree.Element) { setCode(e, code) })
}

// call returns the line of Lua that sets p going, if it needs one.
func (p *Part) call() string {
	pair := func(v geom.Vec) string { return number(v.X) + ", " + number(v.Y) }
	ticks := geom.Truncate(float64(p.Seconds*100) + 0.5)
	switch p.Kind {
	case Loop:
		return fmt.Sprintf("loop(%q, %s)\n", p.id, pair(p.Pos))
	case Platform:
		return fmt.Sprintf("platform(%q, %s, %d)\n", p.id, pair(p.Target), ticks)
	case Gate:
		return fmt.Sprintf("gate(%q, %s, %d)\n", p.id, pair(p.place(0, p.Size.Y)), ticks)
	case GravityZone:
		return fmt.Sprintf("gravity(%q, %s)\n", p.id, pair(p.Gravity))
	}
	return ""
}
