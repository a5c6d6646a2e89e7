package download_test

import (
	"path/filepath"
	"testing"

	"berm/assets/xmoto/lists"
	"berm/client/app"
	"berm/client/app/apptest"
	"berm/e2e/testkit"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/worldtest"
)

// The site of these tests is a port on loopback where nothing listens.

func TestNothingIsAskedOfTheSiteUntilThePlayerAgrees(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.App.Site.Open()
		m.On("site-consent")
		m.Choose("cancel")
		if m.Saved().Levels.UseSite || m.Logged("download ended")+m.Logged("checked the site") > 0 {
			t.Error("the site was used without consent")
		}
		m.App.Site.Open()
		m.Choose("agree")
		m.Logs("cannot be reached")
		m.Choose("stop-or-resume")
		m.Until("the second try", func() bool { return m.Logged("download ended") == 2 })
		m.Choose("close")
		m.On("title")
		if !m.Saved().Levels.UseSite {
			t.Error("the consent was not saved")
		}
	})
}

func TestARecordsReplayNeedsTheSiteOnlyIfItIsNotHere(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		track := worldtest.Track(t, "")
		ridden := run.New(track, 0, nil)
		for range 10 {
			ridden.Add(run.Input{})
		}
		file := testkit.Must(replay.FromRun(t.Context(), ridden, track, "Cy")).Encode()
		testkit.Write(t, filepath.Join(m.Dirs.Data, "xmoto", "Replays", "here.rpl"), file)
		var got []string
		ask := func(name string) {
			record := lists.Record{Level: track.Ref.ID, Replay: "http://127.0.0.1:1/" + name}
			m.App.Site.RecordReplay(record, func(r *replay.Replay) { got = append(got, r.Player) })
		}
		ask("here.rpl")
		m.On("title")
		ask("missing.rpl")
		m.On("site-consent")
		m.Choose("agree")
		m.Logs("The record's replay did not come")
		if len(got) != 1 || got[0] != "Cy" {
			t.Errorf("the replays are those of %q", got)
		}
	})
}
