package editor

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/render"
	"berm/client/render/camera"
	"berm/client/render/figure"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/world"
	"berm/ui/paint"
)

// sample returns the picture of a tile: a stamp as it looks in a world, or with the zero stamp that world alone.
func (e *Editor) sample(look edit.World, s stamp) func(paint.Rect) *ebiten.Image {
	return func(r paint.Rect) *ebiten.Image {
		collection, size := e.Levels.Collection(), e.Window.UI.Canvas.Pixels(paint.Rect{W: r.W, H: r.H}).Size()
		return e.Levels.Previews.Named(fmt.Sprint(look, s.id), size, func() *image.RGBA {
			return drawSample(collection.Assets(), look, s.item, size)
		})
	}
}

// drawSample builds a small level around an item, which may be nil, and takes its picture.
func drawSample(assets *render.Assets, look edit.World, item *edit.Item, size image.Point) *image.RGBA {
	doc, style := edit.New("sample", "", look), render.Themed
	if look.OwnArt {
		style = render.Own
	}
	ground, sight := edit.Curve(-40, 0, -6, -0.4, -2, -0.6, 2, 0.5, 6, 0.1, 40, 0), geom.Rect{Min: geom.V(-3, -2.2), Max: geom.V(3, 3)}
	var figures []render.Figure
	if item != nil {
		ground = edit.Corners(-40, 0, 40, 0)
	}
	doc.Add(edit.NewGround(look.Ground, edit.Shape{Kind: edit.Hill, Points: ground}))
	if item != nil {
		item, sight = posed(assets, doc, item, style)
		doc.Add(item, edit.NewScenery("Tree1", geom.V(35, 0))) // with a tree of its own, the level gets no others
		if item.Entity != nil && item.Entity.Kind == level.Start {
			figures = []render.Figure{{Pose: figure.Standing(geom.Vec{}), Opacity: 1}}
		}
	}
	lvl, err := doc.Level()
	if err != nil {
		return nil
	}
	track, err := world.NewTrack(lvl)
	if err != nil {
		return nil
	}
	view := camera.At(image.Rectangle{Max: size}, sight.Centre(), 1)
	view.Scale = min(float64(size.X)/sight.Size().X, float64(size.Y)/sight.Size().Y)
	return assets.NewScenery(lvl, style).Picture(&render.Shot{View: view, Scene: new(world.NewScene(track)), Figures: figures})
}

// posed returns an item standing on a sample's ground, and the box that its picture shows.
func posed(assets *render.Assets, doc *edit.Document, item *edit.Item, style render.Style) (*edit.Item, geom.Rect) {
	if item.Part != nil {
		return item, item.Bounds().Grow(0.5)
	}
	pos, sight := doc.Rest(item, geom.Vec{}), geom.Rect{Min: geom.V(-1, -0.3), Max: geom.V(1, 2.6)}
	if bounds, ok := assets.SpriteBounds(item.Entity.Sprite, style); ok {
		if bounds.Min.Y < -bounds.Size().Y/3 { // it hangs or floats
			pos.Y = -bounds.Min.Y
		}
		sight = geom.Between(bounds.Min.Add(pos), bounds.Max.Add(pos)).Grow(0.1)
	}
	return item.Transformed(edit.Transform{Move: pos}), sight
}
