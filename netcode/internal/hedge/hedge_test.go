package hedge

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

type conn struct {
	number int32
	open   *atomic.Int32
}

func (c conn) Close() error {
	c.open.Add(-1)
	return nil
}

func TestTheFirstTryToEndWinsAndNoConnectionLeaks(t *testing.T) {
	const slow = time.Minute
	for _, c := range []struct {
		takes         []time.Duration
		winner, tries int32
	}{
		{[]time.Duration{time.Millisecond}, 1, 1},
		{[]time.Duration{slow, slow, time.Millisecond}, 3, 3},
		{[]time.Duration{slow, slow, slow, slow, slow}, 1, tries},
	} {
		synctest.Test(t, func(t *testing.T) {
			var started, open atomic.Int32
			got, err := Dial(t.Context(), func(context.Context) (conn, error) {
				number := started.Add(1)
				time.Sleep(c.takes[number-1])
				open.Add(1)
				return conn{number, &open}, nil
			})
			time.Sleep(2 * slow)
			if err != nil || got.number != c.winner || started.Load() != c.tries || open.Load() != 1 {
				t.Errorf("%v: try %d of %d won, %d are open, %v", c.takes, got.number, started.Load(), open.Load(), err)
			}
		})
	}
}

func TestARefusalIsNotTriedAgain(t *testing.T) {
	if _, err := Dial(t.Context(), func(context.Context) (io.Closer, error) { return nil, io.EOF }); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}
