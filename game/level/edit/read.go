package edit

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/beevik/etree"

	"berm/game/geom"
	"berm/game/level"
	"berm/game/xmldoc"
)

// source is an element as it was read, and what it was read as. Writing an edited
// item changes only what differs from that.
type source struct {
	element *etree.Element
	block   *level.Block
	entity  *level.Entity
	zone    *level.Zone
}

// Open reads a .lvl file. It refuses what [level.Parse] refuses.
func Open(data []byte) (*Document, error) {
	parsed, err := level.Parse(data)
	if err != nil {
		return nil, err
	}
	decoded, err := xmldoc.Open(data, "level")
	if err != nil {
		return nil, err
	}
	tree := etree.NewDocument()
	tree.ReadSettings = etree.ReadSettings{CharsetReader: decoded.Decode, PreserveCData: true, PreserveDuplicateAttrs: true}
	if err := tree.ReadFromBytes(decoded.Source); err != nil {
		return nil, err
	}
	root := tree.Root()
	d := &Document{info: parsed.Info, limits: parsed.Limits, root: etree.NewElement(root.FullTag())}
	d.root.Attr = slices.Clone(root.Attr)
	before := tree.Child[:root.Index()]
	if first := slices.IndexFunc(before, isDeclaration); first >= 0 {
		d.prolog, before = declaration, before[first+1:] // the file is written in UTF-8, whatever it was read in
	}
	d.prolog, d.epilog = d.prolog+render(before...), render(tree.Child[root.Index()+1:]...)
	d.readItems(root, parsed)
	d.madeHere = d.element("berm_editor").SelectAttrValue("limits", "") == "auto"
	d.madeHere = d.madeHere && sameBox(d.Limits(), d.limits) // or else somebody has set them by hand
	d.script, _, _ = strings.Cut(parsed.Script.Text, generatedMark)
	d.generated = parsed.Script.Text[len(d.script):]
	return d, nil
}

func isDeclaration(token etree.Token) bool {
	instruction, ok := token.(*etree.ProcInst)
	return ok && instruction.Target == "xml"
}

// verbatim returns an item that is written as it is.
func verbatim(token etree.Token, lead string) *Item {
	item := &Item{lead: lead, text: sync.OnceValue(func() string { return render(token) })}
	if element, ok := token.(*etree.Element); ok {
		item.source = &source{element: element}
	}
	return item
}

func (d *Document) readItems(root *etree.Element, parsed *level.Level) {
	unread := *parsed
	var part *Item // whose pieces may follow
	for _, token := range root.Child {
		if text, ok := token.(*etree.CharData); ok && text.IsWhitespace() {
			d.closing += render(text)
			continue
		}
		item := verbatim(token, d.closing)
		d.closing = ""
		item.read(&unread)
		if part != nil && item.Part == nil && strings.HasPrefix(item.ID(), part.Part.pieceID("")) {
			part.adopt(item)
			continue
		}
		part = nil
		if item.Part != nil {
			part = item
		}
		if item.placed() {
			d.lastKey++
			item.Key = d.lastKey
		}
		d.items = append(d.items, item)
	}
}

// read works out what a verbatim item is. A block, entity or zone is the first of its kind in unread, which loses it.
func (i *Item) read(unread *level.Level) {
	if i.source == nil {
		return
	}
	switch e := i.source.element; e.Tag {
	case "block":
		i.Block, unread.Blocks = &unread.Blocks[0], unread.Blocks[1:]
		i.Shape = readShape(e.SelectElement("berm_shape"), i.Block)
	case "entity":
		i.Entity, unread.Entities = &unread.Entities[0], unread.Entities[1:]
	case "zone":
		i.Zone, unread.Zones = &unread.Zones[0], unread.Zones[1:]
	case "berm_part":
		i.Part = readPart(e)
	}
	i.source.block, i.source.entity, i.source.zone = i.Block, i.Entity, i.Zone
	i.bounds = i.measure()
	i.boundsRead = i.bounds
}

// adopt gives a part that is being read a piece as the file has it. Until the
// part is edited it stays so, also if this Berm would build it otherwise.
func (i *Item) adopt(piece *Item) {
	text := i.text
	i.text = sync.OnceValue(func() string { return text() + piece.lead + piece.text() })
	i.pieces = append(i.pieces, piece)
	i.bounds = i.measure()
	i.boundsRead = i.bounds
}

// readShape returns the shape that a block was drawn from. It is nil if there
// is none, or if another editor has changed the vertices since.
func readShape(e *etree.Element, block *level.Block) *Shape {
	if e == nil {
		return nil
	}
	shape := &Shape{Kind: ShapeKind(e.SelectAttrValue("kind", "")), edge: e.SelectAttrValue("edge", "")}
	for word := range strings.FieldsSeq(e.SelectAttrValue("points", "")) {
		x, y, _ := strings.Cut(word, ",")
		shape.Points = append(shape.Points, Point{geom.V(xmldoc.Float(x), xmldoc.Float(y)), strings.HasSuffix(word, cornerMark)})
	}
	known := slices.Contains([]ShapeKind{Hill, Ledge, Island}, shape.Kind)
	if !known || len(shape.Points) < 2 || len(shape.Points) > len(block.Vertices) {
		return nil
	}
	if !slices.EqualFunc(shape.vertices(), block.Vertices, func(a, b level.Vertex) bool { return near(a.Pos, b.Pos) }) {
		return nil
	}
	return shape
}

// near reports whether two points differ by no more than the rounding of a file.
func near(a, b geom.Vec) bool { return a.Sub(b).Len() < 0.01 }

func sameBox(a, b geom.Rect) bool { return near(a.Min, b.Min) && near(a.Max, b.Max) }

// readPart returns nil for a part that this Berm does not know, which then stays in the file as it is.
func readPart(e *etree.Element) *Part {
	text := func(name string) string { return e.SelectAttrValue(name, "") }
	pair := func(x, y string) geom.Vec { return geom.V(xmldoc.Float(text(x)), xmldoc.Float(text(y))) }
	part := &Part{
		id: text("id"), Kind: PartKind(text("kind")), Texture: text("texture"), Mirrored: text("mirrored") == "true",
		Pos: pair("x", "y"), Size: pair("width", "height"), Target: pair("target_x", "target_y"), Gravity: pair("gravity_x", "gravity_y"),
		Angle: xmldoc.Float(text("angle")), Seconds: xmldoc.Float(text("seconds")),
	}
	named, _ := regexp.MatchString(`^\w+$`, part.id) // the pattern is valid
	if !named || !slices.Contains(PartKinds(), part.Kind) || part.Size.X <= 0 || part.Size.Y <= 0 {
		return nil
	}
	return part
}
