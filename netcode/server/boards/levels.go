package boards

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"berm/game/level"
	"berm/game/plain"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
)

// cachedLevels is how many levels are kept ready to ride.
const cachedLevels = 8

// loadedLevel is a level that is ready to ride and to hand out.
type loadedLevel struct {
	track *world.Track
	file  action.LevelFile
}

// levelCache has the levels that were loaded last.
type levelCache []*loadedLevel

func describe(track *world.Track) action.ServerLevel {
	name := cmp.Or(plain.Label(track.Level.Name, action.MaxTitle), plain.Label(track.Ref.ID, action.MaxTitle))
	return action.ServerLevel{Level: track.Ref, Name: name, Author: plain.Label(track.Level.Author, action.MaxTitle)}
}

// load returns one version of a level, or the usual copy. If the server lacks it, the error is a refusal.
func (s *Store) load(ctx context.Context, ref level.Ref) (*loadedLevel, error) {
	if err := s.loading.take(ctx); err != nil {
		return nil, err
	}
	defer s.loading.release()
	if at := slices.IndexFunc(s.loaded, func(l *loadedLevel) bool { return l.track.Ref == ref }); at >= 0 {
		return s.loaded[at], nil
	}
	track, file, err := s.loadAfresh(ctx, ref)
	if err != nil {
		return nil, err
	}
	loaded := &loadedLevel{track, action.NewLevelFile(track.Ref, file)}
	others := slices.DeleteFunc(s.loaded, func(l *loadedLevel) bool { return l.track.Ref == track.Ref })
	s.loaded = append(others[max(len(others)+1-cachedLevels, 0):], loaded)
	return loaded, nil
}

// forgetLevels empties the cache, after a level has gone.
func (s *Store) forgetLevels() {
	_ = s.loading.take(context.Background()) // it fails only with its context
	defer s.loading.release()
	s.loaded = nil
}

func (s *Store) loadAfresh(ctx context.Context, ref level.Ref) (*world.Track, []byte, error) {
	accepted, file, missing := level.Ref{ID: ref.ID}, []byte(nil), action.RunUnknownLevel
	err := s.read(ctx, func(t *tx) {
		t.scan(`SELECT version, file FROM offers WHERE level = ? AND accepted = 1`, args{ref.ID}, blob(accepted.Version[:]), &file)
	})
	switch {
	case file == nil:
	case accepted.Matches(ref):
		track, err := prepareOffered(file)
		return track, file, err
	default:
		missing = action.RunOtherVersion
	}
	if base := s.options.Levels; base != nil {
		if track, file, err := base.Load(ref); err == nil && track.Ref.Matches(ref) {
			return track, file, nil
		}
		if s.hasID(ref.ID) {
			missing = action.RunOtherVersion
		}
	}
	return nil, nil, cmp.Or[error](err, refusal(missing))
}

// hasID reports whether any of the levels that did not come from players has an id.
func (s *Store) hasID(id string) bool {
	return s.options.Levels != nil && slices.ContainsFunc(s.options.Levels.List(), func(l race.Listing) bool { return l.ID == id })
}

// own returns all the levels that are listed to players, by name, without their records.
func (s *Store) own(ctx context.Context) (levels []action.ServerLevel, err error) {
	err = s.read(ctx, func(t *tx) { levels = all(t, levelFields, selectLevels+`offers WHERE accepted = 1`) })
	if accepted := levels; s.options.Own != nil {
		for _, l := range s.options.Own(ctx) {
			hidden := slices.ContainsFunc(accepted, func(a action.ServerLevel) bool { return a.Level.ID == l.Level.ID })
			if !hidden && action.ValidLevelID(l.Level.ID) {
				l.Name, l.Author = plain.Label(cmp.Or(l.Name, l.Level.ID), action.MaxTitle), plain.Label(l.Author, action.MaxTitle)
				levels = append(levels, l)
			}
		}
	}
	slices.SortFunc(levels, func(a, b action.ServerLevel) int {
		return cmp.Or(cmp.Compare(action.NameKey(a.Name), action.NameKey(b.Name)), cmp.Compare(a.Level.ID, b.Level.ID))
	})
	return levels, err
}

// OwnLevels returns count of the levels that the server hands out, after the first skip, and the level of the week.
func (s *Store) OwnLevels(ctx context.Context, skip, count int) (*action.Levels, error) {
	own, err := s.own(ctx)
	if err != nil {
		return nil, err
	}
	rest := own[min(max(skip, 0), len(own)):]
	page := &action.Levels{Total: len(own), Levels: rest[:min(count, len(rest))]}
	page.Week, err = s.week(ctx, own)
	if err != nil {
		return nil, err
	}
	return page, s.read(ctx, func(t *tx) {
		for i := range page.Levels {
			t.addRecord(&page.Levels[i])
		}
	})
}

// handOut returns the file of an own level or of the level of the week. For any other it returns one that refuses.
func (s *Store) handOut(ctx context.Context, ref level.Ref) *action.LevelFile {
	own, _ := s.own(ctx) // what cannot be read is refused
	if !slices.ContainsFunc(own, func(l action.ServerLevel) bool { return l.Level == ref }) {
		if week, _ := s.week(ctx, own); week.Level != ref {
			return &action.LevelFile{}
		}
	}
	loaded, err := s.load(ctx, ref)
	if err != nil {
		return &action.LevelFile{}
	}
	return &loaded.file
}

// RaceLevels returns the levels of the options, which must not be nil, together with the accepted ones.
func (s *Store) RaceLevels() race.Levels { return raceLevels{s.options.Levels, s} }

type raceLevels struct {
	race.Levels
	store *Store
}

func (l raceLevels) List() []race.Listing {
	listings := slices.Clone(l.Levels.List())
	var ids []string
	// If the boards fail, the races go on without these.
	_ = l.store.read(context.Background(), func(t *tx) { ids = all(t, single[string], `SELECT level FROM offers WHERE accepted = 1`) })
	for _, id := range ids {
		if !slices.ContainsFunc(listings, func(listed race.Listing) bool { return listed.ID == id }) {
			listings = append(listings, race.Listing{ID: id})
		}
	}
	return listings
}

func (l raceLevels) Load(ref level.Ref) (*world.Track, []byte, error) {
	track, file, err := l.Levels.Load(ref)
	if err == nil {
		return track, file, nil
	}
	track, file, lacking := l.store.loadAfresh(context.Background(), ref)
	if errors.As(lacking, new(refusal)) {
		return nil, nil, err
	}
	return track, file, lacking
}
