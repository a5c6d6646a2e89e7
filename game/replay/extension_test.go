package replay

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"berm/e2e/testkit"
	"berm/game/event"
	"berm/game/run"
	"berm/game/world"
	wt "berm/game/worldtest"
)

// setbacks returns a run that crashes after two strawberries of one id, returns to a
// checkpoint between them, takes the second again, returns alive, and finishes.
func setbacks(t testing.TB, more string) (*run.Run, *world.Track) {
	track := wt.Track(t, wt.Entity("s", "Strawberry", 2, 0.5)+wt.Entity("c", "Checkpoint", 5, 0.5)+wt.Entity("s", "Strawberry", 8, 0.5)+
		wt.Entity("f", "EndOfLevel", 30, 0.5)+more+
		wt.Script(`function Tick() if Game.GetTime() == 4 then Game.KillPlayer() end return true end`))
	controls := run.New(track, 3, nil)
	controls.Holds = testkit.Must(run.Parse([]byte("berm-run 1\n500D63 1C 250D63 1C 2000D63"))).Holds
	return controls, track
}

func crate() string { return wt.Box("crate", -5, 9, `physics="true"`) }

func TestPlaybackGoesBackToCheckpoints(t *testing.T) {
	show := func(s *world.Scene) string { return fmt.Sprint(s.Gone(0), s.Gone(2), s.Strawberries, s.Checkpoint) }
	for _, more := range []string{"", crate()} {
		controls, track := setbacks(t, more)
		r := testkit.Must(Parse(testkit.Must(FromRun(t.Context(), controls, track, "Ann")).Encode()))
		w, p := testkit.Must(controls.Start(track)), NewPlayback(r, track)
		history, counts := map[int]string{}, map[event.Kind]int{}
		err := controls.Play(t.Context(), w, func() {
			p.Step()
			history[w.Scene.Clock] = show(&w.Scene)
			off := p.Pose(float64(p.Scene.Clock)).Frame.Pos.Sub(w.Riders[0].Pose().Frame.Pos).Len()
			if show(&p.Scene) != show(&w.Scene) || w.Riders[0].Riding() && off > 0.3 {
				t.Fatalf("at %d it shows %s, not %s, and the bike is %.2f off", w.Scene.Clock, show(&p.Scene), show(&w.Scene), off)
			}
			for _, e := range p.Scene.Events {
				counts[e.Kind]++
			}
		})
		if err != nil || !p.Over() || counts[event.Die] != 1 || counts[event.Revive] != 2 || counts[event.Finish] != 1 {
			t.Errorf("error %v, and the events were %v", err, counts)
		}
		for _, clock := range []int{450, 900, 501, 500, 10} {
			p.Seek(clock)
			if show(&p.Scene) != history[clock] {
				t.Errorf("a seek to %d shows %s, not %s", clock, show(&p.Scene), history[clock])
			}
		}
		if len(p.Splits) != 2 || p.Splits[1] < 752 {
			t.Errorf("X-Moto fails if an entity goes twice, and its events lose one at %v", p.Splits)
		}
	}
}

func TestVerifyTrustsOnlyTheControls(t *testing.T) {
	controls, track := setbacks(t, "")
	honest := testkit.Must(FromRun(t.Context(), controls, track, "Ann"))
	for name, c := range map[string]struct {
		change func(*Replay)
		want   error
	}{
		"nothing":       {func(*Replay) {}, nil},
		"the time":      {func(r *Replay) { r.Time-- }, ErrFalseClaim},
		"the outcome":   {func(r *Replay) { r.Finished = false }, ErrFalseClaim},
		"the level":     {func(r *Replay) { r.Level = "harder" }, ErrFalseClaim},
		"its version":   {func(r *Replay) { r.Version[0]++ }, ErrFalseClaim},
		"the last hold": {func(r *Replay) { r.Run.Holds = r.Run.Holds.First(800) }, ErrFalseClaim},
		"the controls":  {func(r *Replay) { r.Run = nil }, ErrNoControls},
	} {
		r := testkit.Must(Parse(honest.Encode()))
		c.change(r)
		outcome, err := testkit.Must(Parse(r.Encode())).Verify(t.Context(), track)
		if !errors.Is(err, c.want) || err == nil && outcome != (run.Outcome{Finished: true, Time: honest.Time}) {
			t.Errorf("with a change of %s: %v, %v", name, outcome, err)
		}
	}
}

func TestReadHeaderHasTheLevelsVersion(t *testing.T) {
	controls, track := setbacks(t, crate())
	path := testkit.TempFile(t, "run.rpl", testkit.Must(FromRun(t.Context(), controls, track, "Ann")).Encode())
	if h := testkit.Must(ReadHeader(path)); h.Ref() != track.Ref {
		t.Errorf("the header is %+v", h)
	}
	for _, path := range []string{"testdata/v1.rpl", testkit.TempFile(t, "short.rpl", file(1))} {
		if h := testkit.Must(ReadHeader(path)); !h.Version.IsZero() || !h.Finished {
			t.Errorf("the header of %s is %+v", path, h)
		}
	}
}

func TestAReplayPlaysThoughItsControlsCannotBeRead(t *testing.T) {
	footer, text := append(make([]byte, footerSize-len(footerMark)), footerMark...), []byte("berm-run 2")
	body := slices.Concat(i32(0), i32(len(text)), text)
	for cause, extension := range map[string][]byte{
		"version 2":   {2},
		"cut short":   {1},
		"larger than": slices.Concat([]byte{1}, i32(1<<30), deflated(nil)),
		"berm-run 2":  slices.Concat([]byte{1}, i32(len(body)), deflated(body)),
	} {
		for _, data := range everyVersion() {
			r := testkit.Must(Parse(slices.Concat(data, extension, footer)))
			if _, err := r.Controls(); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("error %v, want %q", err, cause)
			}
		}
	}
}

// This was recorded from [setbacks]. It is to verify for as long as [world.Version] is 1, and to play for ever.
func TestReadsAStoredExtension(t *testing.T) {
	_, track := setbacks(t, "")
	r := testkit.Must(ReadFile("testdata/extension1.rpl"))
	outcome, err := r.Verify(t.Context(), track)
	if err != nil || !outcome.Finished || r.Ref() != track.Ref || len(r.Extras) != 8 {
		t.Errorf("%v, %v, with the extras %v", outcome, err, r.Extras)
	}
}
