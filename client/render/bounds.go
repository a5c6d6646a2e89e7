package render

import (
	"berm/assets/art"
	"berm/game/geom"
)

// SpriteBounds returns the box that a decoration fills at its usual size, with its position at the origin.
// It reports false for a name that draws nothing. It reads no image, so it is quick.
func (a *Assets) SpriteBounds(name string, style Style) (geom.Rect, bool) {
	if frames := a.theme.Entities[name].Frames; style == Themed && len(frames) > 0 {
		return geom.Rect{Min: frames[0].Anchor.Scale(-1), Max: frames[0].Size.Sub(frames[0].Anchor)}, true
	}
	prop, ok := art.Meadow.Prop(name) // a name has the same bounds in every land
	return prop.Picture.Bounds, ok
}
