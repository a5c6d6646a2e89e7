package session

import (
	"errors"

	"berm/netcode/identity"
)

// KeyMemory keeps one server's key. [identity.KnownServer] returns one.
type KeyMemory interface {
	Recall() (identity.Fingerprint, error)
	Remember(identity.Fingerprint) error
}

// trust is what a session believes of its server's key. The zero key stands for the classic dialect.
type trust struct {
	current  identity.Fingerprint
	rejected identity.Fingerprint // the last one refused
	accepted bool                 // the player accepts rejected
}

// Doubtful reports whether a join failed because the server is not as it was remembered.
func Doubtful(err error) bool {
	return errors.Is(err, ErrKeyChanged) || errors.Is(err, ErrClassicOnly)
}

// Trust accepts the server as it is now, after a failure with [ErrKeyChanged]
// or [ErrClassicOnly], and joins again. Call it only at the player's word.
func (s *Session) Trust() {
	s.mu.Lock()
	doubt := Doubtful(s.err)
	s.trust.accepted = s.trust.accepted || doubt
	s.mu.Unlock()
	if doubt {
		s.Reconnect()
	}
}

// checkKey takes a server's first key on trust, and holds it to that from then on.
func (s *Session) checkKey(key identity.Fingerprint) (err error) {
	s.mu.Lock()
	t, memory := s.trust, s.options.Known
	s.trust.rejected, s.trust.accepted = key, false
	s.mu.Unlock()

	known := t.current
	if memory != nil {
		known, err = memory.Recall()
		if err != nil {
			return err
		}
	}
	switch {
	case key == known, known.IsZero(), t.accepted && key == t.rejected:
	case key.IsZero():
		return ErrClassicOnly
	default:
		return KeyError{Known: known, Offered: key}
	}
	if memory != nil && key != known {
		if err := memory.Remember(key); err != nil {
			return err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trust.current = key
	return nil
}
