package render

import (
	"math"

	"berm/assets/art"
	"berm/assets/art/sketch"
	"berm/client/render/gfx"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/world"
)

// MaxPropsInSight is how many entities of one plane a viewport draws. More would only hide each other.
const MaxPropsInSight = 5000

// plane draws the props of one plane that are in sight.
func (f *frame) plane(plane int) {
	if f.painter.Surveying() {
		return
	}
	drawn := 0
	for i := range f.scenery.props[plane] {
		p := &f.scenery.props[plane][i]
		pos, angle := p.pos, 0.0
		if p.entity != world.None {
			if f.shot.Scene.Gone(p.entity) {
				continue
			}
			pos, angle = f.shot.entity(p.entity)
		}
		if !geom.Around(pos, p.reach).Overlaps(f.visible) {
			continue
		}
		drawn++
		if drawn > MaxPropsInSight {
			return
		}
		sprite := p.sprite
		if sprite == nil {
			f.ownEntity(p.entity, pos, angle)
			continue
		}
		if p.entity != world.None && p.entity == f.shot.Scene.Checkpoint && f.scenery.activeCheckpoint != nil {
			sprite = f.scenery.activeCheckpoint
		}
		f.painter.Sprite(sprite.At(f.painter.Time), f.screen.Of(gfx.Place(pos, angle)).Of(p.shape), sprite.Tint)
	}
}

// ownEntity draws a particle source, or something that riders touch in Berm's art.
func (f *frame) ownEntity(index int, pos geom.Vec, angle float64) {
	e, assets, p := &f.scenery.level.Entities[index], f.scenery.assets, f.painter
	time := p.Time + float64(index)*0.37 // so that neighbours are out of step
	wave := int(time*14) % art.FlagFrames
	sprite := func(s *gfx.Sprite, at geom.Vec, turn, size float64, tint sketch.Color) {
		p.ScaledSprite(s, f.screen.Of(gfx.Place(at, turn)).Scaled(size, size), tint, f.shot.View.Scale*math.Ceil(size-0.2))
	}
	halo := func(size float64, rgb uint32, strength float64) {
		if f.quality != Low {
			assets.specks.Draw(p, f.screen, art.Halo, pos, 0, size, sketch.Hex(rgb).Fade(strength))
		}
	}
	white := sketch.White()
	switch e.Kind {
	case level.Particles:
		f.scenery.sources.Draw(p, f.screen, e.Particle, index, pos)
	case level.Strawberry:
		halo(1.5, 0xfff3c0, 0.55)
		at := pos.Add(geom.V(0, 0.05*math.Sin(2.6*time)))
		sprite(&assets.strawberry, at, angle+0.14*math.Sin(1.7*time), 1, white)
		assets.specks.Draw(p, f.screen, art.Twinkle, at.Add(geom.V(0.27, 0.2)), time, 0.4*max(2*math.Sin(2.1*time)-1, 0), white)
	case level.Wrecker:
		// The blade shows how far the danger reaches.
		size := min(max(e.Radius/0.42, 0.5), 8)
		halo(1.6*size, 0xff2a1a, 0.4+0.15*math.Sin(5*time))
		sprite(&assets.wrecker, pos, -5*time, size, white)
	case level.Finish:
		tint, spin := white, 0.8*time
		if f.shot.Scene.Strawberries > 0 { // not open yet
			tint, spin = sketch.Hex(0x9c9fb4), 0
		} else {
			halo(2.6+0.3*math.Sin(4*time), 0xffe98a, 0.8)
		}
		sprite(&assets.medal, pos, spin, 1, tint)
		sprite(&assets.finishFlag[wave], pos, angle, 1, tint)
	case level.Checkpoint:
		flag := assets.checkpoint
		if index == f.shot.Scene.Checkpoint {
			flag = assets.activeCheckpoint
		}
		sprite(&flag[wave], pos, angle, 1, white)
	}
}
