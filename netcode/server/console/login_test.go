package console_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/config"
	"berm/netcode/identity"
	"berm/netcode/internal/throttle"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/server/console"
	"berm/netcode/server/console/consoletest"
)

const (
	loopback, lan, far, farther = "127.0.0.1", "192.168.1.7", "203.0.113.5", "203.0.113.6"

	mustLogin = "You must login first"
)

type typist interface{ Type(line string) string }

// expect types a line, whose answer must contain want.
func expect(t *testing.T, who typist, line, want string) {
	t.Helper()
	if got := who.Type(line); !strings.Contains(got, want) {
		t.Fatalf("%.40s: got %q, want %q", line, got, want)
	}
}

// withAnn returns a data folder whose one admin is Ann. Her password,
// "correct horse", has a hash that is quick to check.
func withAnn(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestNobodyLogsInWithoutAPassword(t *testing.T) {
	s := consoletest.Start(t, console.Options{})
	local := s.Join("Ann", loopback, nil)
	expect(t, local, "login", "usage: login PASSWORD")
	expect(t, local, "login anything", action.TextPassword)
	for _, c := range s.Commands().Describe() {
		if c.Name != "help" && c.Name != "banner" && c.Name != "login" {
			expect(t, local, c.Name+" 1 2", mustLogin)
		}
	}
	if help := local.Type("help"); strings.Count(help, "\n") != 2 || !strings.Contains(help, "login") {
		t.Errorf("help before login:\n%s", help)
	}
}

func TestTheHostIsAnAdminAndCannotBeThrownOut(t *testing.T) {
	s := consoletest.Start(t, console.Options{})
	host := s.JoinBy(link.Memory, "Host", loopback, identity.New())
	expect(t, host, "lsplayers", "ghost, admin")
	expect(t, host, "logout", "without an account")
	for _, line := range []string{"kick 1", "mute 1", "ban 1 profile"} {
		expect(t, s, line, "Host hosts this game")
	}
}

func TestAClearLoginIsTakenOnlyFromWhereTheSettingsSay(t *testing.T) {
	for scope, taken := range map[config.Scope]map[string]bool{
		config.Nowhere:      {loopback: false, lan: false, far: false},
		config.LocalNetwork: {loopback: true, lan: true, far: false, "192.168.1.1": false, "192.168.2.7": false, "100.100.7.9": false},
		config.Anywhere:     {loopback: true, lan: true, far: true},
	} {
		s := consoletest.Start(t, console.Options{Folder: withAnn(t), Settings: config.Admin{ClearLogin: scope}})
		for address, ok := range taken {
			want := map[bool]string{true: "Logged in as Ann", false: console.ErrClear.Error()}[ok]
			expect(t, s.Join("Ann", address, nil), "login correct horse", want)
		}
		expect(t, s.Join("Ann", far, identity.New()), "login correct horse", "Logged in as Ann")
	}
}

func TestGuessesAreThrottledAcrossConnections(t *testing.T) {
	s := consoletest.Start(t, console.Options{Folder: withAnn(t)})
	for range throttle.Burst {
		expect(t, s.Join("Ann", lan, nil), "login guess", action.TextPassword)
	}
	expect(t, s.Join("Ann", lan, identity.New()), "login correct horse", action.TextThrottled)
	expect(t, s.Join("Ann", loopback, nil), "login correct horse", "Logged in")
}

func TestARoleFollowsItsKeyUntilLogout(t *testing.T) {
	folder, key := withAnn(t), identity.New()
	s := consoletest.Start(t, console.Options{Folder: folder})
	expect(t, s.Join("Ann", far, key), "login correct horse", "Logged in")

	s = consoletest.Start(t, console.Options{Folder: folder})
	expect(t, s.Join("Ann", far, identity.New()), "lsbans", mustLogin)
	expect(t, s.Join("Ann", lan, nil), "lsbans", mustLogin)
	renamed := s.Join("Annie", farther, key)
	expect(t, renamed, "lsadmins", key.Fingerprint().String())
	expect(t, renamed, "logout", "Logged out")
	expect(t, renamed, "lsbans", mustLogin)

	again := s.Join("Nan", far, key)
	expect(t, again, "lsbans", mustLogin)
	expect(t, again, "login correct horse", "Logged in as Ann")
}

func TestAdminsAreAddedAndRemoved(t *testing.T) {
	s := consoletest.Start(t, console.Options{})
	key := identity.New()
	bob := s.Join("Bob B", far, key)
	expect(t, s, "addadmin 1 short", "8 to 256 characters")
	expect(t, s, "addadmin 9 long enough", "no player 9")
	expect(t, s, "addadmin 1 long enough", "Bob B is admin 1")
	expect(t, bob, "lsbans", mustLogin)
	bob.Send(&action.ChangeName{Name: "Robert"})
	expect(t, bob, "login long enough", "Logged in as Bob B")
	expect(t, s, "rmadmin 2", "no admin 2")
	expect(t, s, "rmadmin 1", "Bob B is no longer an admin")
	expect(t, bob, "lsbans", mustLogin)
	expect(t, s.Join("Bob B", far, key), "lsbans", mustLogin)
}

func TestANewPasswordEndsTheOtherLoginsAndNoneIsWrittenAnywhere(t *testing.T) {
	folder := withAnn(t)
	log, err := os.Create(filepath.Join(folder, "log"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { log.Close() })
	s := consoletest.Start(t, console.Options{
		Folder: folder, Log: slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	ann, thief := s.Join("Ann", lan, nil), s.Join("ann", far, identity.New())
	expect(t, ann, "login wrong horse", action.TextPassword)
	expect(t, ann, "login correct horse", "Logged in")
	expect(t, thief, "login correct horse", "Logged in")
	expect(t, ann, "chnagepassword other horse", "unknown command")
	expect(t, ann, "changepassword other horse", "changed")
	expect(t, ann, "lsbans", "No bans")
	expect(t, thief, "lsbans", mustLogin)
	expect(t, thief, "login correct horse", action.TextPassword)
	expect(t, thief, "login other horse", "Logged in")

	for name, has := range map[string]string{"log": "password changed", "access.json": "$argon2id$v=19$m=19456,t=2,p=1$"} {
		if text, _ := os.ReadFile(filepath.Join(folder, name)); strings.Contains(string(text), "horse") ||
			!strings.Contains(string(text), has) {
			t.Errorf("%s:\n%s", name, text)
		}
	}
}
