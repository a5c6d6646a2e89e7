package boards

import (
	"testing"
	"testing/synctest"

	"berm/config"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
	"berm/netcode/server"
)

func TestARaceIsEnteredLiveAndAnOfferedLevelIsHandedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store := openAt(t, t.TempDir())
		s := testkit.Must(server.New(server.Options{Settings: config.Server{}.Defaults(), Key: identity.New(), Levels: store.RaceLevels()}))
		defer testkit.Must(Attach(s, store)).Close()
		defer s.Close()
		c := racetest.Join(s.Dialer(), "Ann", racetest.Strips("strip"), racetest.After(0))
		defer c.Session.Close()
		racetest.RideUntil(t, "a live entry", func() bool {
			if len(s.Entrants()) > 0 && len(c.View.Seats) == 0 {
				c.Start()
			}
			entries := testkit.Must(store.Board(t.Context(), level.Ref{ID: "strip"}, 0, 1)).Entries
			return len(entries) == 1 && entries[0].Live && entries[0].Name == "Ann"
		}, c)

		offered := after("new", 0)
		testkit.Must(c.Session.OfferLevel(racetest.Seat("Ann").Profile, racetest.Strip("new", ""), offered).Result())
		testkit.Must(store.Accept(t.Context(), 1))
		week := testkit.Must(c.Session.ServerLevels().Result()).Week
		c.Session.Send(&action.ClientMode{Mode: action.ModeGhost})
		download := c.Session.FetchServerLevel(week.Level)
		testkit.Eventually(t, "the download", func() bool { return download.Progress().Done })
		if got := download.Progress(); week.Level != offered.Level || string(got.File) != string(racetest.Strip("new", "")) {
			t.Errorf("the level of the week is %+v, and its download %+v", week, got)
		}
	})
}
