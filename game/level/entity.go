package level

import (
	"fmt"
	"slices"

	"berm/game/geom"
	"berm/game/xmldoc"
)

// Kind is what an entity does. The numbers are those of X-Moto's events.
type Kind uint8

// The kinds of entity.
const (
	Decoration Kind = iota + 1
	Start
	Finish // the flower
	Wrecker
	Strawberry
	Particles
	Joint
	Checkpoint
)

// Particle is what a particle source emits.
type Particle uint8

// The kinds of particle.
const (
	Smoke Particle = iota
	Fire
	Sparkle
	Debris
	Star
)

func particleNames() []string {
	return []string{Smoke: "Smoke", Fire: "Fire", Sparkle: "Sparkle", Debris: "Debris", Star: "Star"}
}

// String returns p as a file names it.
func (p Particle) String() string { return particleNames()[p] }

// Entity is a thing with a position and a circle that riders touch.
type Entity struct {
	ID     string
	Kind   Kind
	Pos    geom.Vec
	Radius float64

	Sprite   string   // a decoration's sprite in the theme
	Angle    float64  // radians; only drawn
	Reversed bool     // mirrored left to right
	Size     geom.Vec // the drawn size if X > 0, else the theme's applies
	Z        float64  // below 0 is behind the blocks, above 0 in front of the bikes

	Particle Particle // of a particle source
	Link     Link     // of a joint
}

// Link is what a joint holds together.
type Link struct {
	Type     string // "pivot" is a hinge at the entity, "pin" a rod between the centres
	From, To string // block ids
}

func parseEntity(e *xmldoc.Element) (Entity, error) {
	position, size, joint := e.Child("position"), e.Child("size"), e.Child("joint")
	entity := Entity{
		ID:       e.Attr("id"),
		Kind:     kindOf(e.Attr("typeid")),
		Pos:      point(position),
		Radius:   size.Float("r", 0.2),
		Angle:    max(position.Float("angle", 0), 0),
		Reversed: position.Bool("reversed"),
		Z:        -1,
		Link:     Link{joint.Attr("type"), joint.Attr("connection-start"), joint.Attr("connection-end")},
	}
	if width := size.Float("width", 0); width > 0 {
		entity.Size = geom.V(width, size.Float("height", 0))
	}
	particle := ""
	for param := range e.Children("param") {
		switch value := param.Attr("value"); param.Attr("name") {
		case "z":
			entity.Z = xmldoc.Float(value)
		case "name":
			entity.Sprite = value
		case "type":
			particle = value
		}
	}
	if entity.Kind == Particles {
		names := particleNames()
		index := slices.Index(names, particle)
		if index < 0 {
			return entity, fmt.Errorf("particle source %.40q has the type %.40q, which is none of %v", entity.ID, particle, names)
		}
		entity.Particle = Particle(index)
	}
	return entity, nil
}

// typeID is an entity's typeid in a file.
type typeID struct {
	name string
	kind Kind
}

func typeIDs() [9]typeID {
	return [...]typeID{
		{"Sprite", Decoration}, {"Dummy", Decoration}, {"PlayerStart", Start}, {"EndOfLevel", Finish}, {"Wrecker", Wrecker},
		{"Strawberry", Strawberry}, {"ParticleSource", Particles}, {"Joint", Joint}, {"Checkpoint", Checkpoint},
	}
}

// TypeID returns k as a file names it.
func (k Kind) TypeID() string {
	for _, known := range typeIDs() {
		if known.kind == k {
			return known.name
		}
	}
	return ""
}

func kindOf(name string) Kind {
	for _, known := range typeIDs() {
		if known.name == name {
			return known.kind
		}
	}
	return Decoration
}
