package records

import (
	"cmp"
	"path/filepath"
	"time"

	"berm/config"
	"berm/ui/locale"
)

const (
	statsName    = "statistics.json"
	statsVersion = 1
	marksName    = "marks.json"
	marksVersion = 1
)

// History is what one player has done with each level, whatever its version: their statistics, favourites
// and blacklist. A change shows at once, and is stored by [History.Save]. It is safe for concurrent use.
type History struct {
	stats   sharedFile[statsFile]
	marks   sharedFile[marksFile]
	servers sharedFile[serversFile]
}

// OpenHistory reads a profile's history. A guest's lasts until the game ends. The result is usable
// even with an error, which names a file that could not be read. That file is left as it is.
func OpenHistory(dirs config.Dirs, of Profile) (*History, error) {
	h := &History{}
	h.stats.version, h.stats.empty = statsVersion, func() statsFile { return statsFile{Version: statsVersion} }
	h.marks.version, h.marks.empty = marksVersion, func() marksFile { return marksFile{Version: marksVersion} }
	h.servers.version, h.servers.empty = serversVersion, func() serversFile { return serversFile{Version: serversVersion} }
	if folder := bookFolder(dirs, of.ID); !of.Guest {
		h.stats.path, h.marks.path = filepath.Join(folder, statsName), filepath.Join(folder, marksName)
		h.servers.path = filepath.Join(folder, serversName)
	}
	return h, cmp.Or(h.stats.load(), h.marks.load(), h.servers.load())
}

// Save stores the changes so far, and waits for the disk. After an error they hold until the game ends, or a later Save works.
func (h *History) Save() error {
	if err := cmp.Or(h.stats.save(), h.marks.save(), h.servers.save()); err != nil {
		return locale.Errorf("your statistics and favourites were not saved: %s", err)
	}
	return nil
}

// put sets a key of a map that may be nil, as one is that a file leaves out.
func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

// Stats is how much a player has ridden one level, or several.
type Stats struct {
	// Tries counts those that were left too, so it may be more than the next three together.
	Tries    int       `json:"tries"`
	Finishes int       `json:"finishes,omitempty"`
	Crashes  int       `json:"crashes,omitempty"`
	Restarts int       `json:"restarts,omitempty"`
	Ticks    int       `json:"hundredths"`           // the time ridden
	Last     time.Time `json:"last_played,omitzero"` // zero if not known
}

// Plus returns the sum of two, with the later of their dates.
func (s Stats) Plus(other Stats) Stats { return s.merge(other, func(a, b int) int { return a + b }) }

func (s Stats) merge(other Stats, count func(a, b int) int) Stats {
	if other.Last.After(s.Last) {
		s.Last = other.Last
	}
	return Stats{
		Tries: count(s.Tries, other.Tries), Finishes: count(s.Finishes, other.Finishes), Crashes: count(s.Crashes, other.Crashes),
		Restarts: count(s.Restarts, other.Restarts), Ticks: count(s.Ticks, other.Ticks), Last: s.Last,
	}
}

// statsFile is one player's statistics.json.
type statsFile struct {
	Version int              `json:"version"`
	Levels  map[string]Stats `json:"levels,omitempty"` // ridden in Berm, by id
	// Imported is kept apart, by source and id, so that importing again replaces it and doubles nothing.
	Imported map[string]map[string]Stats `json:"imported,omitempty"`
}

// Count adds a try to a level's statistics.
func (h *History) Count(id string, try Stats) {
	h.stats.edit(func(f *statsFile) { put(&f.Levels, id, f.Levels[id].Plus(try)) })
}

// ImportStats takes over all that a source, such as one installation of X-Moto, has counted for each level.
// Its counts only ever grow, so the same source may be imported any number of times, also from an older copy.
func (h *History) ImportStats(source string, levels map[string]Stats) {
	h.stats.edit(func(f *statsFile) {
		known := f.Imported[source]
		for id, offered := range levels {
			put(&known, id, known[id].merge(offered, func(a, b int) int { return max(a, b) }))
		}
		put(&f.Imported, source, known)
	})
}

// Stats returns a level's statistics.
func (h *History) Stats(id string) (sum Stats) {
	h.stats.view(func(f *statsFile) {
		sum = f.Levels[id]
		for _, imported := range f.Imported {
			sum = sum.Plus(imported[id])
		}
	})
	return sum
}

// AllStats returns the statistics of every level that has been played, by id, and their total.
func (h *History) AllStats() (levels map[string]Stats, total Stats) {
	add := func(counted map[string]Stats) {
		for id, stats := range counted {
			levels[id], total = levels[id].Plus(stats), total.Plus(stats)
		}
	}
	h.stats.view(func(f *statsFile) {
		levels = make(map[string]Stats, len(f.Levels))
		add(f.Levels)
		for _, imported := range f.Imported {
			add(imported)
		}
	})
	return levels, total
}
