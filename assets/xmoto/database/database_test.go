package database

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"berm/assets/xmoto/database/databasetest"
	"berm/assets/xmoto/lists"
	"berm/e2e/testkit"
)

func TestTheSampleIsReadWhole(t *testing.T) {
	got := testkit.Must(Read(t.Context(), databasetest.Write(t, t.TempDir())))
	if len(got.Profiles) != 2 || got.Profiles[1].Name != `Bob "B"` {
		t.Fatalf("the profiles are %+v", got.Profiles)
	}
	ann, times := got.Profiles[0], map[string][]int{}
	for id, finishes := range ann.Finishes {
		for _, finish := range finishes {
			times[id] = append(times[id], finish.Ticks)
		}
	}
	for _, pair := range [][2]any{
		{map[string][]int{"berm_rolling_pastures": {2488}, "web_flat1": {312, 406}, "web_flat2": {403}, "_iL03_": {3107}}, times},
		{[]string{"web_flat1", "berm_rolling_pastures"}, ann.Favourites},
		{[]string{"web_flat2"}, ann.Blacklist},
		{Stats{4, 2, 1, 1, 9000, time.Date(2026, 1, 2, 9, 0, 0, 0, time.Local)}, ann.Stats["other1"]["_iL03_"]},
		{Binding{Character: 'x'}, ann.Keys["KeyChangeDir1"]},
		{[]lists.Record{{
			Level: "web_flat1", Player: "Berm", Ticks: 551, Date: "2027-01-02 12:01:07",
			Replay: "http://127.0.0.1:8080/replays/replay_1.rpl",
		}}, got.Lists.Records},
		{lists.Level{
			ID: "web_flat2", Name: "Web Flat 2", URL: "http://127.0.0.1:8080/levels/l2.lvl", Sum: "65eb5005111396d091b3e3600ceff30b",
			Quality: 3.25, Difficulty: 1.5, Created: "2027-01-02 10:00:00", Pack: "Mock", PackOrder: "2",
		}, got.Lists.Levels[1]},
	} {
		if diff := cmp.Diff(pair[0], pair[1]); diff != "" {
			t.Error(diff)
		}
	}
}

func TestOddRowsAreCastOrLeftOut(t *testing.T) {
	got := testkit.Must(Read(t.Context(), databasetest.Write(t, t.TempDir(),
		`insert into profile_completedLevels (id_profile, id_level, finishTime) values
			('Ann', 'odd', 900), ('Ann', 'odd', '85'), ('Ann', 'odd', 99.6),
			('Ann', 'odd', null), ('Ann', 'odd', 'word'), ('Deleted', 'odd', 1)`,
		`update profiles_configs set value = 'made-up secret' where key = 'WWWPassword'`)))
	if odd := got.Profiles[0].Finishes["odd"]; !cmp.Equal(odd, []Finish{{Ticks: 85}, {Ticks: 100}, {Ticks: 900}}) || len(got.Profiles) != 2 {
		t.Errorf("the times are %v, of %d profiles", odd, len(got.Profiles))
	}
	if strings.Contains(fmt.Sprintf("%+v", *got.Profiles[0]), "secret") {
		t.Error("the password was read")
	}
}

func TestNothingIsWrittenInOrBesideIt(t *testing.T) {
	for _, mode := range []string{"delete", "wal"} {
		folder := filepath.Join(t.TempDir(), "a b#c%20é")
		path := databasetest.Write(t, folder, "pragma journal_mode = "+mode)
		before := testkit.Must(os.ReadFile(path))
		var files []fs.DirEntry
		err := read(t.Context(), path, func(r *reader) {
			r.profiles()
			files = testkit.Must(os.ReadDir(folder))
		})
		if err != nil || len(files) != 1 || !bytes.Equal(before, testkit.Must(os.ReadFile(path))) {
			t.Errorf("in the mode %s: error %v, files %v", mode, err, files)
		}
	}
}

func TestEachFaultHasItsReason(t *testing.T) {
	sample := func(statements ...string) string { return databasetest.Write(t, t.TempDir(), statements...) }
	version := func(n int) string {
		return sample(fmt.Sprintf("update xm_parameters set value = '%d' where param = 'xmdb_version'", n))
	}
	whole, locked := testkit.Must(os.ReadFile(sample())), sample()
	databasetest.Open(t, locked, "begin exclusive")
	for path, want := range map[string]error{
		version(38): nil, version(35): ErrTooOld, version(39): ErrTooNew,
		locked:                               ErrLocked,
		sample("drop table xm_parameters"):   ErrForeign,
		sample("drop table levels_favorite"): ErrForeign,
		testkit.TempFile(t, "empty", ""):     ErrForeign,
		testkit.TempFile(t, "text", strings.Repeat("no database ", 500)): ErrForeign,
		testkit.TempFile(t, "cut", whole[:len(whole)/2]):                 ErrDamaged,
		filepath.Join(t.TempDir(), "missing"):                            fs.ErrNotExist,
	} {
		if _, err := Read(t.Context(), path); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", path, err, want)
		}
	}
}

func TestBindingsOfBothSDLs(t *testing.T) {
	for _, test := range []struct {
		sdl1, sdl2 string
		want       Binding
	}{
		{"K:99:64", "K:99:128", Binding{Character: 'c', Ctrl: true}},
		{"K:233:0", "K:233:0", Binding{Character: 'é'}},
		{"K:32:0", "K:32:0", Binding{Key: "Space"}},
		{"K:276:0", "K:1073741904:0", Binding{Key: "ArrowLeft"}},
		{"K:281:0", "K:1073741902:0", Binding{Key: "PageDown"}},
		{"K:293:0", "K:1073741893:0", Binding{Key: "F12"}},
		{"K:256:0", "K:1073741922:0", Binding{Key: "Numpad0"}},
		{"K:271:0", "K:1073741912:0", Binding{Key: "NumpadEnter"}},
		{"K:304:0", "K:1073742049:0", Binding{Key: "ShiftLeft"}},
		{"", "J:10:0", Binding{Button: "RB"}},
		{"", "A:0:-32768:1", Binding{Button: "StickLeft"}},
		{"J:1:Pad", "M:1", Binding{}},
		{"K:115:320", "K:-5:0", Binding{}},
	} {
		for value, sdl1 := range map[string]bool{test.sdl1: true, test.sdl2: false} {
			if got, ok := parseBinding(value, sdl1); value != "" && (got != test.want || ok != (got != Binding{})) {
				t.Errorf("%s gives %+v, %v; want %+v", value, got, ok, test.want)
			}
		}
	}
}
