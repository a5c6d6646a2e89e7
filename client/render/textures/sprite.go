package textures

import (
	"berm/assets/art/sketch"
	"berm/assets/xmoto"
	"berm/client/render/gfx"
	"berm/game/geom"
)

// Sprite is the look of an entity: one image, or an animation.
type Sprite struct {
	Frames  []gfx.Sprite
	Seconds []float64 // for each frame
	Tint    sketch.Color
	Order   int // lower ones are drawn first
}

// At returns the frame that shows at a time.
func (s *Sprite) At(time float64) *gfx.Sprite {
	return &s.Frames[gfx.FrameAt(time, len(s.Frames), func(i int) float64 { return s.Seconds[i] })]
}

// Sprite returns the sprite of a name, or nil if it draws nothing.
func (k *Set) Sprite(name string) *Sprite {
	s, ok := k.sprites[name]
	if ok {
		return s
	}
	if s = k.ThemeSprite(name); s == nil {
		_, listed := k.theme.Entities[name]
		if own, ok := k.Land.Prop(name); ok && (listed || !k.Themed) {
			s = k.Drawn(own.ID, own.Picture)
		}
	}
	k.sprites[name] = s
	return s
}

// Drawn returns a picture of the level's land as a sprite. Larger ones go behind smaller ones.
func (k *Set) Drawn(id string, p sketch.Picture) *Sprite {
	texture := k.library.drawn(key{ownProp, id, k.Land}, p)
	size := p.Bounds.Size()
	return &Sprite{Frames: []gfx.Sprite{gfx.Whole(texture, p.Bounds)}, Seconds: []float64{0}, Tint: k.Light, Order: -int(100 * size.X * size.Y)}
}

// ThemeSprite returns the theme's sprite of a name, or nil.
func (k *Set) ThemeSprite(name string) *Sprite {
	themed := k.theme.Entities[name]
	s := &Sprite{Tint: sketch.White(), Order: themed.Order}
	for _, frame := range themed.Frames {
		p := k.library.file(frame.File, useOf(themed))
		if p.texture == nil {
			continue
		}
		image := gfx.Whole(p.texture, geom.Rect{Min: frame.Anchor.Scale(-1), Max: frame.Size.Sub(frame.Anchor)})
		if themed.Additive {
			s.Tint = s.Tint.Glow()
			image.UV.Min.Y, image.UV.Max.Y = image.UV.Max.Y, image.UV.Min.Y
		}
		s.Frames, s.Seconds = append(s.Frames, image), append(s.Seconds, frame.Delay)
	}
	if len(s.Frames) == 0 {
		return nil
	}
	return s
}

func useOf(s xmoto.Sprite) use {
	if s.Additive {
		return asBlended
	}
	return asCutout
}

// Effect returns the theme's particle of a name, a metre across, or else the fallback.
func (k *Set) Effect(name string, fallback gfx.Sprite) gfx.Sprite {
	if file, ok := k.theme.Effects[name]; ok {
		if p := k.library.file(file, asBlended); p.texture != nil {
			return gfx.Whole(p.texture, geom.Around(geom.Vec{}, 0.5))
		}
	}
	return fallback
}
