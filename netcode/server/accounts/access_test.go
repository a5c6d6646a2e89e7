package accounts

import (
	"bytes"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"berm/e2e/testkit"
	"berm/game/profile"
	"berm/netcode/identity"
)

var annKey, trollKey, otherKey = identity.Fingerprint{1}, identity.Fingerprint{2}, identity.Fingerprint{3}

func fixture() []byte { return testkit.Must(os.ReadFile("testdata/access.json")) }

func folderWith(t *testing.T, content []byte) string {
	t.Helper()
	folder := t.TempDir()
	testkit.Write(t, filepath.Join(folder, "access.json"), content)
	return folder
}

func TestAFileIsWrittenBackUnchanged(t *testing.T) {
	asNotepadSavesIt := append([]byte("\ufeff"), bytes.ReplaceAll(fixture(), []byte("\n"), []byte("\r\n"))...)
	for _, content := range [][]byte{fixture(), asNotepadSavesIt} {
		lists := testkit.Must(Open(folderWith(t, content)))
		if err := lists.Remember(lists.Admins()[0], annKey, true); err != nil {
			t.Fatal(err)
		}
		if got := testkit.Must(os.ReadFile(lists.path)); !bytes.Equal(got, fixture()) {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestBansHoldForKeyAndForNameOrAddress(t *testing.T) {
	lists := testkit.Must(Open(folderWith(t, fixture())))
	six := netip.MustParseAddr("2001:db8::1")
	testkit.Must(lists.AddBan(Ban{Of: OfAddress, Name: "Six", Address: six, Until: time.Now().Add(time.Hour)}))
	banned := netip.MustParseAddr("192.0.2.7")
	for person, want := range map[Person]int{
		{Name: "Renamed", Key: trollKey}:                           4,
		{Name: "tROLL"}:                                            4,
		{Name: "Troll", Key: otherKey}:                             4,
		{Name: "Troll", Key: annKey}:                               0,
		{Name: "Eve", Address: banned}:                             5,
		{Name: "Eve", Address: netip.AddrFrom16(banned.As16())}:    5,
		{Name: "Ann", Key: annKey, Address: banned}:                0,
		{Name: "Pest", Address: banned.Next()}:                     0,
		{Name: "Eve", Address: netip.MustParseAddr("2001:db8::2")}: 6,
		{Name: "Eve"}: 0,
	} {
		if ban, _ := lists.Banned(person); ban.Number != want {
			t.Errorf("%+v: ban %d, want %d", person, ban.Number, want)
		}
	}
}

func TestBansEndAndTheirNumbersAreNotReused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lists := testkit.Must(Open(t.TempDir()))
		testkit.Must(lists.AddBan(Ban{Name: "Troll", Until: time.Now().Add(time.Hour)}))
		time.Sleep(time.Hour)
		if _, banned := lists.Banned(Person{Name: "Troll"}); banned || len(lists.Bans()) != 0 {
			t.Error("the ban outlasts its time")
		}
		next := testkit.Must(lists.AddBan(Ban{Name: "Pest", Until: time.Now().Add(time.Hour)}))
		if _, err := lists.RemoveBan(1); err == nil || next.Number != 2 {
			t.Errorf("the next ban is %d, and lifting the first gives %v", next.Number, err)
		}
	})
}

func TestAccountsAreFoundByKeyBeforeName(t *testing.T) {
	lists := testkit.Must(Open(folderWith(t, fixture())))
	for person, want := range map[Person]int{
		{Name: "Zoë", Key: annKey}: 1, {Name: "ZOË", Key: otherKey}: 3, {Name: "ann"}: 1, {Name: "Eve"}: 0,
	} {
		if admin, _ := lists.AdminFor(person); admin.Number != want {
			t.Errorf("%+v: admin %d, want %d", person, admin.Number, want)
		}
	}
	for _, person := range []Person{{Name: "ann"}, {Name: "Other", Key: annKey}, {}, {Name: "a\x1b[2J"}} {
		if _, err := lists.AddAdmin(person, Hash{}); err == nil {
			t.Errorf("%+v became an admin", person)
		}
	}
}

func TestANewPasswordLogsOtherInstallationsOut(t *testing.T) {
	hash := testkit.Must(New("battery staple"))
	for by, want := range map[identity.Fingerprint]bool{annKey: true, otherKey: false, {}: false} {
		lists := testkit.Must(Open(folderWith(t, fixture())))
		old := lists.Admins()[0]
		changed := testkit.Must(lists.SetPassword(old, hash, by))
		if _, in := lists.LoggedIn(annKey); in != want || lists.Stands(old) || !lists.Stands(changed) {
			t.Errorf("changed by %s: logged in %t, want %t", by, in, want)
		}
		if lists.Remember(old, otherKey, true) == nil {
			t.Error("a login with the old password was remembered")
		}
	}
}

