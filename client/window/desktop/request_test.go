package desktop

import (
	"context"
	"log/slog"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestARequestIsMadeOnceAndWithdrawn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var held atomic.Int32
		request := &Request{log: slog.New(slog.DiscardHandler), hold: func(ctx context.Context) error {
			held.Add(1)
			<-ctx.Done()
			held.Add(-1)
			return nil
		}}
		for step, want := range []int32{0, 1, 1, 0, 0, 1, 0} {
			request.Set(want == 1)
			synctest.Wait()
			if held.Load() != want {
				t.Fatalf("step %d: held %d times", step, held.Load())
			}
		}
	})
}
