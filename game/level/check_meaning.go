package level

import (
	"slices"
	"strings"

	"berm/game/geom"
	"berm/game/xmldoc"
)

// riderReach is how far into the ground, in metres, a rider's limbs can get to touch something.
const riderReach = 1

// calls reports whether the level's script mentions any of some functions.
func (l *Level) calls(functions ...string) bool {
	return slices.ContainsFunc(functions, func(name string) bool {
		return strings.Contains(l.Script.Text, name) ||
			slices.ContainsFunc(l.Script.Files, func(file Chunk) bool { return strings.Contains(file.Code, name) })
	})
}

func (c *checker) checkEnds() {
	if c.Count(Finish) == 0 && !c.calls("WinPlayer", "WinAPlayer") {
		c.warn(NoFinish, c.about.Line, "there is no way to finish: it has no EndOfLevel entity, and no script that calls WinPlayer")
	}
	if c.Count(Start) == 0 {
		c.warn(NoStart, c.about.Line, "it has no PlayerStart entity, so bikes start at (0, 0)")
	}
}

// checkMeaning checks what has been read from a child of the root.
func (c *checker) checkMeaning(e *xmldoc.Element) {
	switch {
	case e.Name == "block" && c.blocks < len(c.Blocks):
		c.checkBlock(&c.Blocks[c.blocks])
		c.blocks++
	case e.Name == "entity" && c.entities < len(c.Entities):
		c.checkEntity(&c.Entities[c.entities], e.Attr("typeid"))
		c.entities++
	case e.Name == "limits" && !c.seen[e.Name]:
		c.checkBox(c.Limits, e.Line)
	case e.Name == "zone":
		for box := range e.Children("box") {
			c.about.Pos = new(rect(box, 0).Centre())
			c.checkBox(rect(box, 0), box.Line)
		}
	}
}

func (c *checker) checkBox(box geom.Rect, line int) {
	switch size := box.Size(); {
	case size.X < 0:
		c.warn(NoArea, line, "left is more than right, so it is inside out")
	case size.Y < 0:
		c.warn(NoArea, line, "bottom is more than top, so it is inside out")
	}
}

func (c *checker) checkBlock(b *Block) {
	c.about.Pos = new(b.Pos)
	if len(b.Vertices) == 0 { // editors leave these behind, and they do no harm
		return
	}
	c.about.Pos = new(b.Pos.Add(b.Vertices[0].Pos))
	area := 0.0
	for from, to := range b.Sides() {
		area += to.Cross(from)
	}
	switch line := c.about.Line; {
	case b.Layer != Field && !b.IsLayer:
		c.warn(NeverDrawn, line, `it has a layerid without islayer="true", so it is neither drawn nor solid`)
	case b.Layer == Field && b.IsLayer && b.Background && !b.Dynamic:
		c.warn(NeverDrawn, line, "it has background and islayer without a layerid, so it is neither drawn nor solid")
	case area == 0:
		c.warn(NoArea, line, "its vertices enclose nothing")
	case area < 0 && b.Solid():
		c.warn(WrongWinding, line, "its vertices run counter-clockwise, so it is not filled, and solid only from inside; reverse them")
	case area < 0:
		c.warn(WrongWinding, line, "its vertices run counter-clockwise, so it is not filled; reverse them")
	}
}

func (c *checker) checkEntity(e *Entity, typeName string) {
	line := c.about.Line
	c.about.Pos = new(e.Pos)
	var known []string
	for _, id := range typeIDs() {
		known = append(known, id.name)
	}
	if !slices.Contains(known, typeName) {
		c.warn(UnknownType, line, "the typeid %.40q is unknown, so it is only a decoration%s", typeName, suggest(typeName, known))
	}
	switch e.Kind {
	case Joint:
		if e.Link.Type != "pivot" && e.Link.Type != "pin" {
			c.warn(UnknownType, line, "the joint's type %.40q is neither pivot nor pin", e.Link.Type)
		}
	case Start:
		// Once the wheels' centres are in the ground, it does not hold them.
		rear, front := e.Pos.Add(geom.V(-0.7, 0.35)), e.Pos.Add(geom.V(0.7, 0.35))
		if c.started {
			c.warn(Repeated, line, "only the first PlayerStart counts")
		} else if where := c.cutOff(rear, 0); where != "" && c.cutOff(front, 0) != "" {
			c.warn(BadStart, line, "the bike starts %s", where)
		}
		c.started = true
	case Strawberry, Finish:
		if where := c.cutOff(e.Pos, e.Radius+riderReach); where != "" {
			c.warn(Unreachable, line, "it is %s, where no rider can touch it", where)
		}
	}
}
