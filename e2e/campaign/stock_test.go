//go:build e2e && linux

// Package campaign_test checks Berm's levels against stock X-Moto.
package campaign_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/assets/levels"
	"berm/e2e/harness"
	"berm/e2e/testkit"
)

// witness goes at the end of a script, and logs how its OnLoad fared. X-Moto itself does not say.
const witness = `
local load = OnLoad
function OnLoad()
  local ok, result = pcall(load)
  Game.Log("witness: " .. (ok and result and "started" or "** Warning ** : " .. tostring(result)))
  return true
end
]]></script>`

var (
	warning = regexp.MustCompile(`\*\* (Warning|Error) \*\*.*`)
	usual   = regexp.MustCompile(`Edge with no scale|old ode library`) // whatever the level
)

// stock is an installation of X-Moto that has Berm's levels among the player's own.
type stock struct {
	host harness.Host
	user string // its user folder
}

// install also adds extra levels, by their id.
func install(t *testing.T, extra map[string]string) stock {
	t.Helper()
	harness.Require(t, harness.StockBinary(), "sqlite3", "stdbuf")
	home := t.TempDir()
	s := stock{
		harness.Isolated(t).WithDisplay(800, 600).With(
			"HOME="+home, "XDG_DATA_HOME="+home+"/data", "XDG_CACHE_HOME="+home+"/cache", "XDG_CONFIG_HOME="+home+"/config",
			"LC_ALL=C.UTF-8", "LANGUAGE=", "SDL_AUDIODRIVER=dummy"),
		filepath.Join(home, "data", "xmoto"),
	}
	folder := filepath.Join(s.user, "Levels", "MyLevels")
	if err := os.CopyFS(folder, levels.FS()); err != nil {
		t.Fatal(err)
	}
	for id, text := range extra {
		testkit.Write(t, filepath.Join(folder, id+".lvl"), text)
	}
	s.host.Run(harness.StockBinary(), "--nowww", "--listlevels") // which imports them
	return s
}

// complaints loads a level, and returns the warnings that this brings. If the level
// has the [witness] in its script, the ride is begun too, which runs the script.
func (s stock) complaints(t *testing.T, id string, witnessed bool) []string {
	t.Helper()
	game := s.host.Start("stdbuf", "-oL", harness.StockBinary(), "--nowww", "--verbose", "--nosound",
		"--ugly", "--windowed", "--resolution", "800x600", "--profile", "Ann", "--level", id)
	defer game.Kill()
	game.Await(`UserInit ended`)
	found := func() []string {
		return slices.DeleteFunc(warning.FindAllString(game.Output(), -1), usual.MatchString)
	}
	if witnessed {
		testkit.Eventually(t, id+" runs its script", func() bool {
			s.host.Xdotool("mousemove", "400", "300", "key", "Up")
			return strings.Contains(game.Output(), "witness: ") || len(found()) > 0
		})
	}
	return found()
}

// variant returns a campaign level under another id, with pairs of old and new text replaced.
func variant(t *testing.T, id, newID string, pairs ...string) string {
	t.Helper()
	data, err := fs.ReadFile(levels.FS(), id+".lvl")
	if err != nil {
		t.Fatal(err)
	}
	return strings.NewReplacer(append(pairs, id, newID)...).Replace(string(data))
}

func TestStockXMotoLoadsEveryLevel(t *testing.T) {
	const endOfScript = "]]></script>"
	extra := map[string]string{
		"bad_script":  variant(t, "berm_riding_school", "bad_script", `Game.Message("Hold`, `Game.Missing("Hold`, endOfScript, witness),
		"bad_texture": variant(t, "berm_riding_school", "bad_texture", `"Dirt"`, `"Missing"`),
		"bad_joint":   variant(t, "berm_tipping_point", "bad_joint", `connection-end="Plank1"`, `connection-end="Missing"`),
	}
	for _, id := range campaign.All() {
		extra["witnessed_"+id] = variant(t, id, "witnessed_"+id, endOfScript, witness)
	}
	s := install(t, extra)
	for _, id := range []string{"bad_script", "bad_texture", "bad_joint"} {
		if len(s.complaints(t, id, id == "bad_script")) == 0 {
			t.Errorf("X-Moto has no complaint about %s, so it may have none about a real fault", id)
		}
	}

	// X-Moto's server races only the levels that this table has as neither scripted nor physics.
	table := s.host.Run("sqlite3", "-readonly", filepath.Join(s.user, "xm.db"),
		"select id_level, name, isScripted <> 0, isPhysics <> 0 from levels")
	digit := map[bool]int{true: 1}
	for _, id := range campaign.All() {
		track, _, err := routes.Load(id)
		if err != nil {
			t.Fatal(err)
		}
		l := track.Level
		if row := fmt.Sprintf("\n%s|%s|%d|%d\n", id, l.Name, digit[l.Scripted], digit[l.Physics]); !strings.Contains(table, row) {
			t.Errorf("X-Moto does not list %q", row)
			continue
		}
		complaints := s.complaints(t, id, false)
		if l.Scripted {
			complaints = append(complaints, s.complaints(t, "witnessed_"+id, true)...)
		}
		if len(complaints) > 0 {
			t.Errorf("%s: %q", id, complaints)
		}
	}
}
