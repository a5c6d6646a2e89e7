package app

import (
	"context"
	"errors"

	"berm/assets/library"
	"berm/client/levels"
	"berm/client/menus/replays"
	"berm/game/level"
	"berm/game/replay"
)

func (a *app) openReplays() {
	replays.List(a.Window, a.records.Archive(), a.levels, func(path string) {
		a.watch(func() (*replay.Replay, error) { return replay.ReadFile(path) })
	})
}

// watch reads a replay and its level, and plays it.
func (a *app) watch(read func() (*replay.Replay, error)) {
	var run *replay.Replay
	from := a.levels.Collection()
	a.load(func() (loaded *library.Loaded, err error) {
		if run, err = read(); err != nil {
			return nil, err
		}
		return levelOf(a.Context(), run, from)
	}, func(course *levels.Prepared) { a.play(course, run) })
}

// levelOf loads the version of the level that a replay was made on or, if that is gone, the present one.
func levelOf(ctx context.Context, run *replay.Replay, from *levels.Collection) (*library.Loaded, error) {
	loaded, err := from.Library.LoadRef(ctx, level.Ref{ID: run.Level, Version: run.Version})
	if errors.Is(err, library.ErrOtherVersion) {
		return from.Library.Load(ctx, run.Level)
	}
	return loaded, err
}

func (a *app) play(course *levels.Prepared, run *replay.Replay) {
	replays.Play(a.Window, a.stage, replays.Show{Run: run, Course: course, Colour: a.seats.Palette.Colour(0), Ride: func() { a.ride(course.Loaded.Load, run) }})
}
