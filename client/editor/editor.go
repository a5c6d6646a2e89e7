// Package editor is the level editor: its screen, its test rides and its dialogs. What the
// tools do to a level is in package tools, and what is kept on the disk in package draft.
package editor

import (
	"time"

	"berm/client/activity"
	"berm/client/editor/draft"
	"berm/client/editor/tools"
	"berm/client/explain"
	"berm/client/levels"
	"berm/client/menus/boards"
	"berm/client/prefs"
	"berm/client/remote"
	"berm/client/render/figure"
	"berm/client/seats"
	"berm/client/viewport"
	"berm/client/window"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/ui/locale"
	"berm/ui/theme"
)

// NewName is what a level is called until its maker names it.
const NewName locale.Text = "My level"

// A Source reads the level to edit. It is called in the background.
type Source func(draft.Folders) (draft.Draft, error)

// Editor is an open editor. Fill in its exported fields, and call Open.
type Editor struct {
	Window *window.Window
	Runner *activity.Runner
	Loader *activity.Loader
	Prefs  *prefs.Store
	Seats  *seats.Seating
	Levels *levels.Manager
	Folder string // for the backup and the script's file

	// These are nil unless the editor is used in a game on the network.
	Game   *remote.Game
	Online activity.OnlineMenus
	Boards *boards.Menus

	// New and Browse lead to another editor, once this one has closed.
	New, Browse func()

	screen *window.Screen
	tools  *tools.State
	tool   toolID
	view   view
	cursor cursor
	builds builds
	files  files
	script script
	stamps map[toolID]stamp // what each tool that places things was last set to
	wanted *rideRequest     // a ride that waits for the level to be ready
	trace  trace            // of the last ride
	shared level.Ref        // the saved version that the others in the game ride
}

// Folders returns where the editor saves the levels of a collection.
func Folders(c *levels.Collection) draft.Folders {
	return draft.Folders{Own: c.Folder, XMoto: c.Install.Folders()}
}

// Open reads a level and opens the editor on it. Unsaved work on that level comes back in its place.
// With a nil source it opens any unsaved work, or else a new level.
func (e *Editor) Open(source Source) {
	w, collection, options := e.Window, e.Levels.Collection(), e.drawOptions()
	author, waiting := e.Seats.FirstPlayer().Name, w.Wait(w.T("Opening the level"))
	w.Background(func() func() {
		opened, err := openFiles(e.Folder, Folders(collection), source, draft.New(w.T(NewName), author))
		var first *picture
		if err == nil {
			first, err = newBuild(opened.doc, collection).picture(options)
		}
		return func() {
			if err != nil || !w.Has(waiting) {
				opened.release()
			}
			w.Replace(waiting, func() {
				if err != nil {
					w.Tell(w.T("This cannot be opened"), explain.Error(w.Translator, err))
					return
				}
				e.start(opened, first)
			})
		}
	})
}

func (e *Editor) start(opened openedFiles, first *picture) {
	e.tools, e.files, e.stamps = tools.New(opened.doc), opened.files, map[toolID]stamp{}
	e.tools.Sprite = e.spriteBounds()
	e.builds = builds{latest: first.build, shown: first}
	lvl := first.level.Loaded.Track.Level
	e.view = viewOf(lvl)
	e.use(selectTool)
	if lvl.Count(level.Finish) == 0 && len(lvl.OwnBlocks()) == 1 { // there is nothing to select yet
		e.use(drawTool)
	}
	// The chat's key is the one that copies.
	e.screen = e.Runner.Start(e, &window.Screen{Name: "editor", TakesEveryKey: true, Draw: e.draw, Update: e.update, Closed: e.end})
	e.Window.Complain(opened.problem)
	if e.unsaved() {
		e.Window.Notices.Add(e.Window.T("Your unsaved work is back"), theme.Good)
	}
	e.Window.Log.Debug("editing", "level", lvl.ID)
}

// Doc returns the level as it is now.
func (e *Editor) Doc() *edit.Document { return e.tools.Doc() }

// update keeps up the work in the background, also during a test ride.
func (e *Editor) update() {
	e.rebuild()
	e.backUp()
	e.followScript()
	e.startWantedRide()
	if e.Game != nil {
		e.Game.SetLevel(e.shared)
	}
}

func (e *Editor) end() {
	e.closeFiles()
	e.closeScript()
	if e.Game != nil {
		e.Game.SetLevel(level.Ref{})
	}
}

// Advance implements [activity.Activity].
func (e *Editor) Advance(f *viewport.Frame) {
	shown := e.builds.shown
	target := viewport.Target{Bike: e.Seats.Bike(e.Seats.First()), Scene: &shown.scene}
	target.Pose, target.Opacity = figure.Standing(shown.scene.Level().Start()), 1
	if e.view.settle(e.Window.UI.Canvas, e.Runner.Area) {
		e.Runner.Redraw()
	}
	target.View = &e.view.shown
	f.Level, f.Targets, f.Bikes = shown.level, append(f.Targets, target), append(f.Bikes, target.Bike)
	if e.Game != nil {
		f.Bikes = e.Game.AppendBikes(f.Bikes, nil, time.Now())
	}
}
