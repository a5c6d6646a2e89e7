//go:build !darwin

package inbox

// receiveFromSystem has nothing to do where the system passes links and files as arguments.
func receiveFromSystem(func(item string)) error { return nil }
