//go:build !linux

package window

func suitSoftwareDriver() (done func()) { return func() {} }
