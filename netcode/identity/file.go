package identity

import (
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"berm/config/store"
)

const fileVersion = 1

type keyFile struct {
	Version int    `json:"version"`
	Seed    []byte `json:"seed"`
}

// DamagedError means that a key's file holds no usable key.
type DamagedError struct{ Path string }

func (e *DamagedError) Error() string {
	return fmt.Sprintf("%s is damaged: its seed is not %d bytes long", e.Path, ed25519.SeedSize)
}

// Load returns the installation's key from its data folder, and makes one the
// first time. A file that cannot be used is an error, and is left as it is.
func Load(folder string) (*Key, error) {
	path := filepath.Join(folder, "identity.json")
	var file keyFile
	err := store.Read(path, fileVersion, &file)
	if errors.Is(err, fs.ErrNotExist) {
		err = store.Update(path, fileVersion, &file, func() {
			if file.Version == 0 { // or else another process was first
				file = keyFile{Version: fileVersion, Seed: New().private.Seed()}
			}
		})
	}
	if err != nil {
		return nil, err
	}
	if len(file.Seed) != ed25519.SeedSize {
		return nil, &DamagedError{Path: path}
	}
	return &Key{ed25519.NewKeyFromSeed(file.Seed)}, nil
}
