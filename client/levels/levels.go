package levels

import (
	"context"
	"sync/atomic"

	"berm/assets/library"
	"berm/config"
	"berm/game/level"
	"berm/game/world"
	"berm/netcode/race"
)

// Manager follows the folders in the settings: it has their shelf, and what menus
// show of it. It belongs to the game's goroutine, but for Shelf and the methods
// of [race.Levels], so a game on the network sees a change of folders too.
type Manager struct {
	Index    *Index
	Previews *Previews
	// Checked counts the times that [Manager.Ref] has had news.
	Checked int

	shelf      atomic.Pointer[Collection]
	ctx        context.Context
	dirs       config.Dirs
	background func(work func() (then func()))
	folders    [2]string
	indexing   bool
	versions   versions
}

// NewManager returns levels that have no shelf until Use, and last until ctx ends.
// Background runs work elsewhere, and what that returns back on the game's goroutine.
func NewManager(ctx context.Context, dirs config.Dirs, background func(work func() (then func()))) *Manager {
	return &Manager{ctx: ctx, dirs: dirs, background: background, versions: versions{known: map[string]checkedVersion{}}}
}

// Collection returns the shelf of the present folders.
func (l *Manager) Collection() *Collection { return l.shelf.Load() }

// Use applies the settings. Its error is that of [Open].
func (l *Manager) Use(chosen *config.Game) (err error) {
	if folders := [...]string{chosen.Levels.XMotoFolder, chosen.Levels.OwnFolder}; l.Collection() == nil || folders != l.folders {
		var opened *Collection
		opened, err = Open(l.ctx, chosen.Levels, l.dirs)
		l.shelf.Store(opened)
		l.folders, l.Index, l.Previews = folders, NewIndex(library.Catalogue{Version: -1}), nil
	}
	if art := chosen.Video.XMotoArt; l.Previews == nil || l.Previews.XMotoArt != art {
		l.Previews = &Previews{Collection: l.Collection(), XMotoArt: art, Background: l.background}
	}
	return err
}

// Refresh keeps the index up with the scan for levels. Call it in every frame.
func (l *Manager) Refresh() {
	l.checkVersions()
	scanned := l.Collection()
	catalogue := scanned.Library.Catalogue()
	if l.indexing || catalogue.Version == l.Index.Version {
		return
	}
	l.indexing = true
	l.background(func() func() {
		index := NewIndex(catalogue)
		return func() {
			if l.indexing = false; l.Collection() == scanned {
				l.Index = index
			}
		}
	})
}

func (l *Manager) forRaces() race.Levels { return race.FromLibrary(l.Collection().Library) }

// List implements [race.Levels].
func (l *Manager) List() []race.Listing { return l.forRaces().List() }

// Load implements [race.Levels].
func (l *Manager) Load(ref level.Ref) (*world.Track, []byte, error) { return l.forRaces().Load(ref) }

// Keep implements [race.Levels].
func (l *Manager) Keep(ref level.Ref, file []byte) (*world.Track, error) {
	return l.forRaces().Keep(ref, file)
}
