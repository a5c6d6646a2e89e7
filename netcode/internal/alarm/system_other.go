//go:build !linux

package alarm

// System returns an alarm on the system's real clock.
func System(call func()) Alarm { return New(call) }
