package edit

import (
	"math"

	"berm/game/geom"
	"berm/game/level"
)

// PartKind is a kind of ready-made part.
type PartKind string

// The parts. What a [Part]'s Size and Target mean is given for each.
const (
	Ramp        PartKind = "ramp"     // length and height
	Loop        PartKind = "loop"     // Size.X is the diameter
	Platform    PartKind = "platform" // length and thickness; it shuttles to Target and back in Seconds
	SeeSaw      PartKind = "seesaw"   // length, and the height of the hinge
	Gate        PartKind = "gate"     // width and height; the switch at Target opens it for Seconds, or with 0 for good
	GravityZone PartKind = "gravity"  // width and height of the box in which Gravity holds
)

// PartKinds returns all the kinds.
func PartKinds() []PartKind { return []PartKind{Ramp, Loop, Platform, SeeSaw, Gate, GravityZone} }

// Part is a piece of track that needs no script from its maker. It is written as
// ordinary blocks, entities, zones and Lua, so that X-Moto rides it too.
type Part struct {
	Kind     PartKind
	Pos      geom.Vec // the middle of its foot, on the ground
	Angle    float64  // radians; only ramps, platforms and gates turn
	Mirrored bool     // it is ridden from right to left
	Size     geom.Vec
	Target   geom.Vec // relative to Pos, and neither turned nor mirrored
	Seconds  float64
	Gravity  geom.Vec // the usual is (0, −9.81)
	Texture  string

	id string // the ids of its pieces start with it and an underscore
}

// NewPart returns a part of the usual size. Change it with [Item.WithPart].
func NewPart(kind PartKind, pos geom.Vec) *Item {
	part := map[PartKind]Part{
		Ramp:        {Size: geom.V(6, 1.6), Texture: "wood"},
		Loop:        {Size: geom.V(7, 7), Texture: "TilesYellow"},
		Platform:    {Size: geom.V(6, 0.5), Target: geom.V(0, 3), Seconds: 8, Texture: "Metal"},
		SeeSaw:      {Size: geom.V(11, 1.1), Texture: "wood"},
		Gate:        {Size: geom.V(0.7, 4), Target: geom.V(-9, 1), Texture: "Metal"},
		GravityZone: {Size: geom.V(14, 10), Gravity: geom.V(0, -4), Texture: "glass_blue"},
	}[kind]
	part.Kind, part.Pos = kind, pos
	return (&Item{Part: &part}).sealed()
}

// Turns reports whether a kind of part can lie at an angle.
func (k PartKind) Turns() bool { return k == Ramp || k == Platform || k == Gate }

func (p *Part) transform(t Transform) {
	p.Pos = t.Apply(p.Pos)
	if t.onlyMoves() {
		return
	}
	p.Size, p.Mirrored = p.Size.Scale(t.scale()), p.Mirrored != t.Mirror
	p.Target, p.Gravity = t.directions()(p.Target), t.directions()(p.Gravity).Scale(1/t.scale())
	if p.Kind.Turns() {
		p.Angle = t.turn(p.Angle)
	}
}

// place returns where a point of the part's drawing is, relative to Pos.
func (p *Part) place(x, y float64) geom.Vec {
	return Transform{Mirror: p.Mirrored, Angle: p.Angle}.Apply(geom.V(x, y))
}

// outline places pairs of x and y.
func (p *Part) outline(coordinates ...float64) []geom.Vec {
	var outline []geom.Vec
	for _, point := range Curve(coordinates...) {
		outline = append(outline, p.place(point.Pos.X, point.Pos.Y))
	}
	return outline
}

func (p *Part) pieceID(name string) string { return p.id + "_" + name }

// block returns a piece with an outline that is relative to Pos.
func (p *Part) block(name string, look Look, outline []geom.Vec, changes ...func(*level.Block)) *Item {
	return NewBlock(look, outline...).WithBlock(func(b *level.Block) {
		b.ID, b.Pos = p.pieceID(name), p.Pos
		for _, change := range changes {
			change(b)
		}
	})
}

func behind(b *level.Block) { b.Background = true }
func moving(b *level.Block) { b.Dynamic = true }

// girder returns a beam of scenery between two points that are relative to Pos.
func (p *Part) girder(name string, from, to geom.Vec) *Item {
	side := to.Sub(from).Unit().Perp().Scale(0.12)
	return p.block(name, Look{Texture: "Metal"}, []geom.Vec{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)}, behind)
}

// deck returns a level floor for a part that needs one. Its ends slope down into the ground.
func (p *Part) deck(half float64) *Item {
	return p.block("deck", Look{Texture: p.Texture}, p.outline(-half-2, -0.45, -half, 0, half, 0, half+2, -0.45))
}

func (p *Part) zone(name string, left, bottom, right, top float64) *Item {
	return NewZone(geom.Between(p.Pos.Add(geom.V(left, bottom)), p.Pos.Add(geom.V(right, top)))).WithID(p.pieceID(name))
}

func (p *Part) pieces() []*Item {
	switch p.Kind {
	case Ramp:
		return p.ramp()
	case Loop:
		return p.loop()
	case Platform:
		return p.platform()
	case SeeSaw:
		return p.seeSaw()
	case Gate:
		return p.gate()
	}
	return p.gravityZone()
}

func (p *Part) ramp() []*Item {
	const steps, footing = 16, 0.5
	half := p.Size.X / 2
	var coordinates []float64
	for i := range steps + 1 {
		t := float64(i) / steps
		coordinates = append(coordinates, float64(p.Size.X*t)-half, p.Size.Y*float64(t*(0.25+float64(0.75*t))))
	}
	coordinates = append(coordinates, half, -footing, -half-2, -footing)
	return []*Item{p.block("slope", Look{Texture: p.Texture}, p.outline(coordinates...))}
}

