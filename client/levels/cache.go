package levels

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"time"

	"berm/assets/library"
	"berm/config"
)

const cacheVersion = 1

// cache is level-details.json. One that is damaged or of another version counts as empty, and one that cannot be saved costs only time.
type cache struct {
	Version int                `json:"version"`
	Details map[string]Details `json:"details"` // by the sum of the level's file, so a changed file has none
	// Arrived is when each id was first listed, in Unix seconds. It is 0 for those of the very first scan.
	Arrived map[string]int64 `json:"arrived"`
}

func newCache() cache {
	return cache{Version: cacheVersion, Details: map[string]Details{}, Arrived: map[string]int64{}}
}

func (m *Manager) cachePath() string { return filepath.Join(m.dirs.Data, "level-details.json") }

func (m *Manager) loadCache() {
	m.step(func() func() {
		var stored cache
		data, err := os.ReadFile(m.cachePath())
		if err != nil || json.Unmarshal(data, &stored) != nil || stored.Version != cacheVersion {
			stored = cache{}
		}
		return func() {
			maps.Copy(m.reader.cache.Details, stored.Details)
			maps.Copy(m.reader.cache.Arrived, stored.Arrived)
			m.reader.loaded = true
			m.noteArrivals()
			m.Checked++
		}
	})
}

// noteArrivals dates the levels that have never been listed before.
func (m *Manager) noteArrivals() {
	r := &m.reader
	if !r.loaded || !m.Index.Done {
		return
	}
	now := time.Now().Unix()
	if len(r.cache.Arrived) == 0 {
		now = 0
	}
	for _, l := range m.Index.Levels {
		if _, seen := r.cache.Arrived[l.ID]; !seen && l.Origin != library.Named {
			r.cache.Arrived[l.ID] = now
			r.unsaved++
		}
	}
}

// saveCache leaves out the details of files that have gone.
func (m *Manager) saveCache() {
	r, index := &m.reader, m.Index
	known, saved := maps.Clone(r.cache.Details), newCache()
	saved.Arrived, r.unsaved = maps.Clone(r.cache.Arrived), 0
	m.step(func() func() {
		for _, l := range index.Levels {
			if details, ok := known[l.Sum]; ok {
				saved.Details[l.Sum] = details
			}
		}
		data, _ := json.Marshal(saved) // strings and numbers cannot fail
		_ = config.WriteFile(m.cachePath(), data)
		return func() {}
	})
}
