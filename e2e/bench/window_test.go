//go:build e2e && linux

package bench_test

import (
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
)

const (
	size   = "1280x720"
	warmUp = 3 * time.Second
)

// newDesktop returns a new machine with a display and an empty home. Its driver has compiled no shader yet.
func newDesktop(b *testing.B) harness.Host { return desktopAt(b, b.TempDir()) }

func desktopAt(b *testing.B, home string) harness.Host {
	return harness.Isolated(b).WithDisplay(width, height).With("HOME="+home, "XDG_DATA_HOME="+home, "XDG_CACHE_HOME="+home,
		"XDG_CONFIG_HOME="+home)
}

// play starts Berm, and waits until it rides.
func play(b *testing.B, host harness.Host, settings string, args ...string) *harness.Process {
	file := testkit.TempFile(b, "berm.toml", settings)
	game := host.Start(harness.Binary(b, "berm"), append(args, "--config", file, "--verbose", "--size", size)...)
	game.Await(`msg=riding`)
	return game
}

// startStock starts X-Moto as a player would, with nothing prepared for it.
func startStock(host harness.Host, args ...string) *harness.Process {
	return host.Start("stdbuf", append([]string{
		"-oL", harness.StockBinary(), "--nowww", "--verbose", "--nosound", "-win", "-res", size,
	}, args...)...)
}

func (t *table) idle(b *testing.B) {
	stock, berm := beside(b, func(b *testing.B, p program) (cores [2]float64) {
		host := newDesktop(b)
		programs := [2]*harness.Process{p.serve(harness.Isolated(b), stockLimit)}
		if p == stockProgram {
			programs[1] = startStock(host)
			programs[1].Await(`UserInit ended`)
		} else {
			programs[1] = host.Start(harness.Binary(b, "berm"), "--size", size, "--name", "Ann") // the title, not the first start's question
		}
		host.Xdotool("mousemove", "5", "5")
		time.Sleep(2 * warmUp)
		return [2]float64{programs[0].Cores(span), programs[1].Cores(span)}
	})
	for i, what := range []string{"An idle server", "An idle menu"} {
		t.add(what+", share of a core", percent(stock[i]), percent(berm[i]), "2%", berm[i] <= 0.02)
	}
}
