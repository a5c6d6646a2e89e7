//go:build e2e && linux

package levels

import (
	"fmt"
	"html"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"berm/assets/library"
	"berm/assets/xmoto/database/databasetest"
	"berm/assets/xmoto/lists"
	"berm/assets/xmoto/site/sitetest"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	wt "berm/game/worldtest"
)

// times returns the rows of "berm times" by level, with spaces between the other columns.
func times(t testing.TB, host harness.Host, flags ...string) map[string]string {
	rows := map[string]string{}
	for row := range strings.Lines(host.Run(harness.Binary(t, "berm"), append([]string{"times"}, flags...)...)) {
		id, rest, _ := strings.Cut(row, "\t")
		rows[id] = strings.Join(strings.Fields(rest), " ")
	}
	delete(rows, "level")
	return rows
}

func TestEveryPackagedLevelHasThePackagesRecord(t *testing.T) {
	t.Parallel()
	install := installation(t)
	list := string(testkit.Must(fs.ReadFile(install, "default/webhighscores.xml")))
	rows := times(t, player(t, t.TempDir()), "--all")
	for _, file := range library.PackagedFiles(install) {
		id := testkit.Must(file.Describe()).ID
		_, entry, _ := strings.Cut(list, fmt.Sprintf("level_id=%q ", id))
		_, entry, _ = strings.Cut(entry, ` time="`)
		var minutes, seconds, hundredths int
		testkit.Must(fmt.Sscanf(entry[:12], "%d:%d:%d", &minutes, &seconds, &hundredths))
		if want := fmt.Sprintf("- - %d.%02d yes", minutes*60+seconds, hundredths); rows[id] != want {
			t.Errorf("%s has the row %q, want %q", id, rows[id], want)
		}
	}
}

func TestImportTakesOverTheSample(t *testing.T) {
	t.Parallel()
	installation(t)
	home := t.TempDir()
	for host, args := range map[*harness.Host][]string{
		new(player(t, home)):        {"import"},
		new(player(t, t.TempDir())): {"import", databasetest.Write(t, filepath.Join(home, "xmoto"))},
	} {
		for _, improved := range []int{4, 0} {
			want := fmt.Sprintf("player\ttimes\tnew\tghosts\ttries\tfavourites\tblacklisted\nAnn\t4\t%d\t0\t11\t2\t1\n", improved) +
				"Bob \"B\"\t0\t0\t0\t0\t0\t0\n"
			if got := host.Run(harness.Binary(t, "berm"), args...); got != want {
				t.Errorf("%v prints:\n%s", args, got)
			}
		}
		rows := times(t, *host)
		if len(rows) != 4 || rows["web_flat1"] != "3.12 gold 5.51 yes" || rows["web_flat2"] != "4.03 - - yes" ||
			!strings.HasPrefix(rows["_iL03_"], "31.07 ") || !strings.HasPrefix(rows["berm_rolling_pastures"], "24.88 ") {
			t.Errorf("after %v the times are %q", args, rows)
		}
	}
	if files := testkit.Must(os.ReadDir(filepath.Join(home, "xmoto"))); len(files) != 1 {
		t.Errorf("X-Moto's folder has %v", files)
	}
}

// realSite serves the package's lists and theme as they are, but for the hosts that they name. The levels'
// files are not to be had, so a flat level stands in for each that is not to be kept, with its sum in the list.
func realSite(t testing.TB, keep func(lists.Level) bool) (site *sitetest.Site, changed int) {
	install, site := installation(t), sitetest.New(t)
	read := func(name string) []byte {
		return regexp.MustCompile(`http://\w+\.tuxfamily\.org`).ReplaceAll(testkit.Must(fs.ReadFile(install, name)), []byte(site.URL))
	}
	list := read("default/weblevels.xml")
	var sums []string
	for _, listed := range testkit.Must(lists.ParseLevels(list)) {
		if !keep(listed) {
			file := wt.Level(html.EscapeString(listed.ID), "")
			site.Put(strings.TrimPrefix(listed.URL, site.URL), file)
			sums = append(sums, listed.URL+`" sum="`+listed.Sum, listed.URL+`" sum="`+lists.Sum(file))
		}
	}
	site.Put("/levels.xml", []byte(strings.NewReplacer(sums...).Replace(string(list))))
	site.Put("/highscores.xml", read("default/webhighscores.xml"))
	theme := read("Themes/modern.xml")
	site.Put("/themes.xml", fmt.Appendf(nil, `<xmoto_themes><theme name="Modern" url="%s" sum="%s"/></xmoto_themes>`,
		site.Put("/themes/modern.xml", theme), lists.Sum(theme)))
	return site, len(sums) / 2
}

// visitor returns a new installation whose site is a mock.
func visitor(t testing.TB, site *sitetest.Site) harness.Host {
	home := t.TempDir()
	testkit.Write(t, filepath.Join(home, "berm.toml"), fmt.Sprintf("[levels]\nsite = %q\n", site.URL))
	return player(t, t.TempDir()).With("BERM_HOME=" + home)
}

func TestDownloadsWhatTheRealListsName(t *testing.T) {
	t.Parallel()
	var packaged []string
	for _, file := range library.PackagedFiles(installation(t)) {
		packaged = append(packaged, testkit.Must(file.Describe()).Sum)
	}
	site, changed := realSite(t, func(listed lists.Level) bool { return slices.Contains(packaged, listed.Sum) })
	host := visitor(t, site)
	for _, count := range []int{changed, 0} {
		want := fmt.Sprintf("New and changed levels: %d of %d. Pictures and sounds: 0 of 0. World records: 3197.\n", count, count)
		if got := host.Run(harness.Binary(t, "berm"), "levels", "--download"); !strings.HasSuffix(got, want) {
			t.Errorf("it prints %q, want %q", got, want)
		}
		if asked := site.Requests("/levels/"); len(asked) != count {
			t.Errorf("it asked for %d levels, want %d", len(asked), count)
		}
	}
	if rows := times(t, host, "--all"); len(rows) < 3199 || rows["benetnashmars"] != "- - 35.20 yes" {
		t.Errorf("there are %d levels, and one has the row %q", len(rows), rows["benetnashmars"])
	}
	if asked := site.Requests(""); len(asked) > 0 {
		t.Errorf("listing the times asked the site for %v", asked)
	}
}

// BenchmarkDownload gets all 3,199 levels from a site that takes 50 ms over each answer.
func BenchmarkDownload(b *testing.B) {
	site, _ := realSite(b, func(lists.Level) bool { return false })
	site.Intercept(func(http.ResponseWriter, *http.Request) bool {
		time.Sleep(50 * time.Millisecond)
		return false
	})
	for b.Loop() {
		visitor(b, site).Run(harness.Binary(b, "berm"), "levels", "--download")
	}
}
