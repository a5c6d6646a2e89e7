// Package library is the catalogue of all the levels that Berm knows: its own,
// those of an installation of X-Moto, the user's, and files named one by one.
package library

import (
	"context"
	"slices"
	"sync"

	"berm/assets/xmoto/lists"
)

// Catalogue is what is known at one moment. It never changes.
type Catalogue struct {
	Entries  []Entry // one for each id
	Problems []error // each names a file and what is wrong with it
	Done     bool    // the scan is over
	// Version grows with each change, so a menu need only rebuild when it differs.
	Version int
	// Lists is by id alone. [Catalogue.Listing] and [Catalogue.Record] know which copy of a level it is about.
	Lists lists.Lists
}

// Library scans its sources on a goroutine of its own. It is safe for concurrent use.
type Library struct {
	sources Sources
	scans   sync.WaitGroup
	// listsRead is closed, by gotLists, when a scan first has the lists or the library is closed.
	listsRead chan struct{}
	gotLists  func()

	mu       sync.Mutex
	scanned  *findings
	named    []Entry                 // these outrank the scanned levels
	fetched  []Entry                 // the latest that Keep was given, which a scan may not have come to
	versions map[string]knownVersion // by File.Path
	lists    lists.Lists
	done     bool
	version  int
	stop     context.CancelFunc
	changed  sync.Cond // tells of each change, and of each new waiter
	waiters  int       // for the scan to go further
	deferred bool
}

// Open starts to scan and returns at once. The catalogue grows as the scan goes.
func Open(sources Sources) *Library {
	l := &Library{sources: sources, scanned: newFindings(), stop: func() {}}
	l.changed.L = &l.mu
	l.versions, l.listsRead = map[string]knownVersion{}, make(chan struct{})
	l.gotLists = sync.OnceFunc(func() { close(l.listsRead) })
	l.start(l.scanned)
	return l
}

// Close stops the scan. The installation remains the caller's to close.
func (l *Library) Close() {
	l.update(context.Background(), func() {
		l.stop()
		l.done = true
	})
	l.gotLists()
	l.scans.Wait()
}

// Catalogue returns what has been found so far, without waiting.
func (l *Library) Catalogue() Catalogue {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.catalogue()
}

func (l *Library) catalogue() Catalogue {
	c := Catalogue{slices.Clip(l.scanned.entries), slices.Clip(l.scanned.problems), l.done, l.version, l.lists}
	if len(l.named) > 0 {
		c.Entries = slices.DeleteFunc(slices.Clone(c.Entries), func(e Entry) bool { return l.namedIndex(e.ID) >= 0 })
		c.Entries = append(c.Entries, l.named...)
	}
	return c
}

// Defer sets whether the scan goes only as far as somebody waits for, and leaves the processor to more urgent work.
func (l *Library) Defer(deferred bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if deferred != l.deferred { // the game says so in every frame
		l.deferred = deferred
		l.changed.Broadcast()
	}
}

// Wait returns the catalogue once the scan is over.
func (l *Library) Wait(ctx context.Context) (Catalogue, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := l.await(ctx, func() bool { return l.done }); err != nil {
		return Catalogue{}, err
	}
	return l.catalogue(), nil
}

// await lets the scan go on until a condition holds. The caller has the lock.
func (l *Library) await(ctx context.Context, holds func() bool) error {
	l.waiters++
	defer func() { l.waiters-- }()
	l.changed.Broadcast()
	defer context.AfterFunc(ctx, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.changed.Broadcast()
	})()
	for !holds() {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		l.changed.Wait()
	}
	return nil
}

// update makes a change and announces it, unless its scan has been stopped.
func (l *Library) update(ctx context.Context, change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if ctx.Err() == nil {
		change()
		l.announce()
	}
}

func (l *Library) announce() {
	l.version++
	l.changed.Broadcast()
}
