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
func (s *Store) Change(edit Edit) {
	edit(&s.Game)
	s.mu.Lock()
	s.unsaved = append(s.unsaved, edit)
	s.mu.Unlock()
	if s.Changed != nil {
		s.Changed()
	}
}

// Flush makes the unsaved edits to the file as it is now. So flags are never
// saved, and what an editor or another copy of the game has written stays.
func (s *Store) Flush() error {
	s.disk.Lock()
	defer s.disk.Unlock()
	s.mu.Lock()
	edits := s.unsaved
	s.unsaved = nil
	s.mu.Unlock()
	if len(edits) == 0 {
		return nil
	}
	err := s.save(edits)
	if err != nil { // the next Flush tries them again
		s.mu.Lock()
		defer s.mu.Unlock()
		s.unsaved = append(edits, s.unsaved...)
	}
	return err
}

func (s *Store) save(edits []Edit) error {
	return store.Locked(s.file.Path, func() error {
		return s.file.Edit(func(stored *config.Game) {
			for _, edit := range edits {
				edit(stored)
			}
		})
	})
}
