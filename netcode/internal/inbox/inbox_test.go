package inbox

import (
	"errors"
	"net"
	"os"
	"testing"
	"time"
)

func TestAFullInboxLosesPacketsAndKeepsItsOwnCopies(t *testing.T) {
	conn := New(nil, 2, nil)
	p := []byte{0}
	for p[0] = 1; p[0] <= 3; p[0]++ {
		conn.Deliver(p, nil)
	}
	for _, want := range []byte{1, 2} {
		if _, _, err := conn.ReadFrom(p); err != nil || p[0] != want {
			t.Fatalf("read %d, %v; want %d", p[0], err, want)
		}
	}
	_ = conn.SetReadDeadline(time.Now())
	if _, _, err := conn.ReadFrom(p); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("read past the deadline: %v", err)
	}
	_ = conn.SetReadDeadline(time.Time{})
	conn.Close()
	if _, _, err := conn.ReadFrom(p); !errors.Is(err, net.ErrClosed) {
		t.Errorf("read after Close: %v", err)
	}
}
