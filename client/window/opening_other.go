//go:build !linux

package window

import "context"

// announceSize is only for X11.
func announceSize(context.Context) {}
