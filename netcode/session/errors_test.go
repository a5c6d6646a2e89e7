package session

import (
	"errors"
	"net"
	"os"
	"syscall"
	"testing"
)

func TestAnUnansweredCallNamesTheAddress(t *testing.T) {
	to := &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 4301}
	for _, cause := range []error{os.ErrDeadlineExceeded, syscall.EHOSTUNREACH, wsaeTimedOut} {
		err := classify(&net.OpError{Op: "dial", Addr: to, Err: cause})
		if !errors.Is(err, ErrNoAnswer) || !errors.Is(err, UnreachableError{to}) {
			t.Errorf("%v: got %q", cause, err)
		}
	}
	if err := classify(&net.OpError{Op: "read", Addr: to, Err: os.ErrDeadlineExceeded}); err.Error() != ErrNoAnswer.Error() {
		t.Errorf("a connection that worked ends with %q", err)
	}
}
