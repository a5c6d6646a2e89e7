package levels

import (
	"fmt"
	"math"
	"time"

	"berm/assets/library"
	"berm/game/level"
)

// NewFor is how long a level counts as new after it has turned up.
const NewFor = 14 * 24 * time.Hour

// Details is what takes a level's whole file to find out.
type Details struct {
	Version level.Version `json:"version"`
	Metres  int           `json:"metres"` // see [level.Level.RouteLength]
}

// reader works out details in the background, only for the levels that are asked about, and keeps them for the next start.
type reader struct {
	cache cache
	// asked is the keys that have been wanted since the last scan, so that a broken file is not read again and again.
	asked  map[string]bool
	wanted []wantedLevel

	loaded, busy bool
	unsaved      int // changes to the cache
}

type wantedLevel struct {
	key   string
	entry *library.Entry
}

// Details returns a level's details, or false while they are not known. Ask again when Checked has changed.
func (m *Manager) Details(e *library.Entry) (Details, bool) {
	r, key := &m.reader, e.Sum
	if e.Origin == library.Named { // no scan renews its sum, and it may be under an editor
		key = fmt.Sprint(m.Index.Version, e.Path)
	}
	details, known := r.cache.Details[key]
	if !known && !r.asked[key] {
		r.asked[key], r.wanted = true, append(r.wanted, wantedLevel{key, e})
	}
	return details, known
}

// Ref returns a level's id and version, or false while that is not known. Ask again when Checked has changed.
func (m *Manager) Ref(e *library.Entry) (level.Ref, bool) {
	details, known := m.Details(e)
	return level.Ref{ID: e.ID, Version: details.Version}, known
}

// Unread returns how many levels are waiting for their details.
func (m *Manager) Unread() int { return len(m.reader.wanted) }

// IsNew reports whether a level came with the latest download, or has turned up within [NewFor].
func (m *Manager) IsNew(l *Level, now time.Time) bool {
	return l.Listing.New || now.Sub(time.Unix(m.reader.cache.Arrived[l.ID], 0)) < NewFor
}

// readDetails starts on the next step of the work, unless one is under way.
func (m *Manager) readDetails() {
	const saveEvery = 1000 // so that quitting halfway through thousands loses little
	switch r := &m.reader; {
	case r.busy:
	case !r.loaded:
		m.loadCache()
	case m.Index.Done && (r.unsaved >= saveEvery || r.unsaved > 0 && len(r.wanted) == 0):
		m.saveCache()
	case len(r.wanted) > 0:
		m.readBatch()
	}
}

// step runs one step of the reader's work in the background.
func (m *Manager) step(work func() (then func())) {
	m.reader.busy = true
	m.background(func() func() {
		then := work()
		return func() {
			m.reader.busy = false
			then()
		}
	})
}

// readBatch reads the files that were asked about last, so that those in sight need not wait for thousands.
func (m *Manager) readBatch() {
	const size = 24
	r := &m.reader
	var batch []wantedLevel
	for len(r.wanted) > 0 && len(batch) < size {
		next := r.wanted[len(r.wanted)-1]
		r.wanted = r.wanted[:len(r.wanted)-1]
		if _, known := r.cache.Details[next.key]; !known { // it may have been wanted before the cache was loaded
			batch = append(batch, next)
		}
	}
	m.step(func() func() {
		found := map[string]Details{}
		for _, wanted := range batch {
			if m.ctx.Err() != nil {
				break
			}
			// Picking a broken level will say what is wrong with it. One that has changed is asked about again after the next scan.
			loaded, err := wanted.entry.Load()
			if err == nil && (loaded.Sum == wanted.entry.Sum || loaded.Origin == library.Named) {
				found[wanted.key] = Details{loaded.Track.Ref.Version, int(math.Round(min(loaded.Track.Level.RouteLength(), math.MaxInt32)))}
			}
		}
		return func() {
			for key, details := range found {
				r.cache.Details[key] = details
				r.unsaved++
			}
			m.Checked++
		}
	})
}
