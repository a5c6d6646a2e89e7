package console_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"berm/config"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/server/console"
	"berm/netcode/server/console/consoletest"
)

func TestReloadTakesGoodSettingsAndKeepsTheOldOnesOtherwise(t *testing.T) {
	folder, next, problem := withAnn(t), config.DefaultAdmin(), errors.New("line 3: unknown key")
	next.Banner = "Welcome"
	s := consoletest.Start(t, console.Options{Folder: folder, Reload: func() (config.Admin, []string, error) { return next, nil, problem }})
	expect(t, s, "reloadrules", "stay as they were: line 3")
	expect(t, s, "banner", "Type help")
	problem = nil
	expect(t, s, "reloadrules", "reread")
	expect(t, s, "banner", "Welcome")

	ann := s.Join("Ann", lan, nil)
	expect(t, ann, "login correct horse", "Logged in")
	if err := os.Remove(filepath.Join(folder, "access.json")); err != nil {
		t.Fatal(err)
	}
	expect(t, ann, "reloadrules", "reread")
	expect(t, ann, "lsadmins", mustLogin)
}

func TestListsOfPlayersPingsAndScores(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := consoletest.Start(t, console.Options{Scores: func() []console.Score {
			return []console.Score{{Client: 1, Name: "Zoë", Points: 3}, {Client: 2, Name: "Bob", Points: 12}}
		}})
		zoe := s.Join("Zoë", far, identity.New())
		zoe.Send(&action.PlayingLevel{Level: level.Ref{ID: "dunes"}})
		zoe.Sync()
		s.Join("Bob", lan, nil)
		s.Type("mute 2")
		for line, want := range map[string]string{
			"lsplayers": `ID  NAME  LINK         ADDRESS      LEVEL  STATE
1   Zoë   compact/tcp  203.0.113.5  dunes  ghost
2   Bob   classic/tcp  192.168.1.7  -      ghost, muted`,
			"lsscores": "ID  NAME  POINTS\n2   Bob   12\n1   Zoë   3",
			"ping 2":   "ID  NAME  PING\n2   Bob   unknown",
			"ping all": "Zoë",
			"stats":    "2 of 256 now, 2 so far, 0 refused",
		} {
			expect(t, s, line, want)
		}
	})
}

func TestStatusCountsEverybodyAndListsABoundedNumber(t *testing.T) {
	s := consoletest.Start(t, console.Options{LevelName: func(id string) string { return map[string]string{"a": "Alps"}[id] }})
	const crowd = console.MaxShown + 3
	for i := range crowd {
		p := s.Join(fmt.Sprint("Rider ", i), loopback, nil)
		p.Send(&action.PlayingLevel{Level: level.Ref{ID: []string{"b", "a", "a", ""}[i%4]}})
		p.Sync()
	}
	status := s.Status(command.Player, "")
	if status.Clients != crowd || status.Found != crowd || len(status.Players) != console.MaxShown || status.Players[0].Address.IsValid() {
		t.Errorf("%d clients, %d found, %d listed; the first is %+v", status.Clients, status.Found, len(status.Players), status.Players[0])
	}
	if diff := cmp.Diff([]console.Level{
		{ID: "a", Name: "Alps", Riders: 102}, {ID: "b", Name: "b", Riders: 51},
	}, status.Levels); diff != "" {
		t.Error(diff)
	}
	if found := s.Status(command.Admin, "DER 202").Players; len(found) != 1 || found[0].Address.String() != loopback {
		t.Errorf("found %+v", found)
	}
}

func TestChatKeepsRecentPublicLinesAndWaitsForTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := consoletest.Start(t, console.Options{})
		const last = console.ChatHistory + 5
		for i := range last {
			s.Type(fmt.Sprint("msg ", i+1))
		}
		for after, want := range map[int]int{-1: console.ChatHistory, 0: console.ChatHistory, last - 2: 2, last + 1: console.ChatHistory} {
			if lines := s.Chat(t.Context(), after); len(lines) != want || lines[want-1].Number != last {
				t.Errorf("after %d: %d lines, want %d", after, len(lines), want)
			}
		}
		bob := s.Join("Bob", lan, nil)
		bob.Send(&action.Chat{To: []action.ID{1}, Text: "private"})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if lines := s.Chat(ctx, last); len(lines) != 0 {
			t.Errorf("overheard %+v", lines)
		}
		time.AfterFunc(time.Second, func() { bob.Send(&action.Chat{Text: "hello"}) })
		if lines := s.Chat(t.Context(), last); len(lines) != 1 || lines[0].Name != "Bob" || lines[0].Text != "hello" {
			t.Errorf("got %+v", lines)
		}
	})
}

func TestTerminalTakesLinesAsPeopleSaveThemAndPrintsOnlyText(t *testing.T) {
	var out strings.Builder
	var lengths []int
	typed := "\ufeffone\r\n\r\n" + strings.Repeat("x", 100_000) + "\n  last"
	console.Terminal(strings.NewReader(typed), &out, func(line string) string {
		lengths = append(lengths, min(len(line), command.MaxArguments+1))
		return "\x1b[2J" + line[:3]
	})
	if out.String() != "[2Jone\n[2Jxxx\n[2Jlas\n" || !slices.Equal(lengths, []int{3, command.MaxArguments + 1, 4}) {
		t.Errorf("printed %q for lines of %d bytes", out.String(), lengths)
	}
}
