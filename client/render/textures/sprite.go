package textures

import (
	"berm/assets/art/sketch"
	"berm/assets/xmoto"
	"berm/client/render/gfx"
	"berm/game/geom"
)

// Sprite is how an entity is drawn: one image, or an animation.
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
func (s *Set) Sprite(name string) *Sprite {
	sprite, ok := s.sprites[name]
	if ok {
		return sprite
	}
	sprite = s.ThemeSprite(name)
	if sprite == nil {
		_, listed := s.theme.Entities[name]
		if own, ok := s.Land.Prop(name); ok && (listed || !s.Themed) {
			sprite = s.Drawn(own.ID, own.Picture)
		}
	}
	s.sprites[name] = sprite
	return sprite
}

// Drawn returns a picture of the level's land as a sprite. Larger ones go behind smaller ones.
func (s *Set) Drawn(id string, p sketch.Picture) *Sprite {
	texture := s.cache.drawn(key{ownProp, id, s.Land}, p)
	size := p.Bounds.Size()
	return &Sprite{
		Frames: []gfx.Sprite{gfx.Whole(texture, p.Bounds)}, Seconds: []float64{0},
		Tint: s.Light, Order: -int(100 * size.X * size.Y),
	}
}

// ThemeSprite returns the theme's sprite of a name, or nil.
func (s *Set) ThemeSprite(name string) *Sprite {
	themed := s.theme.Entities[name]
	sprite := &Sprite{Tint: sketch.White(), Order: themed.Order}
	for _, frame := range themed.Frames {
		p := s.cache.file(frame.File, useOf(themed))
		if p.texture == nil {
			continue
		}
		image := gfx.Whole(p.texture, geom.Rect{Min: frame.Anchor.Scale(-1), Max: frame.Size.Sub(frame.Anchor)})
		if themed.Additive {
			sprite.Tint = sprite.Tint.Glow()
			image.UV.Min.Y, image.UV.Max.Y = image.UV.Max.Y, image.UV.Min.Y
		}
		sprite.Frames, sprite.Seconds = append(sprite.Frames, image), append(sprite.Seconds, frame.Delay)
	}
	if len(sprite.Frames) == 0 {
		return nil
	}
	return sprite
}

func useOf(s xmoto.Sprite) use {
	if s.Additive {
		return asBlended
	}
	return asCutout
}

// Effect returns the theme's particle of a name, a metre across, or else the fallback.
func (s *Set) Effect(name string, fallback gfx.Sprite) gfx.Sprite {
	if file, ok := s.theme.Effects[name]; ok {
		if p := s.cache.file(file, asBlended); p.texture != nil {
			return gfx.Whole(p.texture, geom.Around(geom.Vec{}, 0.5))
		}
	}
	return fallback
}