// loop crosses its own track, so its script puts only one of the lower quarters there at a time.
func (p *Part) loop() []*Item {
	const thickness, stepsPerQuarter = 0.45, 30
	radius, look := p.Size.X/2, Look{Texture: p.Texture}
	// arc counts quarters counter-clockwise from the bottom.
	arc := func(from, to int) []geom.Vec {
		steps := (to - from) * stepsPerQuarter
		outline := make([]geom.Vec, 2*(steps+1))
		for i := range steps + 1 {
			out := geom.Rot((float64(from-1) + float64(i)/stepsPerQuarter) * math.Pi / 2)
			outline[i] = geom.V(0, radius).Add(out.Scale(radius))
			outline[len(outline)-1-i] = geom.V(0, radius).Add(out.Scale(radius + thickness))
		}
		return outline
	}
	post := radius + thickness/2
	return []*Item{
		p.girder("post1", geom.V(-post, -1), geom.V(-post, radius)), p.girder("post2", geom.V(post, -1), geom.V(post, radius)),
		p.block("back", look, arc(-1, 1), behind), p.deck(radius), p.block("top", look, arc(1, 3)),
		p.block("left", look, arc(-1, 0), moving), p.block("right", look, arc(0, 1), moving),
		p.zone("west", -radius-3, -1, -radius-2, 2*radius), p.zone("east", radius+2, -1, radius+3, 2*radius),
		p.zone("over", -0.1, 1.3*radius, 0.1, 2*radius),
	}
}

func (p *Part) platform() []*Item {
	half, depth := p.Size.X/2, p.Size.Y
	var pieces []*Item
	if p.Target != (geom.Vec{}) {
		for name, x := range []float64{-half / 2, half / 2} {
			foot := p.place(x, -depth/2)
			pieces = append(pieces, p.girder("rail"+string(rune('1'+name)), foot, foot.Add(p.Target)))
		}
	}
	outline := p.outline(-half, 0, half, 0, half-depth/2, -depth, depth/2-half, -depth)
	return append(pieces, p.block("deck", Look{p.Texture, "EdgeCSite1"}, outline, moving))
}

// seeSaw hinges a plank on a very heavy stand, since a joint cannot hold on to the ground.
func (p *Part) seeSaw() []*Item {
	half := p.Size.X / 2
	height := min(p.Size.Y, half/2)
	sin := (height - 0.02) / half
	tilt := geom.Transform{Origin: geom.V(0, height), Rot: geom.V(math.Sqrt(1-float64(sin*sin)), sin)}
	onPlank := func(x, y float64) geom.Vec {
		at := tilt.Apply(geom.V(x, y))
		return p.place(at.X, at.Y)
	}
	plank := []geom.Vec{
		onPlank(-half, 0), onPlank(-half, 0.12), onPlank(0.6-half, 0.26), onPlank(half-0.6, 0.26), onPlank(half, 0.12), onPlank(half, 0),
	}
	body := func(mass, friction float64) func(*level.Block) {
		return func(b *level.Block) { b.Dynamic, b.Physics, b.Mass, b.Friction = true, true, mass, friction }
	}
	// The hinge is a little past the middle, so that the near end rests on the ground.
	hinge := NewEntity(level.Joint, p.Pos.Add(onPlank(0.14, 0.09))).WithEntity(func(e *level.Entity) {
		e.ID, e.Link = p.pieceID("hinge"), level.Link{Type: "pivot", From: p.pieceID("stand"), To: p.pieceID("plank")}
	})
	return []*Item{
		p.deck(half),
		p.block("stand", Look{Texture: "Metal"}, p.outline(-height, 0.01, 0, height-0.06, height, 0.01), body(level.InfiniteMass, 1)),
		p.block("plank", Look{Texture: p.Texture}, plank, body(14, 0.8)), hinge,
	}
}

func (p *Part) gate() []*Item {
	half, height := p.Size.X/2, p.Size.Y
	button := NewScenery("cog2", p.Pos.Add(p.Target)).WithEntity(func(e *level.Entity) {
		e.ID, e.Radius, e.Size, e.Z = p.pieceID("switch"), 0.7, geom.V(1.3, 1.3), 0
	})
	return []*Item{
		p.girder("post1", p.place(-half-0.12, -0.5), p.place(-half-0.12, 2*height)),
		p.girder("post2", p.place(half+0.12, -0.5), p.place(half+0.12, 2*height)),
		p.block("door", Look{p.Texture, "EdgeCSite1"}, p.outline(-half, -0.1, -half, height, half, height, half, -0.1), moving), button,
	}
}

// gravityZone is a tinted box, with arrows that show which way things fall in it.
func (p *Part) gravityZone() []*Item {
	const footing = 1
	half, height := p.Size.X/2, p.Size.Y
	pieces := []*Item{
		p.zone("zone", -half, -footing, half, height),
		p.block("field", Look{Texture: p.Texture}, p.outline(-half, -footing, -half, height, half, height, half, -footing), behind,
			func(b *level.Block) { b.Color.A = 150 }),
	}
	if p.Gravity == (geom.Vec{}) {
		return pieces
	}
	for i, x := range []float64{-half / 2, 0, half / 2} {
		at := geom.Transform{Origin: geom.V(x, min(height/2, 3)), Rot: p.Gravity.Unit()}
		var arrow []geom.Vec
		for _, point := range Curve(-0.5, 0.6, 0.1, 0, -0.5, -0.6, -0.1, -0.6, 0.5, 0, -0.1, 0.6) {
			arrow = append(arrow, at.Apply(point.Pos))
		}
		pieces = append(pieces, p.block("arrow"+string(rune('1'+i)), Look{Texture: "white"}, arrow, behind))
	}
	return pieces
}
