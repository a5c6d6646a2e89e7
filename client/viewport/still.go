package viewport

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/render"
	"berm/client/render/camera"
	"berm/ui/paint"
)

// still keeps the picture of a viewport that shows a level standing still, as the editor's does. Drawing
// over that, such as the outline of something being dragged, then costs the same whatever the level's size.
type still struct {
	scenery *render.Scenery
	view    camera.View
	figures []render.Figure
	quality render.Quality

	picture *ebiten.Image
	kept    bool // picture is of the fields above
}

// draw draws a shot. It keeps the picture only once that has been the same twice, so a moving view pays for no copy.
func (s *still) draw(dst paint.Surface, renderer *render.Renderer, scenery *render.Scenery, shot *render.Shot) {
	area := shot.View.Viewport
	same := s.scenery == scenery && s.view == shot.View && s.quality == renderer.Quality && slices.Equal(s.figures, shot.Figures)
	if !same || area.Empty() {
		*s = still{scenery, shot.View, append(s.figures[:0], shot.Figures...), renderer.Quality, s.picture, false}
		renderer.Draw(dst.Clip(area), scenery, shot)
		return
	}
	if s.picture == nil || s.picture.Bounds() != area {
		s.picture = ebiten.NewImageWithOptions(area, nil)
	}
	if !s.kept {
		renderer.Draw(s.picture, scenery, shot)
		s.kept = true
	}
	options := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	options.GeoM.Translate(float64(area.Min.X), float64(area.Min.Y))
	dst.Clip(area).DrawImage(s.picture, &options)
}
