package accounts

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
)

// Limits of a password, in characters.
const (
	MinLength = 8
	MaxLength = 256
)

// The cost of a new hash, as OWASP advises, and the most that a stored one may ask for.
const (
	memoryKiB, maxMemoryKiB = 19 << 10, 256 << 10
	passes, maxPasses       = 2, 16
)

const hashFormat = "$argon2id$v=19$m=%d,t=%d,p=1$%s"

// ErrLength is returned for a new password that is too short or too long.
var ErrLength = fmt.Errorf("a password has %d to %d characters", MinLength, MaxLength)

// Hash is a salted hash. No password matches the zero value.
type Hash struct {
	memoryKiB, passes uint32
	salt              [16]byte
	sum               [32]byte
}

// New hashes a password. Space around it does not count, as in a console.
func New(password string) (Hash, error) {
	password = strings.TrimSpace(password)
	if length := utf8.RuneCountInString(password); length < MinLength || length > MaxLength {
		return Hash{}, ErrLength
	}
	h := Hash{memoryKiB: memoryKiB, passes: passes}
	rand.Read(h.salt[:])
	copy(h.sum[:], h.derive(password))
	return h, nil
}

func (h Hash) derive(password string) []byte {
	return argon2.IDKey([]byte(password), h.salt[:], h.passes, h.memoryKiB, 1, uint32(len(h.sum)))
}

func (h Hash) matches(password string) bool {
	if h == (Hash{}) {
		// Take the usual time, so that it does not tell which names are admins'.
		h.memoryKiB, h.passes = memoryKiB, passes
	}
	return subtle.ConstantTimeCompare(h.derive(password), h.sum[:]) == 1
}

// MarshalText returns the hash in the PHC string format.
func (h Hash) MarshalText() ([]byte, error) {
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Appendf(nil, hashFormat, h.memoryKiB, h.passes, encode(h.salt[:])+"$"+encode(h.sum[:])), nil
}

// UnmarshalText reads what MarshalText wrote.
func (h *Hash) UnmarshalText(text []byte) error {
	var rest string
	_, err := fmt.Sscanf(string(text), hashFormat, &h.memoryKiB, &h.passes, &rest)
	salt, sum, _ := strings.Cut(rest, "$")
	if err != nil || !decode(h.salt[:], salt) || !decode(h.sum[:], sum) {
		return errors.New("a password's hash is not an Argon2id hash")
	}
	if h.memoryKiB > maxMemoryKiB || h.passes < 1 || h.passes > maxPasses {
		return errors.New("a password's hash has a cost that is out of range")
	}
	return nil
}

// decode reports whether text is Base64 that fills dst exactly.
func decode(dst []byte, text string) bool {
	data, err := base64.RawStdEncoding.DecodeString(text)
	copy(dst, data)
	return err == nil && len(data) == len(dst)
}
