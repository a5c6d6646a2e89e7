package inbox

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"berm/e2e/testkit"
)

// run starts the inbox's side of a game, and returns what it receives.
func run(ctx context.Context, in Inbox) <-chan string {
	items := make(chan string, 8)
	go in.watch(ctx, func(item string) { items <- item })
	synctest.Wait()
	return items
}

// withInbox runs a test on a fake clock, which waits for the games that the test has started to end.
func withInbox(t *testing.T, test func(*testing.T, Inbox)) {
	in := Inbox(t.TempDir())
	synctest.Test(t, func(t *testing.T) { test(t, in) })
}

func notes(in Inbox) []string {
	return testkit.Must(filepath.Glob(filepath.Join(string(in), "*"+noteSuffix)))
}

func TestWithNoGameRunningNothingIsSentOrWaitedFor(t *testing.T) {
	withInbox(t, func(t *testing.T, in Inbox) {
		began := time.Now()
		for _, in := range []Inbox{in, in + "/missing"} {
			if in.Send(t.Context(), "a.lvl") || time.Since(began) > 0 || len(notes(in)) > 0 {
				t.Errorf("after %v, %s holds %v", time.Since(began), in, notes(in))
			}
		}
	})
}

func TestOneOfTwoGamesGetsAnItemAndTheOtherTakesOver(t *testing.T) {
	withInbox(t, func(t *testing.T, in Inbox) {
		ctx, quit := context.WithCancel(t.Context())
		first, second := run(ctx, in), run(t.Context(), in)
		if !in.Send(t.Context(), "côte.lvl") || <-first != "côte.lvl" {
			t.Error("the first game did not get the file")
		}
		quit()
		time.Sleep(2 * interval)
		if !in.Send(t.Context(), "b.rpl") || <-second != "b.rpl" || len(notes(in)) > 0 {
			t.Errorf("the second game did not take over: %v", notes(in))
		}
	})
}

func TestANoteThatNoGameTakesIsWithdrawn(t *testing.T) {
	withInbox(t, func(t *testing.T, in Inbox) {
		hung := in.lock()
		testkit.Must(hung.TryLock())
		defer hung.Close()
		if in.Send(t.Context(), "a.lvl") || len(notes(in)) > 0 {
			t.Errorf("the inbox holds %v", notes(in))
		}
	})
}

func TestANoteFromLongAgoIsThrownAway(t *testing.T) {
	withInbox(t, func(t *testing.T, in Inbox) {
		note, then := testkit.Write(t, filepath.Join(string(in), "old"+noteSuffix), "a.lvl"), time.Now().Add(-time.Hour)
		if err := os.Chtimes(note, then, then); err != nil {
			t.Fatal(err)
		}
		items := run(t.Context(), in)
		time.Sleep(2 * interval)
		if len(items) > 0 || len(notes(in)) > 0 {
			t.Errorf("%d items were opened, and %v left", len(items), notes(in))
		}
	})
}
