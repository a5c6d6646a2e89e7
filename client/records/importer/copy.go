package importer

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/assets/xmoto/database"
	"berm/client/levels"
	"berm/client/records"
	"berm/game/replay"
)

// Target is where one profile's data goes.
type Target struct {
	Book    *records.Book
	History *records.History
}

// Result counts what one profile has in X-Moto, and now in Berm.
type Result struct {
	Times, Ghosts, Tries, Favourites, Blacklisted int
	// Improved counts the times that Berm did not have, or had slower.
	Improved int
}

// Copy stores each profile's data in its target, and the database's records and ratings if they would not
// be found otherwise. The installation has the levels that X-Moto came with. Copy is slow.
func (s *Source) Copy(ctx context.Context, install *xmoto.Install, targets []Target) ([]Result, error) {
	folder := filepath.Dir(s.Path)
	// X-Moto's times name only ids. They are on its own copies, whichever Berm would ride.
	xmotos := library.Open(library.Sources{Install: &xmoto.Install{System: install.System, Pack: install.Pack, User: folder}})
	defer xmotos.Close()
	replays := replaysIn(filepath.Join(folder, "Replays"))
	var failures []error
	results := make([]Result, len(targets))
	for i, from := range s.Profiles {
		var times []records.Time
		finished := slices.Sorted(maps.Keys(from.Finishes))
		xmotos.LearnVersions(ctx, finished)
		for _, id := range finished {
			best := records.Time{Level: id, Version: xmotos.XMotoVersion(ctx, id), Ticks: from.Finishes[id][0].Ticks}
			for _, slower := range from.Finishes[id][1:] {
				best.Slower = append(best.Slower, slower.Ticks)
			}
			times = append(times, best)
		}
		if ctx.Err() != nil { // the versions are then unknown
			return nil, ctx.Err()
		}
		result, to := &results[i], targets[i]
		failures = append(failures, copyTimes(from, times, replays, to.Book, result), copyHistory(from, to.History, result))
	}
	if !sameFile(s.Path, install.DatabasePath()) {
		failures = append(failures, levels.KeepImportedLists(s.dirs, s.contents.Lists))
	}
	return results, cmp.Or(failures...)
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // a file that is missing is like no other
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// finish is all that links a time to its replay.
type finish struct {
	level, player string
	ticks         int
}

// replaysIn returns the paths of the finished runs in a folder, which may be missing.
func replaysIn(folder string) map[finish]string {
	paths := map[finish]string{}
	for _, found := range records.ListFolder(folder) {
		if found.Err == nil && found.Finished {
			paths[finish{found.Level, found.Player, found.Time}] = found.Path
		}
	}
	return paths
}

func copyTimes(from *database.Profile, times []records.Time, replays map[finish]string, book *records.Book, result *Result) (err error) {
	result.Times = len(times)
	result.Improved, err = book.Import(times)
	if err != nil {
		return err
	}
	for _, best := range times {
		run := quickestRun(from, best.Level, replays)
		if run == nil {
			continue
		}
		if err := book.ImportRun(best.Ref(), run); err != nil {
			return err
		}
		result.Ghosts++
	}
	return nil
}

// quickestRun returns the replay of the quickest finish that has one that can be read, or nil.
func quickestRun(of *database.Profile, id string, replays map[finish]string) *replay.Replay {
	for _, finished := range of.Finishes[id] {
		// A replay has its time as a float, in seconds, so the two may round apart.
		for _, ticks := range [...]int{finished.Ticks, finished.Ticks + 1, finished.Ticks - 1} {
			if path, ok := replays[finish{id, of.Name, ticks}]; ok {
				if run, err := replay.ReadFile(path); err == nil {
					return run
				}
			}
		}
	}
	return nil
}

func copyHistory(from *database.Profile, history *records.History, result *Result) error {
	for installation, byLevel := range from.Stats {
		stats := make(map[string]records.Stats, len(byLevel))
		for id, s := range byLevel {
			stats[id] = records.Stats{
				Tries: s.Tries, Finishes: s.Finishes, Crashes: s.Crashes, Restarts: s.Restarts, Ticks: s.Ticks, Last: s.Last,
			}
			result.Tries += s.Tries
		}
		history.ImportStats("xmoto:"+installation, stats)
	}
	history.ImportMarks(records.Favourite, from.Favourites)
	history.ImportMarks(records.Blacklisted, from.Blacklist)
	result.Favourites, result.Blacklisted = len(from.Favourites), len(from.Blacklist)
	return history.Save()
}
