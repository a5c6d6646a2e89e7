package library

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"berm/game/level"
)

// knownVersion is the version of a file, for as long as that does not change.
type knownVersion struct {
	Stamp   stamp
	Version level.Version
}

// Version returns the version of a level's file as it is now. It reads the file only if that has changed.
func (l *Library) Version(f File) (level.Version, error) {
	now := f.stat() // first, so that a change during the read is noticed next time
	l.mu.Lock()
	known, ok := l.versions[f.Path]
	l.mu.Unlock()
	if ok && known.Stamp == now {
		return known.Version, nil
	}
	data, err := f.Bytes()
	if err != nil {
		return level.Version{}, err
	}
	parsed, err := parse(data, f.install)
	if err != nil {
		return level.Version{}, f.Problem(err)
	}
	known = knownVersion{now, parsed.Version()}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.versions[f.Path] = known
	return known.Version, nil
}

// LearnVersions prepares for questions about many levels. A version takes a level's whole file to work out,
// so this uses all processors, and keeps the answers beside the index for the next time.
func (l *Library) LearnVersions(ctx context.Context, ids []string) {
	const cacheVersion = 1
	var path string
	if l.sources.Index != "" {
		path = filepath.Join(filepath.Dir(l.sources.Index), "level-versions.cache")
	}
	stored, _ := readCache[map[string]knownVersion](path, cacheVersion)
	l.mu.Lock()
	maps.Copy(l.versions, stored)
	l.mu.Unlock()

	var files []File
	for _, id := range ids {
		copies, _ := l.copies(ctx, id)
		if len(copies) > 0 && copies[0].Origin != Builtin { // Berm's own have no dates
			files = append(files, copies[0].File)
		}
	}
	for range inParallel(files, func(f File) level.Version {
		version, _ := l.Version(f) // whoever asks about that level gets the error
		return version
	}) {
		if ctx.Err() != nil {
			return
		}
	}

	learnt := map[string]knownVersion{}
	maps.Copy(learnt, stored) // they may be another player's levels
	l.mu.Lock()
	for _, f := range files {
		if known, ok := l.versions[f.Path]; ok {
			learnt[f.Path] = known
		}
	}
	l.mu.Unlock()
	if !maps.Equal(learnt, stored) {
		writeCache(path, cacheVersion, learnt)
	}
}

// InstalledVersion returns the version that a time or record with only an id counts for: that of the level
// in the usual places or, failing that, of a file that the user has named. Only without either is it of a copy that somebody has sent.
func (l *Library) InstalledVersion(ctx context.Context, id string) (level.Version, error) {
	copies, err := l.copies(ctx, id)
	if err != nil {
		return level.Version{}, err
	}
	at := slices.IndexFunc(copies, func(e Entry) bool { return e.Origin != Named && e.Origin != Fetched })
	return l.Version(copies[max(at, 0)].File)
}

// PackagedVersion returns the version of the copy that comes with X-Moto, or zero if none can be read.
func (l *Library) PackagedVersion(id string) level.Version {
	return l.firstVersion(context.Background(), id, func(e Entry) bool { return e.Origin == Packaged })
}

// XMotoVersion returns the version of the copy that X-Moto would ride, or zero if it has none that can be read.
// It is for a library of X-Moto's folders alone, in which that is the first copy that is not Berm's own.
func (l *Library) XMotoVersion(ctx context.Context, id string) level.Version {
	return l.firstVersion(ctx, id, func(e Entry) bool { return e.Origin != Builtin })
}

func (l *Library) firstVersion(ctx context.Context, id string, wanted func(Entry) bool) level.Version {
	copies, _ := l.copies(ctx, id)
	at := slices.IndexFunc(copies, wanted)
	if at < 0 {
		return level.Version{}
	}
	version, _ := l.Version(copies[at].File)
	return version
}

// LoadRef loads one version of a level, from whichever copy has it: also from a fetched
// one, or one that another of its id hides. For an unknown version it loads the usual copy.
func (l *Library) LoadRef(ctx context.Context, ref level.Ref) (*Loaded, error) {
	usual, err := l.Load(ctx, ref.ID)
	if err == nil && usual.Track.Ref.Matches(ref) {
		return usual, nil
	}
	copies, missing := l.copies(ctx, ref.ID)
	if missing != nil {
		return nil, missing
	}
	for _, entry := range copies {
		if version, err := l.Version(entry.File); err == nil && ref.Matches(level.Ref{ID: entry.ID, Version: version}) {
			return entry.Load()
		}
	}
	if err != nil && ref.Version.IsZero() {
		return nil, err
	}
	return nil, &IDError{ID: ref.ID, Err: ErrOtherVersion}
}

// copies returns every file that has an id, the usual one first, once the scan is over.
func (l *Library) copies(ctx context.Context, id string) ([]Entry, error) {
	if _, err := l.Wait(ctx); err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	var copies []Entry
	if at := l.namedIndex(id); at >= 0 {
		copies = append(copies, l.named[at])
	}
	if at, ok := l.scanned.byID[id]; ok {
		copies = append(copies, l.scanned.entries[at])
	}
	copies = append(copies, l.scanned.hidden[id]...)
	for _, entry := range l.fetched {
		if entry.ID == id {
			copies = append(copies, entry)
		}
	}
	if len(copies) == 0 {
		return nil, &IDError{ID: id, Err: ErrUnknown}
	}
	return copies, nil
}
