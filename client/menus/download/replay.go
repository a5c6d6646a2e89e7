package download

import (
	"context"

	"berm/assets/xmoto/lists"
	"berm/assets/xmoto/site"
	"berm/client/explain"
	"berm/client/levels"
	"berm/game/replay"
)

// RecordReplay calls then with the replay of a world record. If neither Berm nor X-Moto has it yet, it is
// downloaded, with the player's consent. If they decline or cancel, or are told of a failure, then is not called.
func (s *Site) RecordReplay(record lists.Record, then func(*replay.Replay)) {
	w, folder, xmotoUser := s.Window, site.Folder(s.Dirs.Downloads()), s.Levels.Collection().Install.User
	waiting := w.Wait(w.T("Looking for the record's replay"))
	w.Background(func() func() {
		stored := folder.Replay(record, xmotoUser)
		return func() {
			w.Replace(waiting, func() {
				if stored != nil {
					then(stored)
					return
				}
				s.withConsent(func() { s.fetchReplay(record, then) })
			})
		}
	})
}

func (s *Site) fetchReplay(record lists.Record, then func(*replay.Replay)) {
	w := s.Window
	client, err := levels.SiteClient(s.Prefs.Levels, s.Dirs)
	ctx, cancel := context.WithCancel(w.Context())
	waiting := w.Wait(w.T("Downloading the record's replay"))
	waiting.Closed = cancel
	w.Background(func() func() {
		var fetched *replay.Replay
		if err == nil {
			fetched, err = client.Replay(ctx, record)
			client.Close()
		}
		return func() {
			w.Replace(waiting, func() {
				if err != nil {
					w.Tell(w.T("The record's replay did not come"), explain.Error(w.Translator, err))
					return
				}
				then(fetched)
			})
		}
	})
}
