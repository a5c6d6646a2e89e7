// Package pause waits between the rounds of background work that a context ends.
package pause

import (
	"context"
	"time"
)

// For waits for a time, and reports false if ctx ended first.
func For(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
