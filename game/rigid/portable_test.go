package rigid_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"berm/game/bike"
	"berm/game/world"
	wt "berm/game/worldtest"
)

// multiplyAdd is not inlined, so that the processor works it out and not the compiler.
//
//go:noinline
func multiplyAdd(x, y, z float64) float64 { return x*y + z }

// Recorded runs rely on these bits. e2e/levels also runs this test as arm64.
func TestSameBitsEverywhere(t *testing.T) {
	if multiplyAdd(0.1, 10, -1) != 0 {
		t.Skip("this build fuses multiplications and additions, which the Makefile's flags prevent")
	}
	elements := wt.Box("swing", 11, 3, `physics="true"`) +
		`<entity id="rope" typeid="Joint"><position x="9" y="4"/>` +
		`<joint type="pivot" connection-start="swing" connection-end="crate3"/></entity>`
	for i := range 6 {
		elements += wt.Box(fmt.Sprint("crate", i), 6+float64(i)/4, 0.6+float64(float64(i)*1.2), `physics="true"`)
	}
	// Stored runs of version 1 must still verify, and few blocks ride alike in both.
	for _, c := range []struct {
		elements string
		version  int
		want     string
	}{
		{elements, 1, "0d1304f79fae0147"}, {elements, 2, "0d1304f79fae0147"},
		{crates(), 1, "e58f8238db58a2a8"}, {crates(), 2, "2d425a7928f7c3e9"},
	} {
		w, sum := wt.Start(t, c.elements, world.Options{Version: c.version}), sha256.New()
		wt.Ride(t, w, 600, bike.Controls{Drive: 0.5})
		for i := range w.Scene.Level().Blocks {
			fmt.Fprintln(sum, w.Scene.Block(i))
		}
		fmt.Fprintln(sum, w.Riders[0].Bike.Frame())
		if got := fmt.Sprintf("%x", sum.Sum(nil)[:8]); got != c.want {
			t.Errorf("in version %d, the blocks and the bike hash to %s, want %s", c.version, got, c.want)
		}
	}
}
