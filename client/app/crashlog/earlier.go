package crashlog

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// Limits of the logs of games that have ended.
const (
	MaxLogs  = 10
	MaxBytes = 1 << 20 // of each. The goroutine that crashed comes first.
)

// Report is how an earlier game ended badly.
type Report struct {
	Path   string // of its log
	When   time.Time
	Opened bool   // its window had opened
	Error  string // the first line of the error that ended it, or "" if it crashed
}

// Refused reports whether the game did not crash, but said why it could not start.
func (r Report) Refused() bool { return r.Error != "" && !r.Opened }

// collect looks through the logs of the games that have ended. A file that cannot be read or removed is left for another time.
func (l *Log) collect(folder string) {
	ours := regexp.MustCompile(`^\d{4}-\d\d-\d\d_\d{6}_\w{4}$`) // the player may have put other files there
	entries, _ := os.ReadDir(folder)
	var names []string
	for _, entry := range entries {
		extension := filepath.Ext(entry.Name())
		name := strings.TrimSuffix(entry.Name(), extension)
		if ours.MatchString(name) && (extension == logSuffix || extension == lockSuffix) {
			names = append(names, filepath.Join(folder, name))
		}
	}
	var failures []Report
	for _, name := range slices.Compact(names) {
		if report, failed := l.examine(name); failed {
			failures = append(failures, report)
		}
	}
	slices.SortStableFunc(failures, func(a, b Report) int { return a.When.Compare(b.When) })
	for _, old := range failures[:max(len(failures)-MaxLogs, 0)] {
		_ = os.Remove(old.Path) // its lock file, if it has one, goes with the others that were claimed
	}
}

// examine returns the failure in a log, and claims it if nobody has told of it. The name has no suffix.
func (l *Log) examine(name string) (report Report, failed bool) {
	if _, err := os.Stat(name + lockSuffix); err != nil {
		return read(name + logSuffix)
	}
	lock := flock.New(name + lockSuffix)
	if free, _ := lock.TryLock(); !free {
		return Report{}, false
	}
	report, failed = read(name + logSuffix)
	if !failed {
		_ = os.Remove(name + logSuffix)
		_ = discard(lock)
		return Report{}, false
	}
	l.claimed = append(l.claimed, lock)
	if l.Earlier == nil || !report.When.Before(l.Earlier.When) {
		l.Earlier = &report
	}
	return report, true
}

// read returns the failure in the log of a game that has ended, and cuts the log down to size.
func read(path string) (report Report, failed bool) {
	file, err := os.Open(path)
	if err != nil {
		return Report{}, false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return Report{}, false
	}
	if info.Size() > MaxBytes && os.Truncate(path, MaxBytes) == nil {
		_ = os.Chtimes(path, time.Time{}, info.ModTime())
	}
	text, _ := io.ReadAll(io.LimitReader(file, MaxBytes))
	report = Report{Path: path, When: info.ModTime()}
	for line := range strings.Lines(string(text)) {
		report.Opened = report.Opened || line == openedNote
		// A file may end in zeros after a power cut.
		if line := strings.Trim(line, "\x00\r\n"); line != "" && !strings.HasPrefix(line, notePrefix) {
			if cause, isError := strings.CutPrefix(line, errorPrefix); isError {
				report.Error = cause
			}
			return report, true
		}
	}
	return Report{}, false
}