func TestAFileThatCannotBeUsedIsNeverOverwritten(t *testing.T) {
	good := string(fixture())
	for _, bad := range []string{
		"", "null", good[:len(good)/2],
		strings.Replace(good, `"version": 2`, `"version": 3`, 1),
		strings.Replace(good, `"ip"`, `"pi"`, 1),
		strings.Replace(good, "$argon2id", "$md5", 1),
		strings.Replace(good, "192.0.2.7", "192.0.2", 1),
	} {
		folder := folderWith(t, fixture())
		running := testkit.Must(Open(folder))
		testkit.Write(t, running.path, bad)
		if _, err := Open(folder); err == nil || !strings.Contains(err.Error(), running.path) {
			t.Errorf("opening gave %v", err)
		}
		if _, err := running.RemoveBan(4); !errors.Is(err, ErrNotSaved) || running.Reload() == nil || len(running.Bans()) != 2 {
			t.Errorf("a change gave %v, and left %d bans", err, len(running.Bans()))
		}
		if got := string(testkit.Must(os.ReadFile(running.path))); got != bad {
			t.Errorf("the file became %q", got)
		}
	}
}

func TestProgramsThatShareAFolderLoseNoChange(t *testing.T) {
	folder := t.TempDir()
	var programs sync.WaitGroup
	for program := range 3 {
		programs.Go(func() {
			lists := testkit.Must(Open(folder))
			for i := range 4 {
				testkit.Must(lists.AddBan(Ban{Name: fmt.Sprint(program, i), Until: time.Now().Add(time.Hour)}))
			}
		})
	}
	programs.Wait()
	if bans := testkit.Must(Open(folder)).Bans(); len(bans) != 12 || bans[11].Number != 12 {
		t.Errorf("got %+v", bans)
	}
}

func TestRemovingReturnsTheEntryThatWasRemoved(t *testing.T) {
	lists := testkit.Must(Open(folderWith(t, fixture())))
	admin, ban := testkit.Must(lists.RemoveAdmin(1)), testkit.Must(lists.RemoveBan(4))
	if admin.Name != "Ann" || ban.Name != "Troll" || len(lists.Admins()) != 1 || len(lists.Bans()) != 1 {
		t.Errorf("removed %s and %s, which leaves %+v and %+v", admin.Name, ban.Name, lists.Admins(), lists.Bans())
	}
}

func TestTheListsOfRelease011KeepTheirMeaning(t *testing.T) {
	old := testkit.Must(os.ReadFile("testdata/made-by-0.1.1.json"))
	folder := folderWith(t, old)
	lists := testkit.Must(Open(folder))
	if !bytes.Equal(testkit.Must(os.ReadFile(lists.path)), old) {
		t.Error("opening the file has changed it")
	}
	admins, bans := lists.Admins(), lists.Bans()
	if len(admins) != 1 || admins[0].Name != "Ann" || admins[0].Key.IsZero() || len(bans) != 2 {
		t.Fatalf("got %+v and %+v", admins, bans)
	}
	testkit.Must(lists.AddBan(Ban{Of: OfProfile, Name: "New", Key: trollKey, Profile: profile.ID{1}, Until: bans[0].Until}))
	lists = testkit.Must(Open(folder))
	if !slices.Equal(lists.Admins(), admins) || !slices.Equal(lists.Bans()[:2], bans) {
		t.Errorf("after a change there are %+v and %+v", lists.Admins(), lists.Bans())
	}
	for person, want := range map[Person]int{
		{Name: "player 1"}: 1,
		{Name: "Player 1", Key: otherKey, Profile: profile.ID{1}}:   1,
		{Name: "Renamed", Key: bans[0].Key, Profile: profile.ID{2}}: 1,
		{Name: "Renamed", Key: bans[1].Key, Profile: profile.ID{2}}: 2,
		{Name: "Eve", Address: netip.MustParseAddr("127.0.0.1")}:    2,
		{Name: "Pest"}: 0,
		{Name: "Renamed", Key: trollKey, Profile: profile.ID{1}}: 3,
		{Name: "New", Key: trollKey, Profile: profile.ID{2}}:     0,
	} {
		if ban, _ := lists.Banned(person); ban.Number != want {
			t.Errorf("%+v: ban %d, want %d", person, ban.Number, want)
		}
	}
}
