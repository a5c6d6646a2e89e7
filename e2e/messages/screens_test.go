//go:build !race

package messages_test

import (
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/levels"
	"berm/e2e/testkit"
	"berm/game/worldtest"
	"berm/ui/locale"
	"berm/ui/widget"
)

// tour takes a game through its screens, and fails the test on a text that does not fit its place.
type tour struct {
	*apptest.Machine
	t        *testing.T
	language string
	reported map[string]bool
}

// TestEveryTextFitsTheSmallestWindow visits the screens anew for each language, since a dialog is worded when it opens.
func TestEveryTextFitsTheSmallestWindow(t *testing.T) {
	for _, l := range locale.Languages(t.TempDir()) {
		t.Run(l.Code, func(t *testing.T) {
			t.Parallel()
			apptest.Play(t, machineIn(t, l.Code), func(m *apptest.Machine) {
				if got := m.App.Window.Language(); got != l.Tag {
					t.Fatalf("the game speaks %v", got)
				}
				visitor := &tour{m, t, l.Code, map[string]bool{}}
				for _, part := range parts() {
					part(visitor)
					m.App.Window.ReturnToFirst()
				}
			})
		})
	}
}

// machineIn returns an installation in a language, with the level "test", which is finished in a moment.
func machineIn(t *testing.T, language string) app.Options {
	home := apptest.NewHome(t, "language = '"+language+"'\n"+apptest.Named)
	testkit.Write(t, filepath.Join(home.Levels(), "test.lvl"), worldtest.Level("test", apptest.Sprint()))
	return app.Options{Dirs: home, Size: image.Pt(800, 600)}
}

// look waits for a screen, and checks it. What is only shown in part on purpose is excused.
func (v *tour) look(screen string) {
	v.t.Helper()
	v.On(screen)
	v.Pass(100 * time.Millisecond)
	for _, overflow := range v.App.Window.UI.Canvas.Overflows() {
		if !v.reported[overflow.Text] && !v.mayBeCut(overflow.Text) {
			v.reported[overflow.Text] = true
			v.t.Errorf("on the screen %q, %q is %s", screen, overflow.Text, overflow.How)
		}
	}
}

// mayBeCut reports whether a text is a folder of the test's, the list of STUN servers, or the one line that a list has for a level's description.
func (v *tour) mayBeCut(text string) bool {
	if strings.Contains(text, v.Dirs.Data) || strings.HasPrefix(text, v.App.Prefs.Internet.STUN[0]) {
		return true
	}
	return v.Screen() != "level" && slices.ContainsFunc(v.App.Levels.Index.Levels, func(l *levels.Level) bool {
		return l.Description != "" && strings.HasSuffix(text, l.Description)
	})
}

// open presses a widget, checks the screen that it leads to, and closes that again.
func (v *tour) open(id widget.ID, screen string) {
	v.t.Helper()
	from := v.App.Window.Top()
	v.Choose(id)
	v.look(screen)
	v.App.Window.Return(from)
}

// turn checks a screen with each of so many options of a widget, which ends up as it was.
func (v *tour) turn(id widget.ID, options int) {
	v.t.Helper()
	v.TabTo(id)
	for range options {
		v.Tap(ebiten.KeyArrowRight)
		v.look(v.Screen())
	}
}

// neighbour starts another machine in the same language.
func (v *tour) neighbour(name, join string) *tour {
	options := machineIn(v.t, v.language)
	options.Join = join
	return &tour{v.Neighbour(name, options), v.t, v.language, v.reported}
}
