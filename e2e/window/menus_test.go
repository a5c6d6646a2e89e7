//go:build e2e && linux

package window_test

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/worldtest"
	"berm/ui/screen"
)

// sprint writes a level that holding the throttle finishes.
func sprint(t *testing.T, id string) string {
	elements := `<info><name>Sprint</name></info>` + worldtest.Entity("berry", "Strawberry", 3, 0.6) +
		worldtest.Entity("end", "EndOfLevel", 6, 0.6)
	return testkit.TempFile(t, id+".lvl", worldtest.Level(id, elements))
}

func TestBrowseRideAndWatch(t *testing.T) {
	t.Parallel()
	g := start(t, harness.Isolated(t), "")
	g.write("levels/broken.lvl", "<level")
	data, _ := os.ReadFile(sprint(t, "mine"))
	g.write("levels/mine.lvl", string(data))

	g.on("title").shot("title").press("Return").on("campaign").press("space w").shot("campaign").press("Return")
	g.expect(`msg=riding level=berm_`)
	g.on("ride").shot("ride-2").press("Escape").on("pause").press("v").shot("pause").press("Escape").on("ride").shot("ride-3")
	g.press("Escape").on("pause").press("v w").choose("next-level")
	g.expect(`msg=riding level=berm_`)

	g.on("ride").press("Escape").on("pause").choose("choose-level").on("campaign").press("F2").on("levels").shot("levels")
	g.choose("broken-files").on("message").shot("broken-levels").press("Return").on("levels")
	g.focus(screen.SearchID).paste("sprint").press("Return F2").shot("search").press("Return")
	g.expect(`msg=marked level=mine list=favourites on=true`)
	g.expect(`msg=riding level=mine`)
	g.hold("Up")
	g.expect(`msg=try seat=1 finished=true`)
	g.release("Up")
	g.shot("finish").press("Escape").on("pause").choose("main-menu").on("title")

	g.choose("replays").on("replays")
	g.expect(`msg="replays listed"`)
	g.shot("replays").press("Return").on("replay")
	g.expect(`msg="replay over"`)
	g.press("Left Prior").shot("replay").choose("ride-against")
	g.expect(`msg=riding level=mine`)
	g.on("ride").press("Escape").on("pause").press("Escape").on("ride").press("Escape").choose("choose-level").press("Escape").on("title")
	g.focus("quit").host.Xdotool("key", "Return")
	if err := g.Wait(); err != nil {
		t.Errorf("Quit ended the game with %v", err)
	}
}

func TestCrashAndRetry(t *testing.T) {
	t.Parallel()
	g := start(t, harness.Isolated(t), "", "--level", "berm_dune_sea")
	g.on("ride").hold("Up", "Left")
	g.expect(`msg=try seat=1 finished=false crashed=true`)
	g.shot("crash").press("Return")
	g.expect(`msg=try seat=1 finished=false crashed=true`)
}

func TestSettings(t *testing.T) {
	t.Parallel()
	g := start(t, harness.Isolated(t), "")
	g.choose("settings").on("settings").choose(screen.PlayersID).on("profile").press("Escape").on("settings")
	g.press("Return").on("profile").press("ctrl+a BackSpace Return").on("profile").shot("no-name")
	g.paste("長い名前のライダーです").press("Return Right Return").on("settings").shot("settings-players")
	g.saved(`"長い名前のライダーです"`)

	g.press("Next").choose("keys.drive").on("rebind").shot("rebind").press("Escape").on("settings")
	g.press("Return").on("rebind").press("q").on("settings").shot("settings-controls")
	g.saved(`drive = "Q"`)
	g.choose("reset").on("confirm").shot("confirm").press("Escape").on("settings")
	g.press("Return").on("confirm").press("Right Return").on("settings")
	g.saved(`drive = "ArrowUp"`)

	g.press("Next").shot("settings-keys").press("Next").focus("quality").press("Right").shot("settings-video")
	g.saved(`quality = "low"`)
	g.press("Next").focus("effects").press("Left").shot("settings-sound")
	g.saved(`effects = 95`)
	g.press("Next").shot("settings-levels").press("Next").choose("port").on("question")
	g.paste("70000").press("Return").on("question").paste("4200").press("Return").on("settings").shot("settings-network")
	g.saved(`port = 4200`)
}

func TestMouseAlone(t *testing.T) {
	t.Parallel()
	if os.Getenv("BERM_SIZE") != "" {
		t.Skip("the clicks are for the usual size")
	}
	g := start(t, harness.Isolated(t), "")
	g.click(0.12, 0.45).on("campaign").click(0.04, 0.06).on("title").click(0.12, 0.45).on("campaign").click(0.5, 0.45)
	g.expect(`msg=riding level=berm_`)
	g.on("ride").click(0.5, 0.5).on("pause").click(0.78, 0.39).on("title")
}

func TestBrokenSettingsAreReportedAndKept(t *testing.T) {
	t.Parallel()
	g := start(t, harness.Isolated(t), "[video]\nshiny = true\n")
	g.expect(`berm.toml: line 2: video.shiny: unknown key`)
	g.on("message").shot("message").press("Return").on("profile").press("Escape").on("title").press("Return Return")
	g.on("ride").press("minus")
	g.expect(`the settings were not saved`)
	g.saved("shiny = true")
}

// The window clips differently from an image in memory, and this holds the two together.
func TestScreenshotIsWhatTheWindowShows(t *testing.T) {
	t.Parallel()
	harness.Require(t, "import")
	g := start(t, harness.Isolated(t), "", "--players", "3", "--level", sprint(t, "still"))
	g.on("ride").press("Escape").on("pause")
	saved, grabbed := readPicture(t, g.press("F12").expect(`msg=screenshot file=(\S+)`)[1]), filepath.Join(g.home, "window.png")
	testkit.Eventually(t, "the window shows what was saved", func() bool {
		g.host.Run("import", "-window", "root", grabbed)
		window, differing := readPicture(t, grabbed), 0
		for y := g.height / 6; y < g.height; y++ { // below the notice of the saved file
			for x := range g.width {
				a, _, _, _ := saved.At(x, y).RGBA()
				if b, _, _, _ := window.At(x, y).RGBA(); max(a, b)-min(a, b) > 0x2000 {
					differing++
				}
			}
		}
		return differing < g.width*g.height/200
	})
}

func readPicture(t *testing.T, path string) image.Image {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	picture, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestMistakesOnTheCommandLineAreNamed(t *testing.T) {
	t.Parallel()
	host := harness.Isolated(t)
	for line, cause := range map[string]string{
		"--players 5": "--players is 1 to 4", "--level nowhere": "nowhere", "--name=": "--name", "--size big": "--size",
		"--size 639x480":  "640",
		"--host --join x": "host", "--config missing.toml": "missing.toml", "replay missing.rpl": "missing.rpl", "fly": "fly",
	} {
		p := host.Start(harness.Binary(t, "berm"), strings.Fields(line)...)
		if err := p.Wait(); err == nil || !strings.Contains(p.Output(), cause) {
			t.Errorf("berm %s ended with %v and said %q", line, err, p.Output())
		}
	}
}
