//go:build e2e && linux

package bench_test

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// table is the result, as rows of Markdown.
type table struct{ rows [][]string }

// add adds a row whose target is Berm's alone. Stock is empty where X-Moto cannot do the work.
func (t *table) add(work, stock, berm, target string, met bool) {
	t.rows = append(t.rows, []string{work, stock, berm, "", target, verdict(met)})
}

// ratio adds a row whose target is to be some times cheaper than X-Moto.
func (t *table) ratio(work string, stock, berm time.Duration, target float64) {
	ratio := float64(stock) / float64(berm)
	t.rows = append(t.rows, []string{
		work, short(stock), short(berm), fmt.Sprintf("%.1f×", ratio), fmt.Sprint(target, "×"), verdict(ratio >= target),
	})
}

// atMost adds a row whose target is a time. Stock is zero where X-Moto cannot do the work.
func (t *table) atMost(work string, stock, berm, target time.Duration) {
	t.add(work, short(stock), short(berm), short(target), berm <= target)
}

func (t *table) print(w io.Writer) {
	fmt.Fprint(w, "\n| Work | X-Moto | Berm | Ratio | Target | Met |\n|---|---|---|---|---|---|\n")
	for _, row := range t.rows {
		fmt.Fprintf(w, "| %s |\n", strings.Join(row, " | "))
	}
	fmt.Fprintln(w)
}

func verdict(met bool) string {
	if met {
		return "yes"
	}
	return "**no**"
}

// short writes a time to three digits, and nothing for zero.
func short(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < time.Millisecond:
		return fmt.Sprintf("%.3g µs", d.Seconds()*1e6)
	case d < time.Second:
		return fmt.Sprintf("%.3g ms", d.Seconds()*1e3)
	}
	return fmt.Sprintf("%.3g s", d.Seconds())
}

func percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }
