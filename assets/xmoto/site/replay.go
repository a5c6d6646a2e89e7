package site

import (
	"context"
	"path"
	"path/filepath"

	"berm/assets/xmoto/lists"
	"berm/game/replay"
)

// Each new record has a replay of a new name.
func (f Folder) replayPath(record lists.Record) string {
	return f.path(replays, fileName(record.Level+" "+path.Base(record.Replay), ".rpl"))
}

// Replay returns a record's replay if Berm has downloaded it, or X-Moto has to its user folder, which may be empty. Otherwise it is nil.
func (f Folder) Replay(record lists.Record, xmotoUser string) *replay.Replay {
	paths := []string{f.replayPath(record)}
	if name := path.Base(record.Replay); xmotoUser != "" && filepath.IsLocal(name) {
		paths = append(paths, filepath.Join(xmotoUser, replays, name))
	}
	for _, path := range paths {
		if found, err := replay.ReadFile(path); err == nil && found.Level == record.Level {
			return found
		}
	}
	return nil
}

// Replay downloads a record's replay, and keeps it for [Folder.Replay]. A disk that cannot take it does not stop the ride.
func (c *Client) Replay(ctx context.Context, record lists.Record) (*replay.Replay, error) {
	address, err := c.locate(record.Replay)
	if err != nil {
		return nil, err
	}
	data, err := c.plain(ctx, address, replay.MaxBytes)
	if err != nil {
		return nil, err
	}
	found, err := replay.Parse(data)
	if err != nil {
		return nil, err
	}
	if found.Level != record.Level {
		return nil, ErrOtherLevel
	}
	_ = save(c.Folder.replayPath(record), data)
	return found, nil
}
