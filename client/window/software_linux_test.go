package window

import (
	"runtime"
	"testing"
	"testing/fstest"
)

func TestAnyDeviceThatCouldDrawLeavesTheDriverAlone(t *testing.T) {
	for _, device := range []string{"dri/renderD128", "nvidia0", "dxg"} {
		if !mayHaveGraphicsCard(fstest.MapFS{device: {}}) {
			t.Errorf("%s is not taken for a graphics card", device)
		}
	}
	if runtime.GOARCH == "amd64" && mayHaveGraphicsCard(fstest.MapFS{"dri/card0": {}, "null": {}}) {
		t.Error("a plain frame buffer is taken for a graphics card")
	}
}
