package session

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"syscall"

	"berm/netcode/nat/invite"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// Why a join fails or a connection ends. Test for them with [errors.Is]. Each
// is worded for the player, and so is any other error in a [Status].
var (
	ErrRefused        = errors.New("the connection was refused: no game runs at that address and port")
	ErrNoAnswer       = errors.New("the server does not answer")
	ErrNameNotFound   = errors.New("the server's name was not found")
	ErrNotAServer     = errors.New("what answers there is not a Berm or X-Moto server")
	ErrFull           = errors.New("the server is full")
	ErrVersion        = errors.New("the server speaks another version of the protocol")
	ErrBanned         = errors.New("you are banned from this server")
	ErrPasswordNeeded = conn.ErrPasswordNeeded
	ErrPasswordWrong  = errors.New("the password is wrong")
	ErrKeyChanged     = errors.New("the server's key has changed")
	ErrClassicOnly    = errors.New("the server used to encrypt, and now offers only X-Moto's open protocol")
	ErrShutdown       = errors.New("the server has shut down")
	ErrHungUp         = errors.New("the server closed the connection")
)

var (
	errReconnecting = errors.New("reconnecting")
	errRebound      = errors.New("the router has changed our address, which this server cannot follow")
	errOverrun      = errors.New("the server sends more than the game can take")
)

// Windows has error numbers of its own, which never equal syscall.ECONNREFUSED and the like.
const (
	wsaeConnAborted syscall.Errno = 10053
	wsaeConnReset   syscall.Errno = 10054
	wsaeTimedOut    syscall.Errno = 10060
	wsaeConnRefused syscall.Errno = 10061
	wsaeHostUnreach syscall.Errno = 10065
)

// explain turns what ended a connection into one of the errors above, if one fits.
func explain(err error) error {
	if refusal, ok := errors.AsType[conn.Refusal](err); ok {
		return explainRefusal(conn.Refusal(cmp.Or(strings.TrimSpace(action.CleanText(string(refusal))), "the server gave no reason")))
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("%w: %s", ErrNameNotFound, lookup.Name)
	}
	network, _ := errors.AsType[net.Error](err)
	number, _ := errors.AsType[syscall.Errno](err)
	switch {
	case number == syscall.ECONNREFUSED, number == wsaeConnRefused:
		return ErrRefused
	case number == syscall.EHOSTUNREACH, number == wsaeHostUnreach, number == wsaeTimedOut, network != nil && network.Timeout():
		return explainSilence(err)
	case errors.Is(err, io.EOF), number == syscall.ECONNRESET, number == wsaeConnReset, number == wsaeConnAborted:
		return ErrHungUp
	}
	return err
}

// explainSilence adds advice if no connection came about, since a firewall drops packets without a word.
func explainSilence(err error) error {
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "dial" {
		if to, ok := failed.Addr.(*net.TCPAddr); ok {
			return fmt.Errorf("%w at %v. Check the address, and that the host's firewall and router let port %d through, both TCP and UDP",
				ErrNoAnswer, to, to.Port)
		}
	}
	return ErrNoAnswer
}

func explainRefusal(refusal conn.Refusal) error {
	for text, err := range map[string]error{
		action.TextFull: ErrFull, action.TextVersion: ErrVersion, action.TextBanned: ErrBanned,
		action.TextPassword: ErrPasswordWrong, action.TextBermOnly: ErrPasswordNeeded, action.TextShutdown: ErrShutdown,
	} {
		if detail, ok := strings.CutPrefix(string(refusal), text); ok {
			return fmt.Errorf("%w%s", err, detail)
		}
	}
	return refusal
}

// passing reports whether trying again might help, and the server would not mind.
func passing(err error) bool {
	if refusal, ok := errors.AsType[conn.Refusal](err); ok {
		return refusal == action.TextCrowded
	}
	for _, final := range []error{ErrVersion, ErrBanned, ErrPasswordNeeded, ErrPasswordWrong, ErrKeyChanged, ErrClassicOnly, invite.ErrExpired} {
		if errors.Is(err, final) {
			return false
		}
	}
	return true
}
