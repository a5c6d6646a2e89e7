package levels

import (
	"context"
	"sync/atomic"

	"berm/assets/library"
	"berm/config"
	"berm/game/level"
	"berm/game/world"
	"berm/netcode/race"
	"berm/ui/locale"
)

// Manager keeps the [Collection] of the folders that the settings name, and the index and previews that menus
// show of it. It belongs to the game's goroutine. Only Collection and the methods of [race.Levels] may be
// called from others, so that a race on the network sees a change of folders too.
type Manager struct {
	Index    *Index
	Previews *Previews
	// Checked goes up whenever more levels' details are known, so that a menu can ask [Manager.Details] again.
	Checked int

	collection atomic.Pointer[Collection]
	ctx        context.Context
	tr         *locale.Translator
	dirs       config.Dirs
	background func(work func() (then func()))
	folders    [3]string
	indexing   bool
	reader     reader
}

// NewManager returns a manager that has no collection until Use, and lasts until ctx ends.
// Background runs work on another goroutine, and then the function that work returns on the game's.
func NewManager(ctx context.Context, tr *locale.Translator, dirs config.Dirs, background func(work func() (then func()))) *Manager {
	return &Manager{ctx: ctx, tr: tr, dirs: dirs, background: background, reader: reader{cache: newCache(), asked: map[string]bool{}}}
}

// Collection returns the collection of the present folders.
func (m *Manager) Collection() *Collection { return m.collection.Load() }

// Use applies the settings. Its error is that of [Open].
func (m *Manager) Use(chosen *config.Game) (err error) {
	folders := [...]string{chosen.Levels.XMotoFolder, chosen.Levels.XMotoUserFolder, chosen.Levels.OwnFolder}
	if m.Collection() == nil || folders != m.folders {
		var opened *Collection
		opened, err = Open(m.ctx, chosen.Levels, m.dirs)
		m.collection.Store(opened)
		m.folders, m.Index, m.Previews = folders, NewIndex(m.tr, library.Catalogue{Version: -1}), nil
	}
	if art := chosen.Video.XMotoArt; m.Previews == nil || m.Previews.XMotoArt != art {
		m.Previews = &Previews{Collection: m.Collection(), XMotoArt: art, Background: m.background}
	}
	return err
}

// Rescan looks for new levels and reads X-Moto's lists again. With art, it also forgets the theme and all that was drawn with it.
func (m *Manager) Rescan(art bool) {
	m.Collection().Library.Rescan()
	if art {
		renewed := *m.Collection()
		renewed.loadArtOnUse()
		m.collection.Store(&renewed)
		m.Previews = &Previews{Collection: &renewed, XMotoArt: m.Previews.XMotoArt, Background: m.background}
	}
}

// Refresh keeps the index up with the scan for levels. Call it in every frame.
func (m *Manager) Refresh() {
	m.readDetails()
	scanned := m.Collection()
	catalogue := scanned.Library.Catalogue()
	if m.indexing || catalogue.Version == m.Index.Version && m.Index.language == m.tr.Catalogue() {
		return
	}
	m.indexing = true
	m.background(func() func() {
		index := NewIndex(m.tr, catalogue)
		return func() {
			m.indexing = false
			if m.Collection() == scanned {
				m.Index = index
				m.reader.wanted = nil // whoever still wants one asks again
				clear(m.reader.asked)
				m.noteArrivals()
			}
		}
	})
}

func (m *Manager) forRaces() race.Levels { return race.FromLibrary(m.Collection().Library) }

// List implements [race.Levels].
func (m *Manager) List() []race.Listing { return m.forRaces().List() }

// Load implements [race.Levels].
func (m *Manager) Load(ref level.Ref) (*world.Track, []byte, error) { return m.forRaces().Load(ref) }

// Keep implements [race.Levels].
func (m *Manager) Keep(ref level.Ref, file []byte) (*world.Track, error) {
	return m.forRaces().Keep(ref, file)
}
