// Package hedge opens connections on lines that lose packets. TCP waits ever longer after each loss, so a
// second connection, started beside one that is slow, is often made first.
package hedge

import (
	"context"
	"io"
	"time"
)

const (
	// every is the time between two tries. A line without loss has mostly connected by then.
	every = 700 * time.Millisecond
	tries = 5
)

type result[Conn io.Closer] struct {
	conn Conn
	err  error
}

// Dial starts a try, and others while none has ended. It returns what the first to end returns, and closes the
// connections of the rest. A connection must outlive the context of its try, as that of a [net.Dialer] does.
func Dial[Conn io.Closer](ctx context.Context, try func(context.Context) (Conn, error)) (Conn, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	first, returned := make(chan result[Conn]), make(chan struct{})
	defer close(returned)
	for started := 1; ; started++ {
		go func() {
			conn, err := try(ctx)
			select {
			case first <- result[Conn]{conn, err}:
			case <-returned:
				if err == nil {
					conn.Close()
				}
			}
		}()
		var next <-chan time.Time
		if started < tries {
			next = time.After(every)
		}
		select {
		case r := <-first:
			return r.conn, r.err
		case <-next:
		}
	}
}
