package boards

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"berm/e2e/testkit"
	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/race/racetest"
)

// typeAs returns the answer to a line, with each stretch of white space as one blank.
func (l *lab) typeAs(role command.Role, line string) string {
	return strings.Join(strings.Fields(command.Answer(l.server.Commands().Line(l.t.Context(), role, line))), " ")
}

// expect types an admin's line, whose answer must have a text.
func (l *lab) expect(line, want string) {
	l.t.Helper()
	if got := l.typeAs(command.Admin, line); !strings.Contains(got, want) {
		l.t.Errorf("%s: the answer is %q, want %q", line, got, want)
	}
}

func (l *lab) offer(who Rider, id string) {
	l.t.Helper()
	expectRuling(l.t, l.store.Offer(l.t.Context(), who, racetest.Strip(id, ""), text(after(id, 0))), action.OfferWaiting)
}

// fill puts so many riders on the board of "strip", the first of them quickest.
func fill(t *testing.T, s *Store, riders int) {
	l := describe(stripTrack("strip"))
	err := s.write(t.Context(), func(t *tx) {
		for i := range riders {
			t.enter(t.enrol(rider(fmt.Sprint("R", i+1))), &proof{level: l, ticks: 500 + 7*i, text: []byte{0}}, new(action.Verdict))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyAdminsHaveTheCommands(t *testing.T) {
	inLab(t, func(l *lab) {
		for _, c := range l.store.commands() {
			if got := l.typeAs(command.Player, c.Name+" 1"); got != command.ErrLogin.Error() {
				l.t.Errorf("a player's %s gets %q", c.Name, got)
			}
		}
	})
}

func TestAWrongArgumentIsNamedAndChangesNothing(t *testing.T) {
	inLab(t, func(l *lab) {
		fill(l.t, l.store, 1)
		for _, name := range []string{"rmrun", "rmruns", "saveoffer", "accept", "reject", "lsranking"} {
			for _, argument := range []string{"R1", "../1", "1 2", "99999999999999999999"} {
				l.expect(name+" "+argument, "usage")
			}
		}
		for _, name := range []string{"rmrun", "rmruns", "saveoffer", "accept", "reject"} {
			l.expect(name+" 2", "there is no")
			l.expect(name+" -1", "there is no")
		}
		for _, name := range []string{"lsboard", "rmlevel", "week"} {
			l.expect(name+" ' OR 1 --\x1b[2J", `"' OR 1 --\x1b[2J": not found`)
		}
		l.expect("rmlevel strip", "not found")
		l.expect("lsboard strip", "1 1 1 R1 5.00")
		if files := testkit.Must(os.ReadDir(l.store.options.Folder)); len(files) != 1 {
			l.t.Errorf("the data folder has %v", files)
		}
	})
}

func TestAnAdminRemovesRunsByTheNumbersListed(t *testing.T) {
	inLab(t, func(l *lab) {
		fill(l.t, l.store, 3)
		l.expect("lsboard strip", "TIME 1 1 1 R1 5.00 2 2 2 R2 5.07 3 3 3 R3 5.14")
		l.expect("rmrun 1", "Run 1 is removed")
		l.expect("rmrun 1", "there is no run 1")
		l.expect("lsranking", "POINTS 1 2 R2 25 2 3 R3 18")
		l.expect("rmruns 2", "Boards changed: 1")
		l.expect("lsranking", "POINTS 1 3 R3 25")
		l.expect("rmruns 3", "Boards changed: 1")
		l.expect("lsboard strip", "Nobody is on that board")
		l.expect("lsranking", "Nobody is on any board")
	})
}

func TestAnAdminFindsAPlayerPastTheFirstHundred(t *testing.T) {
	inLab(t, func(l *lab) {
		fill(l.t, l.store, action.MaxRows+2)
		l.expect("lsranking 101", "POINTS 101 101 R101 1 102 102 R102 1")
		l.expect("lsranking 103", "The ranking ends at place 102")
		l.expect("lsranking 0", "usage")
	})
}

func TestAnAdminDecidesOnOffers(t *testing.T) {
	inLab(t, func(l *lab) {
		const id = "../a b" // which is never a part of a path
		ann, bob := rider("Ann"), l.join("Bob")
		l.expect("lsoffers", "No level is waiting")
		l.offer(ann, id)
		l.offer(ann, "other")
		l.expect("lsoffers", "TIME 1 ../a b Strip Ann")
		l.expect("saveoffer 1", "offer-1.lvl")
		if got := testkit.Must(os.ReadFile(filepath.Join(l.store.options.Folder, "offer-1.lvl"))); !slices.Equal(got, racetest.Strip(id, "")) {
			l.t.Errorf("the saved file is %q", got)
		}
		l.expect("reject 2", "Offer 2 is dropped")
		l.expect("accept 2", "there is no offer 2")
		l.expect("accept 1", "Strip is now one of this server's levels")
		l.expect("reject 1", "there is no offer 1")
		l.expect("lsoffers", "No level is waiting")
		l.expect("lsboard "+id, "1 1 1 Ann")
		expectNotices(l.t, bob, action.NewNotice(action.ReasonLevelAccepted, action.Text("Strip"), action.Text("Ann")))

		l.expect("rmlevel "+id, "is dropped")
		expectRuling(l.t, l.store.Submit(l.t.Context(), ann, text(after(id, 0))), action.RunUnknownLevel)
		if got := testkit.Must(bob.ServerLevels().Result()); got.Total != 0 {
			l.t.Errorf("the server still lists %+v", got)
		}
	})
}

func TestALevelIsAcceptedWithoutARunThatWasRemoved(t *testing.T) {
	inLab(t, func(l *lab) {
		ann := rider("Ann")
		l.offer(ann, "new")
		l.expect("accept 1", "is now one of")
		l.expect("rmrun 1", "is removed")
		l.expect("rmlevel new", "is dropped")
		l.offer(ann, "new")
		bob := l.join("Bob")
		l.expect("accept 2", "is now one of")
		l.expect("lsboard new", "Nobody is on that board")
		expectNotices(l.t, bob, action.NewNotice(action.ReasonLevelAccepted, action.Text("Strip"), action.Text("Ann")))
	})
}

func TestAnAdminsLevelOfTheWeekLastsSevenDays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := openAt(t, t.TempDir()), t.Context()
		s.Offer(ctx, rider("Ann"), racetest.Strip("new", ""), text(after("new", 0)))
		testkit.Must(s.Accept(ctx, 1))
		chosen := testkit.Must(s.SetWeek(ctx, "strip")).Level
		time.Sleep(weekTime - time.Second)
		if week := testkit.Must(s.OwnLevels(ctx, 0, 1)).Week; week.Level != chosen || s.handOut(ctx, chosen).File == nil {
			t.Errorf("on the last day the level is %+v, or is not handed out", week)
		}
		time.Sleep(time.Second)
		if week := testkit.Must(s.OwnLevels(ctx, 0, 1)).Week; week.Level.ID != "new" || s.handOut(ctx, chosen).File != nil {
			t.Errorf("afterwards the level is %+v, or the old one is still handed out", week)
		}
	})
}

func TestTheLevelOfTheWeekIsAnnounced(t *testing.T) {
	inLab(t, func(l *lab) {
		bob := l.join("Bob")
		l.expect("week strip", "Strip is the level of the week")
		expectNotices(l.t, bob, action.NewNotice(action.ReasonLevelOfWeek, action.Text("Strip")))
		if got := testkit.Must(bob.ServerLevels().Result()).Week.Level; !got.Matches(level.Ref{ID: "strip"}) {
			l.t.Errorf("the level of the week is %v", got)
		}
	})
}

func TestABackupNeverReplacesAnother(t *testing.T) {
	inLab(t, func(l *lab) {
		fill(l.t, l.store, 1)
		l.expect("backup", "boards-2000-01-01-000000.db")
		l.expect("rmruns 1", "are removed")
		l.expect("backup", "boards-2000-01-01-000000-2.db")
		backups, restored := filepath.Join(l.store.options.Folder, "backups"), l.t.TempDir()
		testkit.Write(l.t, filepath.Join(restored, FileName), testkit.Must(os.ReadFile(filepath.Join(backups, "boards-2000-01-01-000000.db"))))
		if got, files := names(l.t, openAt(l.t, restored)), testkit.Must(os.ReadDir(backups)); len(got) != 1 || len(files) != 2 {
			l.t.Errorf("the first backup has %q, among %v", got, files)
		}
	})
}
