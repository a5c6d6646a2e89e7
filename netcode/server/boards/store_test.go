package boards

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/profile"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
)

func openAt(t testing.TB, folder string) *Store {
	t.Helper()
	s := testkit.Must(Open(Options{Folder: folder, Levels: racetest.Strips("strip")}))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func rider(name string) Rider {
	return Rider{Key: identity.Fingerprint{1}, Profile: profile.NewID(), Name: name}
}

func stripTrack(id string) *world.Track { return testkit.Must(prepareOffered(racetest.Strip(id, ""))) }

// after returns a run that waits, opens the throttle, and goes on long past the finish.
func after(id string, wait int) *run.Run {
	r := run.New(stripTrack(id), 0, nil)
	r.Holds = run.Holds{{Ticks: 100 + wait}, {Input: run.Input{Drive: run.Full}, Ticks: 900}}
	return r
}

func text(r *run.Run) []byte { return testkit.Must(r.Encode()) }

func expectRuling(t *testing.T, v *action.Verdict, want action.Ruling) {
	t.Helper()
	if v.Ruling != want {
		t.Fatalf("the ruling is %d, want %d", v.Ruling, want)
	}
}

func names(t *testing.T, s *Store) (names []string) {
	for _, e := range testkit.Must(s.Board(t.Context(), level.Ref{ID: "strip"}, 0, 10)).Entries {
		names = append(names, e.Name)
	}
	return names
}

func TestABadRunIsRefusedWithItsReason(t *testing.T) {
	s := openAt(t, t.TempDir())
	for want, changes := range map[action.Ruling][]func(*run.Run){
		action.RunUnfinished:      {func(r *run.Run) { r.Holds[1].Ticks = 50 }, func(r *run.Run) { r.Holds = nil }},
		action.RunOtherVersion:    {func(r *run.Run) { r.Level.Version[0]++ }},
		action.RunUnknownLevel:    {func(r *run.Run) { r.Level.ID = "other" }},
		action.RunOtherSimulation: {func(r *run.Run) { r.Simulation++ }},
		action.RunMalformed:       {func(r *run.Run) { r.Level.Version = level.Version{} }},
		action.RunTooLong:         {func(r *run.Run) { r.Holds[0].Ticks = action.MaxRunTicks }},
		action.RunAssisted: {
			func(r *run.Run) { r.Takes = []run.Take{{Tick: 1}} },
			func(r *run.Run) {
				r.Respawn = world.RespawnRules
				r.Holds = slices.Insert(r.Holds, 0, run.Hold{Input: run.Input{Drive: run.Full, Turn: true}, Ticks: 400})
			},
		},
	} {
		for _, change := range changes {
			r := after("strip", 0)
			change(r)
			expectRuling(t, s.Submit(t.Context(), rider("Eve"), text(r)), want)
		}
	}
	expectRuling(t, s.Submit(t.Context(), Rider{Key: identity.Fingerprint{1}, Name: "Guest"}, text(after("strip", 0))), action.RunGuest)
	if got := names(t, s); got != nil {
		t.Errorf("the board has %q", got)
	}
}

func TestACopyIsRefusedUnlessAnybodyMightRideIt(t *testing.T) {
	s, plain, own := openAt(t, t.TempDir()), after("strip", 50), after("strip", 0)
	for i := range commonHolds {
		own.Holds = slices.Insert(own.Holds, 1, run.Hold{Input: run.Input{Drive: int8(100 + i)}, Ticks: 3})
	}
	expectRuling(t, s.Submit(t.Context(), rider("Ann"), text(plain)), action.RunEntered)
	expectRuling(t, s.Submit(t.Context(), rider("ann"), text(plain)), action.RunEntered)
	expectRuling(t, s.Submit(t.Context(), rider("Bob"), text(own)), action.RunEntered)
	own.Seed++
	own.Holds = append(own.Holds, run.Hold{Ticks: 7})
	expectRuling(t, s.Submit(t.Context(), rider("Eve"), text(own)), action.RunCopied)
	if got := names(t, s); !slices.Equal(got, []string{"Bob", "Ann", "ann #2"}) {
		t.Errorf("the board has %q", got)
	}
}

func TestARemovedRunStaysOutAndTheOneBeforeComesBack(t *testing.T) {
	s, ann, ctx := openAt(t, t.TempDir()), rider("Ann"), t.Context()
	first := s.Submit(ctx, ann, text(after("strip", 90)))
	second := s.Submit(ctx, ann, text(after("strip", 0)))
	expectRuling(t, s.Submit(ctx, ann, text(after("strip", 0))), action.RunNotFaster)
	if replay := testkit.Must(s.Replay(ctx, second.Best.Run)); replay.Run.Ticks() != second.Ticks {
		t.Errorf("the replay has %d ticks, and the entry %d", replay.Run.Ticks(), second.Ticks)
	}
	if err := s.RemoveRun(ctx, second.Best.Run); err != nil {
		t.Fatal(err)
	}
	expectRuling(t, s.Submit(ctx, ann, text(after("strip", 0))), action.RunRemoved)
	if p := testkit.Must(s.Player(ctx, first.Best.Player, 0, 10)); p.Points != 25 || len(p.Results) != 1 || p.Results[0].Entry != first.Best {
		t.Errorf("the player is %+v, want only %+v", p, first.Best)
	}
	testkit.Must(s.RemoveRuns(ctx, first.Best.Player))
	if levels, total, _ := s.Boards(ctx, 0, 10); total+len(levels)+testkit.Must(s.Ranking(ctx, 0, 10)).Total != 0 {
		t.Errorf("%+v is left", levels)
	}
}

// The sums are kept up step by step, so they are held against a plain sort.
func TestPlacesAndPointsAgreeWithSorting(t *testing.T) {
	s, random, l := openAt(t, t.TempDir()), rand.New(rand.NewPCG(1, 2)), describe(stripTrack("strip"))
	riders, best := make([]Rider, 30), map[string]action.Entry{}
	for i := range riders {
		riders[i] = rider(fmt.Sprint("Rider ", i))
	}
	err := s.write(t.Context(), func(t *tx) {
		for range 100 {
			var v action.Verdict
			t.enter(t.enrol(riders[random.IntN(len(riders))]), &proof{level: l, ticks: 500 + 25*random.IntN(20), text: []byte{0}}, &v)
			best[v.Best.Name] = v.Best
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	riders = slices.DeleteFunc(riders, func(r Rider) bool { return best[r.Name].Run == 0 })
	slices.SortFunc(riders, func(a, b Rider) int {
		return cmp.Or(best[a.Name].Ticks-best[b.Name].Ticks, int(best[a.Name].Run-best[b.Name].Run))
	})
	for i, who := range riders {
		b, points := testkit.Must(s.BoardFor(t.Context(), who, l.Level, i, 1)), 1
		if b.Total != len(riders) || b.Own.Place != i+1 || b.Entries[0] != b.Own || i > 0 && b.Above.Name != riders[i-1].Name ||
			i+1 < len(riders) && b.Below.Name != riders[i+1].Name {
			t.Fatalf("place %d is %+v", i+1, b)
		}
		if i < len(placePoints) {
			points += placePoints[i]
		}
		if r := testkit.Must(s.RankingFor(t.Context(), who, 0, 100)); r.Own.Points != points || r.Standings[r.Own.Place-1] != r.Own {
			t.Fatalf("place %d has %+v, want %d points", i+1, r.Own, points)
		}
	}
}

func TestAnOfferNeedsItsRunAndAnIDOfItsOwn(t *testing.T) {
	s, ann, ctx := openAt(t, t.TempDir()), rider("Ann"), t.Context()
	offer := func(who Rider, id string) *action.Verdict {
		return s.Offer(ctx, who, racetest.Strip(id, ""), text(after(id, 0)))
	}
	expectRuling(t, s.Offer(ctx, ann, []byte("<level"), text(after("a", 0))), action.OfferUnreadable)
	expectRuling(t, s.Offer(ctx, ann, racetest.Long("a", ""), text(after("a", 0))), action.RunOtherVersion)
	hiding := after("strip", 0)
	hiding.Level = testkit.Must(prepareOffered(racetest.Long("strip", ""))).Ref
	expectRuling(t, s.Offer(ctx, ann, racetest.Long("strip", ""), text(hiding)), action.OfferIDTaken)
	for _, id := range []string{"a", "a", "b", "c"} {
		expectRuling(t, offer(ann, id), action.OfferWaiting)
	}
	expectRuling(t, offer(ann, "d"), action.OfferTooMany)
	expectRuling(t, offer(rider("Bob"), "a"), action.OfferIDTaken)
	expectRuling(t, s.Submit(ctx, ann, text(after("a", 0))), action.RunUnknownLevel)
	testkit.Must(s.Accept(ctx, testkit.Must(s.Offers(ctx))[0].Number))
	expectRuling(t, offer(ann, "a"), action.OfferKnown)
	if track, _, err := s.RaceLevels().Load(level.Ref{ID: "a"}); err != nil || track.Ref.ID != "a" || len(s.RaceLevels().List()) != 2 {
		t.Errorf("the accepted level cannot be raced: %v", err)
	}
}

func TestABackupOpensAsTheBoards(t *testing.T) {
	s, folder := openAt(t, t.TempDir()), t.TempDir()
	s.Submit(t.Context(), rider("Ann"), text(after("strip", 0)))
	if err := os.Rename(testkit.Must(s.Backup(t.Context())), filepath.Join(folder, FileName)); err != nil {
		t.Fatal(err)
	}
	if got := names(t, openAt(t, folder)); !slices.Equal(got, []string{"Ann"}) {
		t.Errorf("the backup has %q", got)
	}
}

// The store's connection is busy here, so a backup that needed it would never end.
func TestABackupLeavesTheConnectionToQueries(t *testing.T) {
	s := openAt(t, t.TempDir())
	err := s.read(t.Context(), func(query *tx) {
		query.number(`SELECT count(*) FROM runs`)
		ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
		defer cancel()
		_, err := s.Backup(ctx)
		query.fail(err)
	})
	if err != nil {
		t.Error(err)
	}
}

func TestANewerOrDamagedFileIsRefusedAndKept(t *testing.T) {
	folder := t.TempDir()
	path, s := filepath.Join(folder, FileName), openAt(t, folder)
	testkit.Must(s.db.Exec(`PRAGMA user_version = 2`))
	_ = s.Close()
	for _, content := range [][]byte{testkit.Must(os.ReadFile(path)), bytes.Repeat([]byte("no database "), 100)} {
		testkit.Write(t, path, string(content))
		if _, err := Open(Options{Folder: folder}); err == nil || !bytes.Equal(testkit.Must(os.ReadFile(path)), content) {
			t.Errorf("the file was opened or changed: %v", err)
		}
	}
}

// Whatever is sent, the store does not fail, and what it keeps rides to the time that it gave.
func FuzzUploads(f *testing.F) {
	f.Add(racetest.Strip("new", ""), text(after("new", 0)))
	f.Add([]byte{}, text(after("strip", 0)))
	s, ann, track := openAt(f, f.TempDir()), rider("Ann"), stripTrack("strip")
	f.Fuzz(func(t *testing.T, file, sent []byte) {
		offered, v := s.Offer(t.Context(), ann, file, sent), s.Submit(t.Context(), ann, sent)
		if offered.Ruling == action.BoardsFailed || v.Ruling == action.BoardsFailed {
			t.Fatal("the store has failed")
		}
		if v.Ruling == action.RunEntered {
			kept, _, _ := s.RunText(t.Context(), v.Best.Run)
			if outcome := testkit.Must(testkit.Must(run.Parse(kept)).Verify(t.Context(), track)); !outcome.Finished || outcome.Time != v.Ticks {
				t.Fatalf("the entry has %d ticks, and its run gives %v", v.Ticks, outcome)
			}
		}
	})
}
