package edit

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"berm/game/geom"
	"berm/game/level"
)

// cornerMark follows a corner in the list of a shape's points.
const cornerMark = ",c"

// Bytes returns the level as a .lvl file.
func (d *Document) Bytes() []byte {
	if limits := d.Limits(); !sameBox(limits, d.limits) {
		d = d.Clone()
		d.change("limits", func(e *etree.Element) { setBox(e, limits) })
	}
	var file bytes.Buffer
	file.WriteString(d.prolog + strings.TrimSuffix(render(d.root), "/>") + ">")
	for _, item := range d.items {
		file.WriteString(item.lead)
		file.WriteString(item.text())
	}
	file.WriteString(d.closing + "</" + d.root.FullTag() + ">" + d.epilog)
	return file.Bytes()
}

// Level returns the level as anybody who opens its file will find it.
func (d *Document) Level() (*level.Level, error) { return level.Parse(d.Bytes()) }

// write returns an edited item as text. It starts from the element that was read, so that all that Berm does not know stays.
func (i *Item) write() string {
	old := source{etree.NewElement("berm_part"), plainBlock(""), &level.Entity{Radius: 0.2, Z: -1}, &level.Zone{}}
	switch {
	case i.source != nil:
		old = *i.source
	case i.Block != nil:
		old.element.Tag = "block"
	case i.Entity != nil:
		old.element.Tag = "entity"
	case i.Zone != nil:
		old.element.Tag = "zone"
	}
	e := old.element.Copy()
	e.CreateAttr("id", i.ID())
	switch {
	case i.Block != nil:
		writeBlock(e, old.block, i.Block)
		writeShape(e, i.Shape)
		indentChildren(e)
	case i.Entity != nil:
		writeEntity(e, old.entity, i.Entity)
	case i.Zone != nil && !slices.Equal(old.zone.Boxes, i.Zone.Boxes):
		writeBoxes(e, i.Zone.Boxes)
	case i.Part != nil:
		writePart(e, i.Part)
	}
	text := render(e)
	for _, piece := range i.pieces {
		text += indent + piece.text()
	}
	return text
}

// indentChildren puts each child of e on a line of its own.
func indentChildren(e *etree.Element) {
	children := e.Child
	e.Child = nil
	for _, token := range children {
		if text, ok := token.(*etree.CharData); !ok || !text.IsWhitespace() {
			e.Child = append(e.Child, etree.NewText(indent+"  "), token)
		}
	}
	e.Child = append(e.Child, etree.NewText(indent))
}

// update sets an attribute of a child of e, if its value has changed.
func update[T comparable](e *etree.Element, tag, name string, old, value T, format func(T) string) {
	if value != old {
		child(e, tag).CreateAttr(name, format(value))
	}
}

func asIs(text string) string { return text }

func writeBlock(e *etree.Element, old, b *level.Block) {
	if e.SelectElement("position") == nil || b.Pos != old.Pos {
		setPoint(child(e, "position"), b.Pos)
	}
	update(e, "position", "background", old.Background, b.Background, strconv.FormatBool)
	update(e, "position", "dynamic", old.Dynamic, b.Dynamic, strconv.FormatBool)
	update(e, "position", "physics", old.Physics, b.Physics, strconv.FormatBool)
	update(e, "position", "islayer", old.IsLayer, b.IsLayer, strconv.FormatBool)
	update(e, "position", "layerid", old.Layer, b.Layer, strconv.Itoa)
	update(e, "usetexture", "id", old.Texture, b.Texture, asIs)
	update(e, "usetexture", "scale", old.TextureScale, b.TextureScale, number)
	channel := func(value uint8) string { return strconv.Itoa(int(value)) }
	update(e, "usetexture", "color_r", old.Color.R, b.Color.R, channel)
	update(e, "usetexture", "color_g", old.Color.G, b.Color.G, channel)
	update(e, "usetexture", "color_b", old.Color.B, b.Color.B, channel)
	update(e, "usetexture", "color_a", old.Color.A, b.Color.A, channel)
	update(e, "physics", "grip", old.Grip, b.Grip, number)
	update(e, "physics", "mass", old.Mass, b.Mass, func(mass float64) string {
		if mass == level.InfiniteMass {
			return "INFINITY"
		}
		return number(mass)
	})
	update(e, "physics", "friction", old.Friction, b.Friction, number)
	update(e, "physics", "elasticity", old.Elasticity, b.Elasticity, number)
	update(e, "collision", "type", old.Radius != 0, b.Radius != 0, func(bool) string { return "Circle" })
	update(e, "collision", "radius", old.Radius, b.Radius, number)
	if !slices.Equal(old.Vertices, b.Vertices) {
		writeVertices(e, b.Vertices)
	}
}

