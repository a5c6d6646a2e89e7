// Package profile is what makes a player the same player from one day, seat and name to the next.
package profile

import (
	"crypto/rand"
	"encoding/hex"
	"fmt"
)

// ID is a profile's lasting id. It is no secret, and unique only at one
// installation: a server pairs it with that installation's key. The zero value is no profile.
type ID [12]byte

// NewID returns a random id.
func NewID() (id ID) {
	rand.Read(id[:])
	return id
}

// IsZero reports whether id names no profile.
func (id ID) IsZero() bool { return id == ID{} }

// String returns id in hexadecimal.
func (id ID) String() string { return hex.EncodeToString(id[:]) }

// MarshalText implements [encoding.TextMarshaler].
func (id ID) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, id[:]), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (id *ID) UnmarshalText(text []byte) error {
	data, err := hex.DecodeString(string(text))
	if err != nil || len(data) != len(id) {
		return fmt.Errorf("%.40q is not a profile's id, which is %d hexadecimal digits", text, 2*len(id))
	}
	copy(id[:], data)
	return nil
}
