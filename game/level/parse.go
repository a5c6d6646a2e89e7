package level

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"berm/game/geom"
	"berm/game/xmldoc"
)

const defaultTexture = "default"

// parser gathers a level from the children of its root.
type parser struct {
	Level
	doc             *xmldoc.Document
	single          map[string]*xmldoc.Element // the first of each element that a level has once
	vertices, boxes int
}

// Parse reads a .lvl file.
func Parse(data []byte) (*Level, error) {
	p, err := newParser(data)
	if err == nil {
		err = p.readUntil(func() bool { return false })
	}
	if err == nil {
		err = p.finish()
	}
	if err != nil {
		return nil, err
	}
	level := p.Level // a copy, so that the document can be freed
	return &level, nil
}

// ParseInfo reads only as much of a .lvl file as its Info takes, usually the
// first few lines. So it accepts some files that Parse refuses.
func ParseInfo(data []byte) (Info, error) {
	p, err := newParser(data)
	if err != nil {
		return Info{}, err
	}
	// A search of the bytes rules a flag out; only the parser can confirm it.
	maybeScripted, maybePhysics := bytes.Contains(p.doc.Source, []byte("<script")), mentionsPhysics(p.doc.Source)
	err = p.readUntil(func() bool {
		return p.single["info"] != nil && p.Scripted == maybeScripted && p.Physics == maybePhysics
	})
	p.describe()
	return p.Info, err
}

func mentionsPhysics(source []byte) bool {
	for found := true; found; {
		_, source, found = bytes.Cut(source, []byte("physics"))
		if bytes.HasPrefix(bytes.TrimLeft(source, " \t\r\n=\"'"), []byte("true")) {
			return true
		}
	}
	return false
}

func newParser(data []byte) (*parser, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	doc, err := xmldoc.Open(data, "level")
	if err != nil {
		return nil, err
	}
	p := &parser{doc: doc, single: map[string]*xmldoc.Element{}}
	p.ID, p.Pack, p.PackOrder = doc.Root.Attr("id"), doc.Root.Attr("levelpack"), doc.Root.Attr("levelpackNum")
	switch version := doc.Root.Attr("rversion"); {
	case p.ID == "":
		return nil, ErrNoID
	case len(p.ID) > MaxIDBytes:
		return nil, ErrLongID
	case tooNew(version):
		return nil, &TooNewError{Version: version}
	}
	return p, nil
}

func tooNew(version string) bool {
	return slices.Compare(versionNumbers(version), versionNumbers(NewestFormat)) > 0
}

func versionNumbers(version string) []int {
	parts := make([]int, 3)
	for i, part := range strings.SplitN(version, ".", len(parts)) {
		parts[i] = xmldoc.Int(part)
	}
	return parts
}

func (p *parser) readUntil(done func() bool) error {
	for !done() {
		e, err := p.doc.Next()
		if e == nil {
			return err
		}
		if err := cmp.Or(p.add(e), p.checkLimits()); err != nil {
			return &xmldoc.LineError{Line: e.Line, Err: err}
		}
	}
	return nil
}

func (p *parser) add(e *xmldoc.Element) error {
	switch e.Name {
	case "block":
		block := parseBlock(e)
		p.Blocks = append(p.Blocks, block)
		p.vertices += len(block.Vertices)
		p.Physics = p.Physics || block.Physics
	case "entity":
		entity, err := parseEntity(e)
		p.Entities = append(p.Entities, entity)
		return err
	case "zone":
		zone := Zone{ID: e.Attr("id")}
		for box := range e.Children("box") {
			zone.Boxes = append(zone.Boxes, rect(box, 0))
		}
		p.Zones = append(p.Zones, zone)
		p.boxes += max(len(zone.Boxes), 1)
	case "info", "limits", "layeroffsets", "theme_replacements", "script", "berm_editor", "berm_run":
		p.single[e.Name] = cmp.Or(p.single[e.Name], e)
		p.Scripted = p.single["script"] != nil
	}
	return nil
}

func (p *parser) checkLimits() error {
	limit := func(part Part, count, most int) error {
		if count > most {
			return &LimitError{Part: part, Max: most}
		}
		return nil
	}
	return cmp.Or(
		limit(PartVertices, p.vertices, MaxVertices),
		limit(PartBlocks, len(p.Blocks), MaxBlocks),
		limit(PartEntities, len(p.Entities), MaxEntities),
		limit(PartBoxes, p.boxes, MaxBoxes),
		limit(PartLayers, len(p.Layers), MaxLayers),
		limit(PartScriptFiles, len(p.Script.Files), MaxScriptFiles),
	)
}

func (p *parser) describe() {
	info := p.single["info"]
	p.Name = cmp.Or(info.Child("name").Text(), p.ID)
	p.Author, p.Date = info.Child("author").Text(), info.Child("date").Text()
	p.Description = info.Child("description").Text()
}

func (p *parser) finish() error {
	p.describe()
	info := p.single["info"]
	p.Sky = parseSky(info)
	p.Border = cmp.Or(info.Child("border").Attr("texture"), defaultTexture)
	if music := info.Child("music").Attr("name"); music != "None" {
		p.Music = music
	}
	p.OwnArt = p.single["berm_editor"].Attr("art") == "berm"
	run := p.single["berm_run"]
	p.MakerRun = MakerRun{Player: run.Attr("player"), Time: run.Int("time", 0), Text: run.Text()}
	p.Limits = rect(p.single["limits"], 50)
	p.Script = parseScript(p.single["script"])
	p.Sprites, p.Sounds = map[string]string{}, map[string]string{}
	for e := range p.single["theme_replacements"].Children("sprite_replacement") {
		if name := e.Attr("new_name"); name != "" {
			p.Sprites[e.Attr("old_name")] = name
		}
	}
	for e := range p.single["theme_replacements"].Children("sound_replacement") {
		p.Sounds[e.Attr("old_name")] = e.Attr("new_name")
	}
	for e := range p.single["layeroffsets"].Children("layeroffset") {
		p.Layers = append(p.Layers, Layer{Parallax: point(e), Front: e.Bool("frontlayer")})
	}
	if err := p.checkLimits(); err != nil {
		return err
	}
	for _, block := range p.Blocks {
		if block.Layer < Field || block.Layer >= len(p.Layers) {
			return fmt.Errorf("block %.40q is in layer %d, which the level does not declare", block.ID, block.Layer)
		}
	}
	p.addWalls()
	return nil
}

func point(e *xmldoc.Element) geom.Vec { return geom.V(e.Float("x", 0), e.Float("y", 0)) }

// rect reads a box whose sides lie reach from the origin unless it says otherwise.
func rect(e *xmldoc.Element, reach float32) geom.Rect {
	return geom.Rect{
		Min: geom.V(e.Float("left", -reach), e.Float("bottom", -reach)),
		Max: geom.V(e.Float("right", reach), e.Float("top", reach)),
	}
}
