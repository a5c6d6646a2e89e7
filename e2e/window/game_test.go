//go:build e2e && linux

// Package window_test drives the game's real window with keys and clicks.
//
// With BERM_SHOTS set to a folder, the tests leave a picture of each screen
// there, and BERM_SIZE, such as 3440x1440, sets the window's size.
package window_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/ui/widget"
)

// idleKey does nothing in the game.
const idleKey = "F10"

// game is a running Berm with a display of its own.
type game struct {
	*harness.Process
	t             *testing.T
	host          harness.Host
	home          string
	width, height int
	read          int // how much of the log has been waited for
}

// start runs the game on a host, silent, with a name and with the given settings.
func start(t *testing.T, host harness.Host, settings string, args ...string) *game {
	t.Helper()
	home := t.TempDir()
	writeSettings(t, home, settings)
	return startAt(t, host, home, args...)
}

func writeSettings(t *testing.T, home, settings string) {
	testkit.Write(t, filepath.Join(home, "berm.toml"), settings+"\n[sound]\nmaster = 0\n[seat1]\nname = 'Rider'\n")
}

// startAt runs the game in a home that is set up already.
func startAt(t *testing.T, host harness.Host, home string, args ...string) *game {
	t.Helper()
	g := &game{t: t, home: home}
	size := cmp.Or(os.Getenv("BERM_SIZE"), "640x480")
	if _, err := fmt.Sscanf(size, "%dx%d", &g.width, &g.height); err != nil {
		t.Fatal(err)
	}
	g.host = host.WithDisplay(g.width, g.height).With("BERM_HOME=" + g.home)
	g.host.Xdotool("mousemove", "0", "0")
	g.Process = g.host.Start(harness.Binary(t, "berm"), append(args, "--verbose", "--size", size)...)
	t.Cleanup(func() {
		if mistake := g.last(`msg="bad widget id"`); mistake != "" {
			t.Errorf("a screen has a bad widget id:%s", mistake)
		}
	})
	g.expect(`msg="first frame"`)
	g.read = 0
	return g
}

func (g *game) write(name, text string) string {
	g.t.Helper()
	return testkit.Write(g.t, filepath.Join(g.home, name), text)
}

// expect waits for a line of the log, after the last that was waited for.
func (g *game) expect(pattern string) (match []string) {
	g.t.Helper()
	re := regexp.MustCompile("(?m)" + pattern)
	testkit.Eventually(g.t, "the game logs "+pattern, func() bool {
		running, log := g.Running(), g.Output()[g.read:]
		if at := re.FindStringIndex(log); at != nil {
			match, g.read = re.FindStringSubmatch(log), g.read+at[1]
		} else if !running {
			g.t.Fatalf("the game ended without logging %s", pattern)
		}
		return match != nil
	})
	return match
}

// on waits until a screen is the one on top.
func (g *game) on(screen string) *game {
	g.t.Helper()
	testkit.Eventually(g.t, "the screen is "+screen, func() bool { return g.last("msg=screen name=") == screen })
	return g
}

// last returns what follows the last mention of something on a line of the log.
func (g *game) last(prefix string) string {
	log := g.Output()
	_, rest, _ := strings.Cut(log[max(strings.LastIndex(log, prefix), 0):], prefix)
	rest, _, _ = strings.Cut(rest, "\n")
	return rest
}

// send gives the window some input, and waits until a frame has taken it. So
// no two presses fall into one frame, however slow the machine is.
func (g *game) send(args ...string) {
	g.t.Helper()
	const taken = "msg=input"
	testkit.Eventually(g.t, "the game listens", func() bool { return g.last("msg=listening now=") != "false" })
	before := strings.Count(g.Output(), taken)
	g.host.Xdotool(args...)
	testkit.Eventually(g.t, fmt.Sprint("the game takes ", args), func() bool { return strings.Count(g.Output(), taken) > before })
}

// press presses keys, by X11's names, one after another.
func (g *game) press(keys string) *game {
	g.t.Helper()
	for key := range strings.FieldsSeq(keys) {
		if modifier, key, ok := strings.Cut(key, "+"); ok {
			g.send("keydown", modifier)
			g.send("key", key)
			g.send("keyup", modifier, "key", idleKey) // a modifier counts for all of the frame in which it comes up
		} else {
			g.send("key", modifier)
		}
	}
	return g
}

// focus moves the focus with Tab, until the widget with an id has it.
func (g *game) focus(id widget.ID) *game {
	g.t.Helper()
	g.press(idleKey) // has the game say where the focus is
	for tabs := 0; g.last("msg=input focus=") != string(id); tabs++ {
		g.press("Tab")
		if tabs > 30 {
			g.t.Fatalf("there is no %q on the screen %s", id, g.last("msg=screen name="))
		}
	}
	return g
}

func (g *game) choose(id widget.ID) *game {
	g.t.Helper()
	return g.focus(id).press("Return")
}

// paste puts text into a field through the system's clipboard.
func (g *game) paste(text string) *game {
	g.t.Helper()
	harness.Require(g.t, "xclip")
	file := g.write("clipboard", text)
	g.host.Start("xclip", "-quiet", "-selection", "clipboard", file).Await("Waiting for selection request")
	return g.press("ctrl+a ctrl+v")
}

func (g *game) copied() string {
	g.t.Helper()
	g.expect(`msg=copied`)
	return g.host.Run("xclip", "-out", "-selection", "clipboard")
}

// click clicks at fractions of the window's width and height.
func (g *game) click(x, y float64) *game {
	g.t.Helper()
	g.send("mousemove", strconv.Itoa(int(x*float64(g.width))), strconv.Itoa(int(y*float64(g.height))), "click", "1")
	return g
}

func (g *game) hold(keys ...string) { g.host.Xdotool(append([]string{"keydown"}, keys...)...) }

func (g *game) release(keys ...string) { g.host.Xdotool(append([]string{"keyup"}, keys...)...) }

// shot keeps a picture of the window, if pictures are wanted.
func (g *game) shot(name string) *game {
	g.t.Helper()
	if folder := os.Getenv("BERM_SHOTS"); folder != "" {
		time.Sleep(time.Second) // for previews, which nothing announces
		if g.last("msg=screen name=") != "rebind" {
			g.press(idleKey).press(idleKey) // each waits for a frame
		}
		g.host.Run("import", "-window", "root", filepath.Join(folder, fmt.Sprintf("%s-%dx%d.png", name, g.width, g.height)))
	}
	return g
}

// saved waits until the settings file has a line.
func (g *game) saved(line string) {
	g.t.Helper()
	testkit.Eventually(g.t, "the settings hold "+line, func() bool {
		text, _ := os.ReadFile(filepath.Join(g.home, "berm.toml"))
		return strings.Contains(string(text), line)
	})
}
