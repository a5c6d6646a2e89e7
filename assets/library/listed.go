package library

import (
	"context"
	"slices"

	"berm/assets/xmoto/lists"
	"berm/game/level"
)

// Listing returns a level's ratings and pack from X-Moto's lists, or false if they have none for this copy.
func (c *Catalogue) Listing(e *Entry) (lists.Level, bool) {
	if listed, ok := c.Lists.Levels[e.ID]; ok && e.isXMotos(c.Lists) {
		return listed, true
	}
	return lists.Level{}, false
}

// Record returns the world record on a level, which is zero if X-Moto's lists have none for this copy.
func (c *Catalogue) Record(e *Entry) lists.Record {
	if !e.isXMotos(c.Lists) {
		return lists.Record{}
	}
	return c.Lists.Records[e.ID]
}

// isXMotos reports whether X-Moto has this file, or lists it. Its data names only ids, and counts for no other.
func (e *Entry) isXMotos(listed lists.Lists) bool {
	return e.Origin == Packaged || e.Origin == Downloaded || listed.HasFile(e.ID, e.Sum)
}

// Record is like [Catalogue.Record] for one version of a level, whichever file that is in.
// It waits for the lists, and for the scan only if the usual copy is not that version.
func (l *Library) Record(ctx context.Context, on level.Ref) lists.Record {
	select {
	case <-l.listsRead:
	case <-ctx.Done():
	}
	listed := l.Catalogue().Lists
	record, ok := listed.Records[on.ID]
	if !ok {
		return lists.Record{}
	}
	counts := func(e Entry) bool {
		if !e.isXMotos(listed) {
			return false
		}
		version, err := l.Version(e.File)
		return err == nil && version == on.Version
	}
	if usual, err := l.Find(ctx, on.ID); err == nil && counts(usual) {
		return record
	}
	if copies, _ := l.copies(ctx, on.ID); slices.ContainsFunc(copies, counts) {
		return record
	}
	return lists.Record{}
}
