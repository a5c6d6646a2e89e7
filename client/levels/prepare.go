package levels

import (
	"context"
	"image"
	"sync"

	"berm/assets/library"
	"berm/assets/xmoto/lists"
	"berm/client/records"
	"berm/client/render"
)

// Prepared is a level that is ready to ride and to draw.
type Prepared struct {
	Loaded  *library.Loaded
	Scenery *render.Scenery
	Map     render.Minimap
	Targets records.Targets
}

// DrawOptions is how a level is to be drawn.
type DrawOptions struct {
	XMotoArt bool
	Viewport image.Rectangle // that it will first be seen in
	Map      image.Point     // the room for its minimap, in pixels
}

// Style returns whose art a level is drawn in.
func (o DrawOptions) Style(loaded *library.Loaded) render.Style {
	if o.XMotoArt && loaded.Origin != library.Builtin && !loaded.Track.Level.OwnArt {
		return render.Themed
	}
	return render.Own
}

// Prepare builds a level's scenery and minimap. It is slow, so call it in the background.
func (c *Collection) Prepare(loaded *library.Loaded, options DrawOptions) *Prepared {
	prepared := &Prepared{Loaded: loaded}
	var jobs sync.WaitGroup
	jobs.Go(func() { prepared.Map = render.NewMinimap(loaded.Track.Level, options.Map) })
	jobs.Go(func() {
		ref := loaded.Track.Ref
		var record lists.Record
		if loaded.Origin != library.Builtin { // which need not wait for X-Moto's lists
			record = c.Library.Record(context.Background(), ref) // closing the library ends the wait
		}
		prepared.Targets = records.TargetsOf(ref, loaded.Maker, record)
	})
	prepared.Scenery = c.Assets().NewScenery(loaded.Track.Level, options.Style(loaded))
	prepared.Scenery.Prepare(options.Viewport)
	jobs.Wait()
	return prepared
}
