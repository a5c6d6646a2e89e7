package join

import (
	"testing"
	"testing/synctest"
	"time"

	"berm/netcode/link"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/invite"
)

func TestFailedSearchesSlowDownButNeverStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newInviteDialer(t.Context(), invite.Invite{}, Options{})
		wantSearches := func(when string, want int) {
			t.Helper()
			var got int
			for got <= want && d.mayProbe() {
				got++
			}
			if got != want {
				t.Errorf("%s: %d searches, want %d", when, got, want)
			}
		}
		wantSearches("at first", 3)
		time.Sleep(searchEvery - time.Second)
		d.settle(startSearch(t.Context(), nil, false), tunnel.Way{Path: link.Relayed})
		wantSearches("soon after", 0)
		time.Sleep(2 * time.Second)
		wantSearches("after the pause", 1)
		d.settle(startSearch(t.Context(), nil, false), tunnel.Way{Path: link.Punched})
		wantSearches("after a hole was found", 3)
	})
}
