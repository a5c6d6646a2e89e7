// Package prefs holds the game's settings while it runs, and saves what the player changes.
package prefs

import (
	"sync"

	"berm/client/input"
	"berm/config"
	"berm/config/store"
)

// Edit sets some settings. It is applied twice, the second time on another
// goroutine, so it must hold only values and give the same result each time.
type Edit func(*config.Game)

// Store is the settings in force. Only Flush may be called from another goroutine.
type Store struct {
	config.Game
	// Changed, if set, is called after each Change.
	Changed func()

	file config.File[config.Game]

	disk    sync.Mutex // held through a whole Flush, so that edits are saved in order
	mu      sync.Mutex
	unsaved []Edit
}

// Open reads a settings file. With an error, the result holds the defaults.
func Open(file config.File[config.Game]) (*Store, error) {
	file.Check = func(settings config.Game) error {
		_, err := input.ParseBindings(&settings)
		return err
	}
	settings, err := file.Load()
	return &Store{Game: settings, file: file}, err
}

// Change applies an edit now, and keeps it for Flush.
func (p *Store) Change(edit Edit) {
	edit(&p.Game)
	p.mu.Lock()
	p.unsaved = append(p.unsaved, edit)
	p.mu.Unlock()
	if p.Changed != nil {
		p.Changed()
	}
}

// Flush makes the unsaved edits to the file as it is now. So flags are never
// saved, and what an editor or another copy of the game has written stays.
func (p *Store) Flush() error {
	p.disk.Lock()
	defer p.disk.Unlock()
	p.mu.Lock()
	edits := p.unsaved
	p.unsaved = nil
	p.mu.Unlock()
	if len(edits) == 0 {
		return nil
	}
	err := p.save(edits)
	if err != nil { // the next Flush tries them again
		p.mu.Lock()
		defer p.mu.Unlock()
		p.unsaved = append(edits, p.unsaved...)
	}
	return err
}

func (p *Store) save(edits []Edit) error {
	return store.Locked(p.file.Path, func() error {
		return p.file.Edit(func(stored *config.Game) {
			for _, edit := range edits {
				edit(stored)
			}
		})
	})
}
