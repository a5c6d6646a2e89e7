package throttle

import (
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func TestWrongGuessesLockOutTheirOriginForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g Guesses
		guesser, sameNetwork := netip.MustParseAddr("2001:db8::1"), netip.MustParseAddr("2001:db8::2")
		for i := range Burst {
			if !g.Allow(guesser, true) || !g.Allow(guesser, false) {
				t.Fatalf("guess %d was not allowed", i)
			}
		}
		if g.Allow(guesser, false) || g.Allow(sameNetwork, true) {
			t.Error("guessing goes on")
		}
		if !g.Allow(netip.MustParseAddr("2001:db8:1::1"), false) {
			t.Error("another network is locked out")
		}
		time.Sleep(Interval + time.Millisecond)
		if !g.Allow(guesser, true) {
			t.Error("still locked out")
		}
	})
}
