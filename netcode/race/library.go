package race

import (
	"context"

	"berm/assets/library"
	"berm/game/level"
	"berm/game/world"
)

// FromLibrary returns the levels of a library, waiting for its scan where needed.
func FromLibrary(l *library.Library) Levels { return libraryLevels{l} }

type libraryLevels struct{ library *library.Library }

func (l libraryLevels) List() []Listing {
	catalogue, _ := l.library.Wait(context.Background()) // it fails only with its context
	listings := make([]Listing, len(catalogue.Entries))
	for i := range catalogue.Entries {
		entry := &catalogue.Entries[i]
		listings[i] = Listing{ID: entry.ID, Stock: entry.Origin == library.Packaged && Plain(&entry.Info)}
	}
	return listings
}

func (l libraryLevels) Load(ref level.Ref) (*world.Track, []byte, error) {
	loaded, err := l.library.LoadRef(context.Background(), ref)
	if err != nil {
		return nil, nil, err
	}
	return loaded.Track, loaded.Data, nil
}

func (l libraryLevels) Keep(ref level.Ref, file []byte) (*world.Track, error) {
	loaded, err := l.library.Keep(ref, file)
	if err != nil {
		return nil, err
	}
	return loaded.Track, nil
}
