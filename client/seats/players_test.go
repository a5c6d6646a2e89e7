package seats_test

import (
	"testing"

	"berm/client/input"
	"berm/client/prefs"
	"berm/client/records"
	"berm/client/seats"
	"berm/config"
	"berm/e2e/testkit"
	"berm/ui/locale"
)

func TestPlayerWhomTheSettingsNameDoesNotSitTwice(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	settings := testkit.Must(prefs.Open(config.GameFile(testkit.TempFile(t, "berm.toml", "[seat2]\nname = \"Bob\"\n"), dirs)))
	devices := input.NewSeats(new(input.Devices), new(input.Labels))
	s := seats.New(locale.English(), devices, settings, testkit.Must(records.OpenProfiles(dirs)), func(err error) {
		if err != nil {
			t.Error(err)
		}
	})
	s.SeatPlayers("")
	bob := s.Save(records.Profile{Name: "Bob", Livery: 1})
	s.Sit(0, bob)
	devices.Toggle(1)
	if second := s.Player(1); second.ID == bob.ID || second.ID.IsZero() {
		t.Errorf("the second seat has %+v", second)
	}
}
