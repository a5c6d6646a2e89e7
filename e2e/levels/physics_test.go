//go:build e2e && linux

package levels

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/game/trace/tracetest"
)

func traces() string { return filepath.Join(harness.Root(), "game", "trace", "testdata") }

func TestSimFollowsXMoto(t *testing.T) {
	t.Parallel()
	tracetest.Check(t, traces(), func(t *testing.T, level, inputs string) []byte {
		return []byte(harness.Local(t).Run(harness.Binary(t, "berm"), "sim", level, inputs))
	})
}

func TestSameBitsOnOtherProcessors(t *testing.T) {
	t.Parallel()
	harness.Require(t, "qemu-aarch64")
	check := func(env string, flags []string, packages ...string) {
		args := slices.Concat([]string{"test", "-vet=off", "-v", "-run=TestSameBitsEverywhere"}, flags, packages)
		// Not Run, whose patience a first build for another processor may outlast.
		output, err := harness.Local(t).With(env, "CGO_ENABLED=0").Command("go", args...).CombinedOutput()
		if err != nil || strings.Count(string(output), "--- PASS: TestSameBitsEverywhere") != len(packages) {
			t.Errorf("%s %v: %v:\n%s", env, flags, err, output)
		}
	}
	// Only physics blocks need the Makefile's flag. Package math takes other paths on an amd64 without FMA.
	check("GOARCH=arm64", []string{"-exec=qemu-aarch64"}, "berm/game/trace", "berm/game/portable")
	check("GOARCH=arm64", []string{"-exec=qemu-aarch64", "-gcflags=all=-d=fmahash=qn"}, "berm/game/rigid")
	check("GODEBUG=cpu.fma=off", nil, "berm/game/rigid", "berm/game/portable")
}
