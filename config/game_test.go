package config

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAGameFileOfVersion1LoadsWhole(t *testing.T) {
	want := Game{}.Defaults()
	want.Seat1.Name, want.Seat1.Livery, want.Seat1.Keys = "Zoë", 7, Controls{"Numpad8", "Numpad2", "Numpad4", "Numpad6", "ShiftRight"}
	want.Seat4.Name, want.Seat4.Livery, want.Seat4.Pad = "Bob", 12, Controls{"A", "B", "LB", "RB", "X"}
	keys := &want.Keys
	keys.Retry, keys.Pause, keys.Players, keys.Chat, keys.Console, keys.Screenshot = "Backspace", "P", "F3", "Ctrl+T", "F4", "F11"
	want.Video = Video{Fullscreen: true, Quality: QualityLow, UIScale: 80, Zoom: 100}
	want.Sound = Sound{1, 2, 3, 4}
	want.Levels.XMotoFolder, want.Levels.OwnFolder, want.Levels.Favourites = "games/xmoto", "my levels", []string{"berm_summit"}
	want.Network = Network{"Friday night", 5000, []string{"192.0.2.1:4130"}, []string{"example.org:4130"}}
	want.Internet = Internet{
		STUN: []string{"stun.example:3478"}, Rendezvous: "meet.example",
		TURN: []TURNServer{{URL: "turn:turn.example:3478?transport=udp", Username: "me", Password: "secret"}},
	}
	got, err := GameFile("testdata/berm.toml", Dirs{}).Load()
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}
