package session

import (
	"context"
	"crypto/sha256"
	"errors"
	"sync"
	"time"

	"berm/game/level"
	"berm/netcode/protocol/action"
)

// chunkTime is how long a player may take to send the next piece of a level.
const chunkTime = 10 * time.Second

// Why a level could not be fetched.
var (
	ErrNoSource = errors.New("no Berm player on that level can send it")
	ErrDamaged  = errors.New("the level arrived damaged")
)

// Download is a level's file on its way from another player.
type Download struct {
	cancel context.CancelFunc
	chunks chan chunk

	mu       sync.Mutex
	progress Progress
}

type chunk struct {
	from action.ID
	*action.LevelChunk
}

// Progress is how far a [Download] has got.
type Progress struct {
	Got, Size int // in bytes; Size is 0 until it is known
	Done      bool
	// Once done, either the file, checked against its hash but not parsed, or why not.
	File []byte
	Err  error
}

// Fetch asks the riders of a level for its file, one after another. Any version
// will do if ref names none. It ends any earlier download.
func (s *Session) Fetch(ref level.Ref) *Download {
	ctx, d := s.startDownload()
	go func() {
		defer d.Cancel()
		var file []byte
		err := ErrNoSource
		for _, player := range s.Players() {
			hasIt := player.Level == ref || ref.Version.IsZero() && player.Level.ID == ref.ID
			if hasIt && err != nil && ctx.Err() == nil && s.Can(action.KindLevelRequest) {
				file, err = d.fetch(ctx, s, player.ID, player.Level)
			}
		}
		d.report(Progress{Got: len(file), Size: len(file), Done: true, File: file, Err: err})
	}()
	return d
}

// FetchRaceLevel asks the server for the file of the level that it is racing.
// Unlike the other methods it waits. It ends any earlier download.
func (s *Session) FetchRaceLevel(ref level.Ref) ([]byte, error) {
	ctx, d := s.startDownload()
	defer d.Cancel()
	return d.fetch(ctx, s, action.Server, ref)
}

func (s *Session) startDownload() (context.Context, *Download) {
	ctx, cancel := context.WithCancel(s.ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.download != nil {
		s.download.Cancel()
	}
	s.download = &Download{cancel: cancel, chunks: make(chan chunk, 2*action.ChunksInFlight)}
	return ctx, s.download
}

// Progress returns how the download stands.
func (d *Download) Progress() Progress {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.progress
}

// Cancel gives the download up.
func (d *Download) Cancel() { d.cancel() }

func (d *Download) report(progress Progress) {
	d.mu.Lock()
	d.progress = progress
	d.mu.Unlock()
}

func (d *Download) take(from action.ID, c *action.LevelChunk) {
	if d != nil {
		select {
		case d.chunks <- chunk{from, c}:
		default: // more than was asked for
		}
	}
}

func (d *Download) fetch(ctx context.Context, s *Session, from action.ID, ref level.Ref) ([]byte, error) {
	var file []byte
	var first *action.LevelChunk
	for asked, size := 0, 1; len(file) < size; {
		for ; asked < min(size, len(file)+action.ChunksInFlight*action.ChunkSize); asked += action.ChunkSize {
			s.Send(&action.LevelRequest{To: from, Level: ref, Offset: int32(asked)})
		}
		c, err := d.next(ctx, from, ref, len(file))
		if err != nil {
			return nil, err
		}
		if first == nil {
			first, size = c, int(c.Size)
		}
		if len(c.Data) != min(action.ChunkSize, size-len(file)) {
			return nil, ErrDamaged
		}
		file = append(file, c.Data...)
		d.report(Progress{Got: len(file), Size: size})
	}
	if sha256.Sum256(file) != first.Hash {
		return nil, ErrDamaged
	}
	return file, nil
}

// next waits for one chunk, and skips those that an earlier download asked for.
func (d *Download) next(ctx context.Context, from action.ID, ref level.Ref, offset int) (*action.LevelChunk, error) {
	for timeout := time.After(chunkTime); ; {
		select {
		case c := <-d.chunks:
			switch {
			case c.from != from || c.Level != ref:
			case c.Size == 0:
				return nil, ErrNoSource
			case int(c.Offset) == offset:
				return c.LevelChunk, nil
			}
		case <-timeout:
			return nil, ErrNoSource
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
