// Package download is the game's use of X-Moto's site: asking the player's
// consent, the screen that gets new levels, and fetching a record's replay.
package download

import (
	"context"
	"errors"

	"berm/assets/xmoto/site"
	"berm/client/explain"
	"berm/client/levels"
	"berm/client/prefs"
	"berm/client/window"
	"berm/config"
	"berm/ui/theme"
)

// Site is the one way from the game to X-Moto's site. It belongs to the game's goroutine.
type Site struct {
	Window *window.Window
	Prefs  *prefs.Store
	Levels *levels.Manager
	Dirs   config.Dirs

	latest *attempt // nil before the first
	screen *window.Screen
}

// attempt is a download that runs, or has ended.
type attempt struct {
	download *site.Download
	cancel   context.CancelFunc
	ended    bool
	err      error
}

func (a *attempt) running() bool { return a != nil && !a.ended }

// Open shows the download of new levels, and starts it if the player agrees to use the site.
func (s *Site) Open() {
	s.withConsent(func() {
		if !s.latest.running() {
			s.start()
		}
		s.screen = s.Window.Dialog("download", s.content)
	})
}

// Stop ends a download. What has arrived stays.
func (s *Site) Stop() {
	if s.latest != nil {
		s.latest.cancel()
	}
}

func (s *Site) start() {
	client, err := levels.SiteClient(s.Prefs.Levels, s.Dirs)
	ctx, cancel := context.WithCancel(s.Window.Context())
	collection := s.Levels.Collection()
	begun := &attempt{download: &site.Download{Client: client, Library: collection.Library, Install: collection.Install}, cancel: cancel}
	s.latest = begun
	s.Window.Background(func() func() {
		defer cancel()
		if err == nil {
			err = begun.download.Run(ctx)
			client.Close()
		}
		return func() { s.end(begun, err) }
	})
}

func (s *Site) end(a *attempt, err error) {
	a.ended, a.err = true, err
	progress := a.download.Progress()
	s.Window.Log.Debug("download ended", "levels", progress.Levels.Saved, "problems", len(progress.Problems), "error", err)
	for _, problem := range progress.Problems {
		s.Window.Log.Debug("not downloaded", "error", problem)
	}
	s.Levels.Rescan(progress.NewTheme)
	switch {
	case s.Window.Has(s.screen) || errors.Is(err, context.Canceled):
	case err != nil:
		s.Window.Notices.Add(explain.Error(s.Window.Translator, err), theme.Bad)
	default:
		s.Window.Notices.Add(s.Window.T("The download has ended. New levels: %d.", progress.Levels.Saved), theme.Good)
	}
}

// CheckQuietly brings the records up to date, if the player has agreed to use the site, and says if there
// are new levels. Nobody is waiting for it, so a site that is down is only logged.
func (s *Site) CheckQuietly() {
	client, err := levels.SiteClient(s.Prefs.Levels, s.Dirs)
	if err != nil || !s.Prefs.Levels.UseSite {
		return
	}
	w, known := s.Window, s.Levels.Collection().Library
	w.Background(func() func() {
		defer client.Close()
		listed := client.UpdateLists(w.Context())
		w.Log.Debug("checked the site", "error", errors.Join(listed.LevelsErr, listed.RecordsErr))
		catalogue, err := known.Wait(w.Context())
		if err != nil || listed.LevelsErr != nil && listed.RecordsErr != nil {
			return nil
		}
		wanted := len(site.Wanted(listed.Levels, catalogue.Entries))
		return func() {
			s.Levels.Rescan(false)
			if wanted > 0 && s.latest == nil {
				w.Notices.Add(w.T("New levels on X-Moto's site: %d. Get them under Play.", wanted), theme.Text)
			}
		}
	})
}
