package records

import (
	"errors"
	"io/fs"
	"sync"

	"berm/config/store"
)

// sharedFile is the content of a file that other copies of the game may change too. An edit shows at once in memory, and
// save makes it again to the file as that is then. It is safe for concurrent use.
type sharedFile[F any] struct {
	path    string // empty if nothing is stored
	version int
	empty   func() F // what there is before the first edit, with its version

	disk sync.Mutex // held through a whole save

	mu      sync.Mutex
	content F
	unsaved []func(*F)
}

// load reads the file. After an error the content is empty, and the file is left as it is.
func (s *sharedFile[F]) load() error {
	s.content = s.empty()
	if s.path == "" {
		return nil
	}
	stored := s.empty()
	err := readShared(s.path, s.version, &stored)
	if err == nil {
		s.content = stored
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// readShared reads a file that another copy of the game may be replacing.
func readShared[F any](path string, version int, file *F) error {
	if !exists(path) {
		return store.Read(path, version, file) // taking the lock would make the folder
	}
	// Windows cannot replace a file that is open, so a reader locks too.
	if store.Locked(path, func() error { return store.Read(path, version, file) }) == nil {
		return nil
	}
	return store.Read(path, version, file) // the lock may be all that failed
}

// view calls a function that must not change the content, or keep any of it.
func (s *sharedFile[F]) view(read func(*F)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	read(&s.content)
}

func (s *sharedFile[F]) edit(change func(*F)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.content)
	if s.path != "" {
		s.unsaved = append(s.unsaved, change)
	}
}

// save waits for the disk. After an error the edits are tried again by the next save.
func (s *sharedFile[F]) save() error {
	s.disk.Lock()
	defer s.disk.Unlock()
	var saving []func(*F)
	s.view(func(*F) { saving = s.unsaved })
	if len(saving) == 0 {
		return nil
	}
	stored := s.empty()
	err := store.Update(s.path, s.version, &stored, func() {
		for _, change := range saving {
			change(&stored)
		}
	})
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.content, s.unsaved = stored, s.unsaved[len(saving):]
	for _, change := range s.unsaved { // made while the disk was busy
		change(&s.content)
	}
	return nil
}
