package session

import (
	"errors"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestAnUnansweredCallNamesThePortAndTheFirewall(t *testing.T) {
	to := &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 4301}
	for _, cause := range []error{os.ErrDeadlineExceeded, syscall.EHOSTUNREACH, wsaeTimedOut} {
		err := explain(&net.OpError{Op: "dial", Addr: to, Err: cause})
		for _, want := range []string{"192.0.2.1:4301", "port 4301", "TCP and UDP", "host's firewall"} {
			if !errors.Is(err, ErrNoAnswer) || !strings.Contains(err.Error(), want) {
				t.Errorf("%v: %q lacks %q", cause, err, want)
			}
		}
	}
	if err := explain(&net.OpError{Op: "read", Addr: to, Err: os.ErrDeadlineExceeded}); err.Error() != ErrNoAnswer.Error() {
		t.Errorf("a connection that worked ends with %q", err)
	}
}
