package remote

import (
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"berm/client/viewport/livery"
	"berm/config"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/game/profile"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/server"
	"berm/netcode/session"
	"berm/ui/hud"
	"berm/ui/locale"
)

// game is a server in memory, on a fake clock.
type game struct {
	*testing.T
	server *server.Server
}

func inGame(t *testing.T, test func(game)) {
	synctest.Test(t, func(t *testing.T) {
		s, err := server.New(server.Options{Settings: config.Server{}.Defaults(), Key: identity.New()})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		test(game{t, s})
	})
}

func named(names ...string) (wishes []action.Seat) {
	for i, name := range names {
		wishes = append(wishes, action.Seat{Profile: profile.NewID(), Name: name, Livery: uint8(i)})
	}
	return wishes
}

func (g game) join(key *identity.Key, wishes []action.Seat) *Game {
	s := session.Start(g.server.Dialer(), session.Options{Seats: wishes, Key: key})
	g.Cleanup(s.Close)
	c := New(locale.English(), s, nil, livery.NewPalette(), time.Now(), slog.New(slog.DiscardHandler))
	c.introduce(wishes)
	time.Sleep(2 * rosterTime)
	return c
}

// reads checks the lines that have come since the last check, and returns them.
func (g game) reads(c *Game, want ...string) (lines []hud.Line) {
	g.Helper()
	synctest.Wait()
	c.Update()
	lines, c.Chat.Lines = c.Chat.Lines, nil
	if !slices.EqualFunc(lines, want, func(l hud.Line, text string) bool { return l.Text == text }) {
		g.Fatalf("the chat has %+v, want %q", lines, want)
	}
	return lines
}

func TestNoticesNameEachSeat(t *testing.T) {
	inGame(t, func(g game) {
		ann, three := g.join(identity.New(), named("Ann")), named("Ann", "Bob", "Cy")
		others := g.join(identity.New(), three)
		g.reads(ann, "Ann #2, Bob and Cy have joined")
		g.reads(others, "Ann and Red were taken, so you are Ann #2, in Green")
		three[2].Name = "Cyril"
		others.introduce(three[1:])
		g.reads(ann, "Cy is now called Cyril", "Ann #2 has left")
		g.reads(others)
		others.Session.Close()
		g.reads(ann, "Bob and Cyril have left")
	})
}

func TestALineHasItsSeatsNameAndColourOnEveryScreen(t *testing.T) {
	inGame(t, func(g game) {
		here, there := g.join(identity.New(), named("Ann", "Bob")), g.join(identity.New(), named("Cy", "Bob"))
		g.reads(here, "Cy and Bob #2 have joined")
		g.reads(there, "Red was taken, so Cy rides in Green", "Bob and Blue were taken, so you are Bob #2, in Violet")
		testkit.Must(there.Say(1, "hello"))
		sent, heard := g.reads(there, "Bob #2: hello")[0], g.reads(here, "Bob #2: hello")[0]
		if violet := here.palette.Colour(5); sent.AuthorColour != violet || heard.AuthorColour != violet {
			t.Errorf("sent in %v and heard in %v", sent.AuthorColour, heard.AuthorColour)
		}
		testkit.Must(here.Say(1, "/msg bob #2 psst"))
		testkit.Must(here.Say(1, "/msg Ann next to you"))
		g.reads(here, "Bob to Bob #2 (private): psst", "Bob to Ann (private): next to you")
		g.reads(there, "Bob to Bob #2 (private): psst")
	})
}

func TestTheBusiestLevelIsOneVersion(t *testing.T) {
	inGame(t, func(g game) {
		edited := level.Ref{ID: "hills", Version: level.Version{2}}
		g.join(identity.New(), named("Ann", "Bob")).SetLevel(level.Ref{ID: "caves", Version: level.Version{1}})
		g.join(identity.New(), named("Cy")).SetLevel(level.Ref{ID: "hills", Version: level.Version{1}})
		g.join(identity.New(), named("Di", "Ed")).SetLevel(edited)
		g.join(nil, named("Eve")).SetLevel(edited)
		if got := g.join(identity.New(), named("Zoe")).Busiest(); got != edited {
			t.Errorf("got %v", got)
		}
	})
}
