package app

import (
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/game/bike"
	"berm/ui/widget"
)

func (g *table) write(text string) {
	for _, letter := range text {
		g.hold(ebiten.KeyX, true)
		g.Step(g.app, &g.devices, widget.Input{Typed: string(letter)})
		g.hold(ebiten.KeyX, false)
		g.pass(time.Second)
	}
}

func TestAnArrowThatIsHeldLetsAChatLineGoAndThenSteers(t *testing.T) {
	for key, want := range map[ebiten.Key]bike.Controls{
		ebiten.KeyArrowUp: {Drive: 1}, ebiten.KeyArrowDown: {Drive: -1}, ebiten.KeyArrowLeft: {Pull: 1}, ebiten.KeyArrowRight: {Pull: -1},
	} {
		for _, sinceBefore := range []bool{false, true} {
			play(t, Options{Level: levelFile(t, "")}, func(g *table) {
				o := g.rideOnline()
				g.hold(key, sinceBefore)
				g.frame()
				o.openChat()
				g.frame()
				g.write("hi")
				if !sinceBefore {
					g.hold(key, true)
				}
				g.pass(time.Second)
				g.tap(ebiten.KeyEnter)
				if got := g.seats.Input.Controls(0); g.Top().Name != "ride" || got != want {
					t.Errorf("with %v held, the screen is %s and the controls are %+v", key, g.Top().Name, got)
				}
				g.until("the line is said", func() bool {
					lines := o.company.Said.Lines
					return len(lines) > 0 && strings.HasSuffix(lines[len(lines)-1].Text, ": hi")
				})
			})
		}
	}
}

func TestTheLastLetterTypedSteersOnlyIfItStaysDown(t *testing.T) {
	play(t, Options{Level: levelFile(t, ""), Players: 2}, func(g *table) {
		g.rideOnline().openChat()
		g.frame()
		g.hold(ebiten.KeyA, true)
		g.frame()
		g.tap(ebiten.KeyEnter)
		atOnce := g.seats.Input.Controls(1).Drive
		g.pass(time.Second)
		if later := g.seats.Input.Controls(1).Drive; atOnce != 0 || later != 1 {
			t.Errorf("the second seat's throttle is %v at once and %v later", atOnce, later)
		}
	})
}
