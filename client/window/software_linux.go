package window

import (
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"berm/client/window/desktop"

	"github.com/ebitengine/purego"
	"github.com/jezek/xgb/xproto"
)

// suitSoftwareDriver saves a machine without a graphics card about a tenth of each frame. Call done once the driver is loaded.
func suitSoftwareDriver() (done func()) {
	// Through GLX, Mesa hands each picture to the X server in shared memory. Through EGL it sends all the pixels down a socket.
	// Ebitengine takes GLX if the program glxinfo is installed, or under Steam, and has no option for it.
	const takeGLX = "SteamEnv"
	if mayHaveGraphicsCard(os.DirFS("/dev")) {
		return func() {}
	}
	keepFreedMemory()
	if _, set := os.LookupEnv(takeGLX); set || !hasLocalGLX() {
		return func() {}
	}
	_ = os.Setenv(takeGLX, "1") // fails only for a bad name
	return func() { _ = os.Unsetenv(takeGLX) }
}

// mayHaveGraphicsCard reports whether there is a device that OpenGL could draw with. Small computers have drivers of their own.
func mayHaveGraphicsCard(dev fs.FS) bool {
	return runtime.GOARCH != "amd64" || slices.ContainsFunc([]string{"dri/renderD*", "nvidia*", "dxg"}, func(pattern string) bool {
		devices, _ := fs.Glob(dev, pattern) // fails only for a bad pattern
		return len(devices) > 0
	})
}

// hasLocalGLX reports whether the display is this machine's, and both it and this machine's libraries have GLX.
func hasLocalGLX() bool {
	const extension = "GLX"
	if !strings.HasPrefix(os.Getenv("DISPLAY"), ":") {
		return false
	}
	if _, err := purego.Dlopen("libGL.so.1", purego.RTLD_LAZY); err != nil {
		return false
	}
	x, err := desktop.ConnectToX()
	if err != nil {
		return false
	}
	defer x.Close()
	glx, _ := xproto.QueryExtension(x, uint16(len(extension)), extension).Reply() // nil on any failure
	return glx != nil && glx.Present
}

// keepFreedMemory stops the C library from returning the driver's working memory to the system after every frame.
func keepFreedMemory() {
	const (
		trimThreshold = -1 // M_TRIM_THRESHOLD
		kept          = 32 << 20
	)
	if mallopt, err := purego.Dlsym(purego.RTLD_DEFAULT, "mallopt"); err == nil {
		option := trimThreshold
		purego.SyscallN(mallopt, uintptr(option), kept)
	}
}
