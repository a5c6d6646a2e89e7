package identity

import (
	"errors"
	"io/fs"
	"path/filepath"

	"berm/config/store"
)

// Known is the remembered key of the server at one address.
type Known struct {
	path, address string
}

type knownFile struct {
	Version int                    `json:"version"`
	Servers map[string]Fingerprint `json:"servers"`
}

// KnownServer returns the entry for an address in a data folder's list of servers.
func KnownServer(folder, address string) *Known {
	return &Known{path: filepath.Join(folder, "known-servers.json"), address: address}
}

// Recall returns the remembered key, or the zero value.
func (k *Known) Recall() (Fingerprint, error) {
	var file knownFile
	if err := store.Read(k.path, fileVersion, &file); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Fingerprint{}, err
	}
	return file.Servers[k.address], nil
}

// Remember replaces the remembered key. The zero value forgets it.
func (k *Known) Remember(key Fingerprint) error {
	var file knownFile
	return store.Update(k.path, fileVersion, &file, func() {
		file.Version = fileVersion
		if file.Servers == nil {
			file.Servers = map[string]Fingerprint{}
		}
		file.Servers[k.address] = key
		if key.IsZero() {
			delete(file.Servers, k.address)
		}
	})
}
