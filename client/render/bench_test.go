package render

import (
	"image"
	"slices"
	"testing"
	"time"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/client/render/camera"
	"berm/client/render/figure"
	"berm/client/render/gfx"
	"berm/e2e/testkit"
	"berm/game/geom"
	"berm/game/world"
)

// BenchmarkFrame measures all that a frame takes short of handing its triangles to
// Ebitengine: four viewports that sweep across a level, each with 68 bikes in sight.
func BenchmarkFrame(b *testing.B) {
	const largest = "valleysunsett" // of X-Moto's levels, by vertices
	install := testkit.Must(xmoto.Find(""))
	defer install.Close()
	catalogue := library.Open(library.Sources{Install: install})
	defer catalogue.Close()
	assets := NewAssets(install, testkit.Must(install.Theme("")))
	for _, bench := range []struct {
		name, id string
		style    Style
	}{{"campaign", "berm_long_way_home", Own}, {"largest", largest, Themed}, {"largest in own art", largest, Own}} {
		b.Run(bench.name, func(b *testing.B) {
			loaded, err := catalogue.Load(b.Context(), bench.id)
			if err != nil {
				b.Skip(err)
			}
			sweep(b, assets.NewScenery(loaded.Track.Level, bench.style), world.NewScene(loaded.Track))
		})
	}
}

func sweep(b *testing.B, scenery *Scenery, still world.Scene) {
	const seats, ghosts, stops = 4, 64, 200
	viewport, limits := image.Rect(0, 0, 640, 360), scenery.level.Limits
	var painter gfx.Painter
	var target gfx.Target = nowhere(viewport)
	shot := Shot{Scene: &still, Figures: make([]Figure, seats+ghosts), Effects: scenery.NewEffects()}
	frame := func(n int) {
		centre := geom.V(limits.Min.X+limits.Size().X*float64(n%stops)/stops, scenery.level.Start().Y)
		for i := range shot.Figures {
			shot.Figures[i] = Figure{Pose: figure.Standing(centre.Add(geom.V(float64(i%12-6), float64(i/12-3)))), Livery: i, Opacity: 0.8}
		}
		shot.View, shot.Time = camera.At(viewport, centre, 0.18), time.Duration(n)*time.Second/60
		for range seats {
			shot.Effects.Follow(&shot.Figures[0].Pose, still.Gravity, time.Second/60)
			scenery.draw(&painter, target, &shot, High)
		}
	}
	for n := range stops { // makes the textures
		frame(n)
	}
	times := make([]time.Duration, 0, 1<<16)
	b.ReportAllocs()
	for b.Loop() {
		start := time.Now()
		frame(len(times))
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)*99/100]), "p99-ns/op")
}