// resize returns the children of e with a tag, after adding or removing some at the end so that there are count.
func resize(e *etree.Element, tag string, count int) []*etree.Element {
	children := e.SelectElements(tag)
	for len(children) < count {
		children = append(children, e.CreateElement(tag))
	}
	surplus := map[etree.Token]bool{}
	for _, extra := range children[count:] {
		surplus[extra] = true
	}
	e.Child = slices.DeleteFunc(e.Child, func(token etree.Token) bool { return surplus[token] })
	e.ReindexChildren()
	return children[:count]
}

func writeVertices(e *etree.Element, vertices []level.Vertex) {
	for n, element := range resize(e, "vertex", len(vertices)) {
		setPoint(element, vertices[n].Pos)
		if vertices[n].Edge == "" {
			element.RemoveAttr("edge")
		} else {
			element.CreateAttr("edge", vertices[n].Edge)
		}
	}
}

func writeBoxes(e *etree.Element, boxes []geom.Rect) {
	for n, element := range resize(e, "box", len(boxes)) {
		setBox(element, boxes[n])
	}
}

func writeShape(block *etree.Element, shape *Shape) {
	if shape == nil {
		resize(block, "berm_shape", 0)
		return
	}
	words := make([]string, len(shape.Points))
	for n, point := range shape.Points {
		words[n] = number(point.Pos.X) + "," + number(point.Pos.Y)
		if point.Corner {
			words[n] += cornerMark
		}
	}
	e := child(block, "berm_shape")
	e.CreateAttr("kind", string(shape.Kind))
	e.CreateAttr("edge", shape.edge)
	e.CreateAttr("points", strings.Join(words, " "))
}

func writeEntity(e *etree.Element, old, entity *level.Entity) {
	if entity.Kind != old.Kind {
		e.CreateAttr("typeid", entity.Kind.TypeID())
	}
	if e.SelectElement("position") == nil || entity.Pos != old.Pos {
		setPoint(child(e, "position"), entity.Pos)
	}
	update(e, "position", "angle", old.Angle, entity.Angle, number)
	update(e, "position", "reversed", old.Reversed, entity.Reversed, strconv.FormatBool)
	update(e, "size", "r", old.Radius, entity.Radius, number)
	update(e, "size", "width", old.Size.X, entity.Size.X, number)
	update(e, "size", "height", old.Size.Y, entity.Size.Y, number)
	update(e, "joint", "type", old.Link.Type, entity.Link.Type, asIs)
	update(e, "joint", "connection-start", old.Link.From, entity.Link.From, asIs)
	update(e, "joint", "connection-end", old.Link.To, entity.Link.To, asIs)
	if entity.Sprite != old.Sprite {
		setParameter(e, "name", entity.Sprite)
	}
	if entity.Z != old.Z {
		setParameter(e, "z", number(entity.Z))
	}
	if entity.Kind == level.Particles && (old.Kind != level.Particles || entity.Particle != old.Particle) {
		setParameter(e, "type", entity.Particle.String())
	}
}

// setParameter changes the last parameter of a name, which is the one that counts.
func setParameter(e *etree.Element, name, value string) {
	for _, parameter := range slices.Backward(e.SelectElements("param")) {
		if parameter.SelectAttrValue("name", "") == name {
			parameter.CreateAttr("value", value)
			return
		}
	}
	parameter := e.CreateElement("param")
	parameter.CreateAttr("name", name)
	parameter.CreateAttr("value", value)
}

func writePart(e *etree.Element, p *Part) {
	e.CreateAttr("kind", string(p.Kind))
	setPoint(e, p.Pos)
	optional := func(name string, value float64) {
		e.RemoveAttr(name)
		if value != 0 {
			e.CreateAttr(name, number(value))
		}
	}
	optional("width", p.Size.X)
	optional("height", p.Size.Y)
	optional("angle", p.Angle)
	optional("target_x", p.Target.X)
	optional("target_y", p.Target.Y)
	optional("seconds", p.Seconds)
	optional("gravity_x", p.Gravity.X)
	optional("gravity_y", p.Gravity.Y)
	e.CreateAttr("mirrored", strconv.FormatBool(p.Mirrored))
	e.CreateAttr("texture", p.Texture)
}
