package library

import (
	"context"
	"sync"

	"berm/game/plain"
)

// findings is what one scan has found. Its slices are only ever appended to.
type findings struct {
	entries  []Entry
	byID     map[string]int // in entries
	problems []error
	hidden   map[string][]Entry // by id: those that an earlier one hides
}

func newFindings() *findings { return &findings{byID: map[string]int{}, hidden: map[string][]Entry{}} }

// Rescan looks for files that have come, gone or changed, and returns at once.
// The catalogue keeps its entries until the new ones are all known.
func (l *Library) Rescan() { l.start(newFindings()) }

func (l *Library) start(into *findings) {
	ctx, stop := context.WithCancel(context.Background())
	l.update(context.Background(), func() {
		l.stop()
		l.stop, l.done = stop, false
	})
	l.scans.Go(func() { l.scan(ctx, into) })
}

func (l *Library) scan(ctx context.Context, into *findings) {
	var listing sync.WaitGroup
	listing.Go(func() { l.readLists(ctx) })
	defer listing.Wait()
	known, files := readIndex(l.sources.Index), l.sources.files()
	defer known.save(files)
	l.mu.Lock()
	into.reserve(len(files))
	l.mu.Unlock()
	for found := range inParallel(files, known.describe) {
		known.note(found)
		if ctx.Err() != nil {
			return
		}
		l.mu.Lock()
		into.add(found.Entry, found.err)
		if into == l.scanned {
			l.announce()
		}
		for l.deferred && l.waiters == 0 && ctx.Err() == nil {
			l.changed.Wait()
		}
		l.mu.Unlock()
	}
	listing.Wait()
	l.update(ctx, func() { l.scanned, l.done = into, true })
}

func (l *Library) readLists(ctx context.Context) {
	if l.sources.Lists == nil {
		l.gotLists()
		return
	}
	read := l.sources.Lists(ctx)
	l.update(ctx, func() {
		l.lists = read
		l.gotLists()
	})
}

// reserve makes room for the entries of a scan that has found nothing yet.
func (s *findings) reserve(files int) {
	s.entries, s.byID = make([]Entry, 0, files), make(map[string]int, files)
}

func (s *findings) add(entry Entry, err error) {
	if err != nil {
		s.problems = append(s.problems, err)
		return
	}
	first, taken := s.byID[entry.ID]
	if !taken {
		s.byID[entry.ID] = len(s.entries)
		s.entries = append(s.entries, entry)
		return
	}
	s.hidden[entry.ID] = append(s.hidden[entry.ID], entry)
	if entry.Origin == Own { // for the others it is an ordinary update
		clash := &DuplicateError{ID: entry.ID, First: plain.Line(s.entries[first].Path)}
		s.problems = append(s.problems, entry.Problem(clash))
	}
}
