//go:build e2e && linux

package admin

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/netcode/protocol/action"
)

// Each life is killed somewhere in a stream of writes. Whatever it had confirmed must hold in the next.
func TestAdminsAndBansSurviveKill9(t *testing.T) {
	const lives, pests = 12, 30
	m, random := newMachine(t), rand.New(rand.NewPCG(1, 2))
	confirmation := regexp.MustCompile(`(?m)^Ban \d+: (\S+) is banned`)
	var banned []string
	for life := range lives {
		m.serve()
		bans := m.Type("lsbans")
		for _, name := range banned {
			if !strings.Contains(bans, name) {
				t.Fatalf("life %d has lost the ban of %s", life, name)
			}
		}
		var typed strings.Builder
		for i := range pests {
			m.join(fmt.Sprintf("Pest-%02d-%02d", life, i), nil)
			fmt.Fprintln(&typed, "ban", i+1, "profile")
		}
		fmt.Fprint(m.server.Stdin, typed.String())
		for m.server.Running() && !confirmation.MatchString(m.server.Output()) { // sooner than Await would notice
			time.Sleep(100 * time.Microsecond)
		}
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		m.server.Kill()
		for _, match := range confirmation.FindAllStringSubmatch(m.server.Output(), -1) {
			banned = append(banned, match[1])
		}
	}
	t.Logf("%d of %d bans were confirmed before a kill", len(banned), lives*pests)
	m.serve()
	expect(t, m.join("Ann", nil), "login "+password, "Logged in")
	if refusal := m.join(banned[len(banned)-1], nil).Refusal; !strings.HasPrefix(refusal, action.TextBanned) {
		t.Errorf("a banned player was told %q", refusal)
	}
}

func TestADamagedFileStopsTheStartAndIsKept(t *testing.T) {
	m := newMachine(t)
	const damaged = `{"version": 1, "admins": [`
	m.write("access.json", damaged)
	for _, args := range [][]string{nil, {"admin", "Bob"}} {
		p := m.Start(harness.Binary(t, "berm-server"), args...)
		if err := p.Wait(); err == nil || !strings.Contains(p.Output(), "access.json is damaged") {
			t.Errorf("%q ended with %v: %s", args, err, p.Output())
		}
	}
	if kept, _ := os.ReadFile(filepath.Join(m.home, "access.json")); string(kept) != damaged {
		t.Errorf("the file became %q", kept)
	}
}

func TestAFailingDiskIsReportedAndCostsNothingStored(t *testing.T) {
	t.Parallel()
	for _, fault := range []harness.Fault{harness.Full, harness.ReadOnly} {
		disk := harness.NewDisk(t)
		mend := disk.Fail(t, fault)
		first := harness.Isolated(t).With("BERM_HOME=" + string(disk)).Start(harness.Binary(t, "berm-server"))
		if err := first.Wait(); err == nil || !strings.Contains(first.Output(), "identity.json") ||
			!strings.Contains(first.Output(), string(fault)) {
			t.Errorf("a first start ended with %v: %s", err, first.Output())
		}
		mend()

		m := machineAt(t, string(disk))
		m.serve()
		m.join("Eve", nil)
		expect(t, m, "ban 1 profile", "Eve is banned")
		if err := m.server.Stop(); err != nil {
			t.Fatal(err)
		}
		stored := disk.Files(t)

		disk.Fail(t, fault)
		m.serve()
		m.join("Mallory", nil)
		owner := &script{host: m.Host, token: m.token}
		expect(t, owner, "ban 1 profile", string(fault))
		expect(t, owner, "lsbans", "Eve")
		if !maps.Equal(disk.Files(t), stored) {
			t.Errorf("with %s, the stored files have changed", fault)
		}
	}
}
