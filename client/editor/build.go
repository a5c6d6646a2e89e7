package editor

import (
	"slices"
	"sync"
	"time"

	"berm/assets/library"
	"berm/client/levels"
	"berm/game/level/edit"
	"berm/game/level/maker"
	"berm/game/world"
)

// quickBuild is the longest that a picture may take and still be redrawn during a drag. A larger
// level shows only the outline of what is dragged, and leaves the processor to the display.
const quickBuild = 50 * time.Millisecond

// build is one state of the level on its way to being shown and ridden. It goes through the
// level's file, so that the maker sees and rides exactly what everybody else will.
type build struct {
	doc        *edit.Document
	collection *levels.Collection
	load       func() (*library.Loaded, error) // slow the first time, and safe on any goroutine
}

func newBuild(doc *edit.Document, collection *levels.Collection) *build {
	return &build{doc, collection, sync.OnceValues(func() (*library.Loaded, error) {
		data := doc.Bytes()
		track, err := collection.Library.Prepare(data)
		if err != nil {
			return nil, err
		}
		entry := library.Entry{Info: track.Level.Info, File: library.File{Origin: library.Own}}
		return &library.Loaded{Entry: entry, Track: track, Data: data}, nil
	})}
}

// picture is a build as the editor shows it.
type picture struct {
	build  *build
	level  *levels.Prepared
	scene  world.Scene
	finish *maker.Finish // nil if the maker has not finished this version
	world  edit.World
	took   time.Duration
}

// picture draws the level without the walls at its limits, which would hide where more can be built.
func (b *build) picture(options levels.DrawOptions) (*picture, error) {
	began := time.Now()
	loaded, err := b.load()
	if err != nil {
		return nil, err
	}
	open := *loaded.Track.Level
	open.Blocks = slices.Clone(open.Blocks)
	for i := len(open.OwnBlocks()); i < len(open.Blocks); i++ {
		open.Blocks[i].Vertices = nil
	}
	if open.OwnArt { // whose shading ends a little beyond the limits, where a wall no longer hides that
		open.Limits.Min.Y -= edit.HillDepth
	}
	scenery := b.collection.Assets().NewScenery(&open, options.Style(loaded))
	drawn := &picture{build: b, level: &levels.Prepared{Loaded: loaded, Scenery: scenery}, scene: world.NewScene(loaded.Track)}
	if finish, ok := maker.Of(loaded.Track); ok {
		drawn.finish = &finish
	}
	drawn.world, drawn.took = b.doc.World(), time.Since(began)
	return drawn, nil
}

// builds is how far the work in the background has come. Each kind of it runs for one build at a time.
type builds struct {
	latest *build
	shown  *picture

	pictured, prepared, checked    *build // the last that each kind of work was begun for
	picturing, preparing, checking bool

	ready    *build           // what rideable and broken are of
	rideable *levels.Prepared // nil if the level cannot be ridden
	broken   error            // why not
	problems []problem
}

func (e *Editor) drawOptions() levels.DrawOptions {
	return levels.DrawOptions{XMotoArt: e.Prefs.Video.XMotoArt}
}

// rebuild starts the work that the last edit needs. The picture comes first, then what
// a ride needs, so that one can start at once, and then the search for problems.
func (e *Editor) rebuild() {
	b := &e.builds
	if b.latest.doc != e.Doc() {
		b.latest = newBuild(e.Doc(), e.Levels.Collection())
	}
	dragging := e.tools.Dragging()
	if !b.picturing && b.shown.build != b.latest && b.pictured != b.latest && e.wanted == nil && (!dragging || b.shown.took < quickBuild) {
		e.redraw()
	}
	if b.prepared != b.latest && (e.wanted != nil || !b.preparing && !b.picturing && !dragging) {
		e.prepareRide()
	}
	if b.checked != b.latest && b.ready == b.latest && !b.checking && !dragging {
		e.check()
	}
}

func (e *Editor) redraw() {
	b, options := &e.builds, e.drawOptions()
	current := b.latest
	b.pictured, b.picturing = current, true
	e.Window.Background(func() func() {
		drawn, err := current.picture(options)
		return func() {
			b.picturing = false
			if err == nil { // or else the check says what is wrong
				b.shown = drawn
			}
		}
	})
}

func (e *Editor) prepareRide() {
	b := &e.builds
	current := b.latest
	b.prepared, b.preparing = current, true
	e.Loader.Prepare(current.load, func(prepared *levels.Prepared, err error) {
		if b.prepared == current {
			b.preparing, b.ready, b.rideable, b.broken = false, current, prepared, err
		}
	})
}

func (e *Editor) check() {
	b := &e.builds
	current := b.latest
	b.checked, b.checking = current, true
	e.Window.Background(func() func() {
		problems := findProblems(e.Window.Translator, current)
		return func() {
			b.checking, b.problems = false, problems
			e.Window.Log.Debug("checked", "problems", len(problems))
		}
	})
}
