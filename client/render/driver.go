package render

import (
	"io/fs"
	"strings"
)

// SoftwareDriver reports whether this process draws with Mesa's llvmpipe, as Linux does without a graphics card. Ebitengine does not
// name its driver, but llvmpipe names its threads. proc is /proc, and the window must be open.
func SoftwareDriver(proc fs.FS) bool {
	names, _ := fs.Glob(proc, "self/task/*/comm") // fails only for a bad pattern
	for _, file := range names {
		if name, err := fs.ReadFile(proc, file); err == nil && strings.HasPrefix(string(name), "llvmpipe") {
			return true
		}
	}
	return false
}
