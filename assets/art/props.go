package art

import (
	"math"

	"berm/assets/art/sketch"
)

// Prop is a decoration.
type Prop struct {
	ID string // the same for all names that give this picture
	// Picture has the bounds that levels expect of the name, with the anchor at the origin.
	Picture sketch.Picture
}

// Prop returns what stands for one of X-Moto's sprites in l, if anything does.
func (l Land) Prop(name string) (Prop, bool) {
	p := l.Palette()
	// prop takes a size, and the anchor's distance from the left and the bottom.
	prop := func(width, height, x, y float64, draw func(*sketch.Canvas)) sketch.Picture {
		return sketch.New(-x, -y, width-x, height-y, draw)
	}
	sign := func(side float64, face func(*sketch.Canvas, float64)) sketch.Picture {
		return prop(1.5, 1.5, 0.75, 0.1, func(c *sketch.Canvas) { signpost(c, side, face) })
	}
	key := func(angle float64) sketch.Picture {
		return prop(1, 1, 0.5, 0.5, func(c *sketch.Canvas) { keycap(c, angle) })
	}
	r, ok := find(name, []rule[sketch.Picture]{
		{"palmtree2", prop(5.7, 5.7, 2.85, 0.5, func(c *sketch.Canvas) { p.palm(c, -1) })},
		{"palmtree", prop(5.7, 5.7, 2.85, 0.5, func(c *sketch.Canvas) { p.palm(c, 1) })},
		{"tree2", prop(5, 6, 2.5, 0.2, func(c *sketch.Canvas) { l.tree(c, true) })},
		{"tree", prop(5, 6, 2.5, 0.2, func(c *sketch.Canvas) { l.tree(c, false) })},
		{"palmgrass", prop(1.5, 1.5, 0.75, 0.5, func(c *sketch.Canvas) { p.tuft(c, 0.88) })},
		{"grass", prop(0.6, 0.6, 0.3, 0.2, func(c *sketch.Canvas) { p.tuft(c, 0.36) })},
		{"vines", prop(3, 4, 1.5, 3.6, p.vines)},
		{"sunflower", prop(2.1, 2.1, 1.05, 0.5, p.sunflower)},
		{"mushroom", prop(0.6, 0.6, 0.3, 0.3, mushrooms)},
		{"stone", prop(0.9, 2, 0.45, 0.1, func(c *sketch.Canvas) { p.boulder(c, 0.42, 1.7, l == Alpine) })},
		{"thiswaysignleft", sign(-1, chevrons)},
		{"thiswaysign", sign(1, chevrons)},
		{"finsignleft", sign(-1, finishBoard)},
		{"finsign", sign(1, finishBoard)},
		{"signleft", sign(-1, nil)},
		{"danger warning", prop(1.5, 1.5, 0.75, 0.75, warning)},
		{"sign", sign(1, nil)},
		{"keydrive", key(0)},
		{"keyleft", key(math.Pi / 2)},
		{"keybrake", key(math.Pi)},
		{"keyright", key(-math.Pi / 2)},
		{"panel", prop(2.6, 2.6, 1.3, 0.8, bunting)},
		{"dock", prop(1, 3, 0.5, 0.25, banner)},
		{"cow pig", prop(2, 2, 1, 0.8, bales)},
		{"snowman", prop(1.5, 2, 0.75, 0.3, snowman)},
		{"totem", prop(2.7, 2.7, 1.35, 0.5, totem)},
		{"home shed", prop(8, 6, 3, 0, cabin)},
		{"castledoor", prop(4, 4, 2, 0.02, func(c *sketch.Canvas) { p.archway(c, 1.6, 3.8, hex(0x6e452e)) })},
		{"castlewindow", prop(2, 3, 1, 0.02, func(c *sketch.Canvas) { p.archway(c, 0.7, 2.6, hex(0xffcf6b)) })},
		{"bridge", prop(4, 1.65, 2, 1.65, trestle)},
		{"cloud", prop(3, 3, 1.5, 1.5, func(c *sketch.Canvas) { cloud(c, 1.45, 0.55) })},
		{"earth", prop(3, 3, 1.5, 0.2, func(c *sketch.Canvas) { planet(c, 0, 1.3, 1.3) })},
		{"baloon", prop(3, 3, 1.5, 0.2, balloons)},
		{"flare sun teleport", prop(2, 2, 1, 1, flare)},
		{"bird", prop(1, 1, 0.5, 0, bird)},
		{"tux", prop(1, 1, 0.5, 0.5, penguin)},
		{"wrecker deathstar evil zombie hellhead alien laser thex", Wrecker()},
		{"strawberry tomate", Strawberry()},
		{"flower checkball", Medal()},
		{"ring cog", prop(0.8, 0.8, 0.4, 0.4, func(c *sketch.Canvas) { c.Fill(sketch.Ring(0, 0, 0.24, 0.36), hex(gold)) })},
		{"star crossthingy heart smiley",
			prop(0.6, 0.6, 0.3, 0.3, func(c *sketch.Canvas) { solid(c, sketch.Star(5, 0.13, 0.27), hex(gold)) })},
	})
	return Prop{r.words, r.value}, ok
}

// tree draws one of the two kinds of tree that grow in l.
func (l Land) tree(c *sketch.Canvas, evergreen bool) {
	switch p := l.Palette(); {
	case l == Canyon:
		p.cactus(c)
	case l == Volcano:
		deadTree(c)
	case l == Moon:
		p.crystals(c, 3.6)
	case l == Alpine || evergreen:
		p.conifer(c, l == Alpine)
	default:
		p.broadleaf(c)
	}
}

// Undergrowth returns the small things that stand about on the ground of l.
func (l Land) Undergrowth() []sketch.Picture {
	p := l.Palette()
	stone := func(half, height float64) sketch.Picture {
		return sketch.New(-half-0.02, -height/4, half+0.02, height+0.02, func(c *sketch.Canvas) { p.boulder(c, half, height, l == Alpine) })
	}
	tuft := sketch.New(-0.5, -0.1, 0.5, 0.6, func(c *sketch.Canvas) { p.tuft(c, 0.58) })
	things := []sketch.Picture{stone(0.55, 0.62), stone(0.32, 0.3)}
	switch l {
	case Moon:
		return append(things, sketch.New(-0.5, -0.15, 0.5, 0.85, func(c *sketch.Canvas) { p.crystals(c, 0.8) }))
	case Volcano, Alpine:
		return append(things, stone(0.36, 0.9))
	case Canyon:
		return append(things, tuft)
	}
	bush := sketch.New(-0.95, -0.3, 0.95, 0.85, p.bush)
	return append(things, tuft, bush, bush, sketch.New(-1.2, -0.2, 1.2, 0.85, fence))
}
