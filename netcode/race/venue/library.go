package venue

import (
	"context"

	"berm/assets/library"
)

// FromLibrary returns the levels of a library, waiting for its scan where needed.
func FromLibrary(l *library.Library) Levels { return libraryLevels{l} }

type libraryLevels struct{ *library.Library }

func (l libraryLevels) List() []Listing {
	catalogue, _ := l.Wait(context.Background()) // it fails only with its context
	listings := make([]Listing, len(catalogue.Entries))
	for i := range catalogue.Entries {
		entry := &catalogue.Entries[i]
		listings[i] = Listing{ID: entry.ID, Stock: entry.Origin == library.Packaged && Plain(&entry.Info)}
	}
	return listings
}

func (l libraryLevels) File(id string) ([]byte, error) {
	entry, err := l.Find(context.Background(), id)
	if err != nil {
		return nil, err
	}
	return entry.Bytes()
}
