package session

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"syscall"
	"time"

	"berm/netcode/identity"
	"berm/netcode/nat/invite"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// Why a join fails or a connection ends. Test for them with [errors.Is]. If the server
// has refused the client, the error also wraps a [conn.Refusal], with the reason's values.
var (
	ErrRefused          = errors.New("the connection was refused: no game runs at that address and port")
	ErrNoAnswer         = errors.New("the server does not answer")
	ErrNameNotFound     = errors.New("the server's name was not found")
	ErrNotAServer       = errors.New("what answers there is not a Berm or X-Moto server")
	ErrFull             = errors.New("the server is full")
	ErrVersion          = errors.New("the server speaks another version of the protocol")
	ErrBanned           = errors.New("you are banned from this server")
	ErrPasswordNeeded   = conn.ErrPasswordNeeded
	ErrPasswordWrong    = errors.New("the password is wrong")
	ErrPasswordUnproved = conn.ErrPasswordUnproved
	ErrKeyChanged       = errors.New("the server's key has changed")
	ErrClassicOnly      = errors.New("the server used to encrypt, and now offers only X-Moto's open protocol")
	ErrShutdown         = errors.New("the server has shut down")
	ErrHungUp           = errors.New("the server closed the connection")
	ErrReconnecting     = errors.New("reconnecting")
	ErrAddressChanged   = errors.New("the router has changed our address, which this server cannot follow")
	ErrOverrun          = errors.New("the server sends more than the game can take")
)

// UnreachableError is an [ErrNoAnswer] where no connection came about, as when a firewall drops the packets.
type UnreachableError struct{ Addr *net.TCPAddr }

func (e UnreachableError) Error() string { return fmt.Sprintf("%v at %v", ErrNoAnswer, e.Addr) }
func (UnreachableError) Unwrap() error   { return ErrNoAnswer }

// NameError is an [ErrNameNotFound] with the name.
type NameError struct{ Name string }

func (e NameError) Error() string { return fmt.Sprintf("%v: %s", ErrNameNotFound, e.Name) }
func (NameError) Unwrap() error   { return ErrNameNotFound }

// KeyError is an [ErrKeyChanged] with the keys.
type KeyError struct{ Known, Offered identity.Fingerprint }

func (e KeyError) Error() string {
	return fmt.Sprintf("%v from %v to %v", ErrKeyChanged, e.Known, e.Offered)
}
func (KeyError) Unwrap() error { return ErrKeyChanged }

// refusalError is a refusal for which this package has an error of its own.
type refusalError struct {
	own     error
	refusal conn.Refusal
}

func (e refusalError) Error() string   { return e.own.Error() }
func (e refusalError) Unwrap() []error { return []error{e.own, e.refusal} }

// Windows has error numbers of its own, which never equal syscall.ECONNREFUSED and the like.
const (
	wsaeConnAborted syscall.Errno = 10053
	wsaeConnReset   syscall.Errno = 10054
	wsaeTimedOut    syscall.Errno = 10060
	wsaeConnRefused syscall.Errno = 10061
	wsaeHostUnreach syscall.Errno = 10065
)

// classify turns what ended a connection into one of the errors above, if one fits.
func classify(err error) error {
	if refusal, ok := errors.AsType[conn.Refusal](err); ok {
		return classifyRefusal(refusal)
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && !lookup.IsTimeout {
		return NameError{lookup.Name}
	}
	network, _ := errors.AsType[net.Error](err)
	number, _ := errors.AsType[syscall.Errno](err)
	switch {
	case number == syscall.ECONNREFUSED, number == wsaeConnRefused:
		return ErrRefused
	case number == syscall.EHOSTUNREACH, number == wsaeHostUnreach, number == wsaeTimedOut, network != nil && network.Timeout():
		return classifySilence(err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF),
		number == syscall.EPIPE, number == syscall.ECONNRESET, number == wsaeConnReset, number == wsaeConnAborted:
		return ErrHungUp
	}
	return err
}

func classifySilence(err error) error {
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		if to, ok := failed.Addr.(*net.TCPAddr); ok {
			return UnreachableError{to}
		}
	}
	return ErrNoAnswer
}

func classifyRefusal(refusal conn.Refusal) error {
	refusal.Clean()
	refusal.Text = strings.TrimSpace(refusal.Text)
	own := map[action.Reason]error{
		action.ReasonVersion:       ErrVersion,
		action.ReasonServerOlder:   fmt.Errorf("%w: it is older", ErrVersion),
		action.ReasonServerNewer:   fmt.Errorf("%w: it is newer", ErrVersion),
		action.ReasonFull:          ErrFull,
		action.ReasonBanned:        ErrBanned,
		action.ReasonWrongPassword: ErrPasswordWrong,
		action.ReasonBermOnly:      ErrPasswordNeeded,
		action.ReasonShutdown:      ErrShutdown,
	}[refusal.Reason]
	if own == nil {
		return refusal
	}
	return refusalError{own, refusal}
}

// A timeout is an error of a dialer that can tell whether it ran out of time.
type timeout interface {
	error
	Timeout() bool
}

// timedOut reports whether a try that took some time may have failed for nothing but lost packets.
func timedOut(err error, took time.Duration) bool {
	const slowHandshake = 2 * time.Second // a server that hangs up after this has lost patience, and not refused
	if own, ok := errors.AsType[timeout](err); ok && own.Timeout() {
		return true
	}
	return errors.Is(err, ErrNoAnswer) || errors.Is(err, ErrHungUp) && took > slowHandshake
}

// temporary reports whether trying again might help, and the server would not mind.
func temporary(err error) bool {
	if refusal, ok := errors.AsType[conn.Refusal](err); ok {
		return refusal.Reason == action.ReasonFull || refusal.Reason == action.ReasonCrowded || refusal.Reason == action.ReasonShutdown
	}
	for _, final := range []error{ErrPasswordNeeded, ErrPasswordUnproved, ErrKeyChanged, ErrClassicOnly, invite.ErrExpired} {
		if errors.Is(err, final) {
			return false
		}
	}
	return true
}
