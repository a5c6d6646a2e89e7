//go:build e2e && linux

package bench_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/e2e/harness"
	"berm/e2e/testkit"
)

const installedLevels = 3500 // about all that X-Moto's site has

// installLevels adds copies of X-Moto's levels to the downloaded ones in a home, until there are so many in all.
func installLevels(b *testing.B, home string, total int) {
	install := testkit.Must(xmoto.Find(""))
	defer install.Close()
	packaged, id := library.PackagedFiles(install), regexp.MustCompile(`<level\s[^>]*?\bid="`)
	for i := range total - len(packaged) {
		data := testkit.Must(packaged[i%len(packaged)].Bytes())
		at := id.FindIndex(data)[1]
		renamed := slices.Concat(data[:at], fmt.Appendf(nil, "copy%d_", i), data[at:])
		testkit.Write(b, filepath.Join(home, "xmoto", "Levels", fmt.Sprintf("copy%d.lvl", i)), string(renamed))
	}
}

// startLevel starts the program on a level, and returns when it has loaded that but not yet drawn it.
func (p program) startLevel(b *testing.B, host harness.Host, settings string) *harness.Process {
	if p == bermProgram {
		return play(b, host, settings, "--level", stockLevel)
	}
	game := startStock(host, "--level", stockLevel)
	game.Await(`UserInit ended`)
	return game
}

// timeStarts returns the time to the level's first picture for a first start, and then for some later ones.
func (p program) timeStarts(b *testing.B, levels, later int) (times []time.Duration) {
	home := b.TempDir()
	installLevels(b, home, levels)
	host := desktopAt(b, home)
	screen := watchDisplay(b, host)
	for i := range 1 + later {
		began := time.Now()
		game := p.startLevel(b, host, "")
		times = append(times, screen.nextPicture(b).Sub(began))
		if i == 0 && later > 0 {
			time.Sleep(warmUp) // the driver stores its shaders in the background, and the next start would compile them again
		}
		_ = game.Stop() // X-Moto has no status of success for a signal
	}
	return times
}

func (t *table) start(b *testing.B) {
	stock, berm := beside(b, func(b *testing.B, p program) []time.Duration {
		return append(p.timeStarts(b, 0, 0), p.timeStarts(b, installedLevels, 9)...)
	})
	t.ratio("First start to a level's first picture", stock[0], berm[0], 4)
	t.ratio("The same with 3,500 levels installed", stock[1], berm[1], 4)
	t.ratio("A later start with those", median(stock[2:]), median(berm[2:]), 1.1)
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
