package invite

import (
	"errors"
)

// ErrExpired is a host's word that it no longer honours an invite.
var ErrExpired = errors.New("the invite has expired")

// The reasons in a [CodeError]. Their text is what a server's console shows for a pasted code.
var (
	ErrMistyped = errors.New("is mistyped: copy and paste it again")
	ErrCutShort = errors.New("is cut short: copy and paste all of it")
	ErrNewer    = errors.New("was made by a newer Berm: update the game")
	// ErrOtherKind means a reply code where an invite was expected, or the reverse.
	ErrOtherKind = errors.New("is the other kind of code")
)

// CodeError says why a code could not be read.
type CodeError struct {
	Reply bool // a reply code was expected, not an invite
	Err   error
}

func (e *CodeError) Error() string {
	switch otherKind := errors.Is(e.Err, ErrOtherKind); {
	case otherKind && e.Reply:
		return "this is an invite: paste the reply code that the guest sends back"
	case otherKind:
		return "this is a reply code"
	case e.Reply:
		return "this reply code " + e.Err.Error()
	}
	return "this invite " + e.Err.Error()
}

func (e *CodeError) Unwrap() error { return e.Err }
