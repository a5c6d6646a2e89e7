package render

import (
	"math"

	"berm/assets/art/sketch"
	"berm/client/render/gfx"
	"berm/game/bike"
	"berm/game/geom"
	"berm/game/level"
)

// The colours of outlines.
const (
	outlinePaper  = 0x11161f
	outlineGround = 0xe8edf5
	outlineMover  = 0x7cc4ff
	outlineRider  = 0x62d98b
)

// outlines draws only what the bike can touch, at the size that it has for the simulation.
func (f *frame) outlines() {
	paper := sketch.Hex(outlinePaper)
	f.painter.Gradient(gfx.Box(f.shot.View.Viewport), paper, paper)
	l := f.scenery.level
	for i := range l.Blocks {
		if l.Blocks[i].Solid() {
			f.outlineBlock(i)
		}
	}
	colours := [...]uint32{level.Finish: 0xffcf40, level.Wrecker: 0xb06bff, level.Strawberry: 0xf5404d, level.Checkpoint: outlineMover}
	for i := range l.Entities {
		if e := &l.Entities[i]; int(e.Kind) < len(colours) && colours[e.Kind] != 0 && !f.shot.Scene.Gone(i) {
			pos, _ := f.shot.entity(i)
			f.circle(pos, e.Radius, sketch.Hex(colours[e.Kind]))
		}
	}
	f.trail()
	f.riders()
	for i := range f.shot.Figures {
		if r := &f.shot.Figures[i]; r.Opacity >= 1 {
			f.circle(r.Pose.Rear.Pos, bike.WheelRadius, sketch.Hex(outlineRider))
			f.circle(r.Pose.Front.Pos, bike.WheelRadius, sketch.Hex(outlineRider))
			f.circle(r.Pose.Head(), bike.HeadRadius, sketch.Hex(outlineRider))
		}
	}
}

func (f *frame) outlineBlock(i int) {
	block, colour := &f.scenery.level.Blocks[i], sketch.Hex(outlineGround)
	if block.Dynamic {
		colour = sketch.Hex(outlineMover)
	}
	toPixels := f.screen.Of(gfx.Rigid(f.shot.block(i)))
	for from, to := range block.Sides() {
		f.painter.Line(toPixels.Apply(from), toPixels.Apply(to), colour)
	}
}

func (f *frame) circle(centre geom.Vec, radius float64, colour sketch.Color) {
	const sides = 24
	if !f.visible.Overlaps(geom.Around(centre, radius)) {
		return
	}
	at := func(side int) geom.Vec {
		return f.screen.Apply(centre.Add(geom.Rot(2 * math.Pi * float64(side) / sides).Scale(radius)))
	}
	for side := range sides {
		f.painter.Line(at(side), at(side+1), colour)
	}
}

// trail draws the line that a ghost rides, without its teleports.
func (f *frame) trail() {
	const longestStep = 5 // metres
	for i := 1; i < len(f.shot.Trail); i++ {
		if from, to := f.shot.Trail[i-1], f.shot.Trail[i]; to.Sub(from).Len() < longestStep {
			f.painter.Line(f.screen.Apply(from), f.screen.Apply(to), sketch.Hex(0xff8a1f))
		}
	}
}
