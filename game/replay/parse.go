package replay

import (
	"bytes"
	"compress/zlib"
	"errors"
	"io"

	"berm/game/event"
	"berm/game/fields"
	"berm/game/frame"
)

// maxChunks is how many chunks the most frames take, and as many again for short ones.
const maxChunks = 2 * MaxBytes / frame.Size / framesPerChunk

// parser reads a replay within a budget of expanded bytes.
type parser struct {
	fields.Codec
	budget int
}

// Parse reads a replay of version 0, 1 or 3. The result may hold on to data.
func Parse(data []byte) (*Replay, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	data, levelVersion, extended := cutFooter(data)
	r, p := &Replay{Header: Header{Version: levelVersion}}, parser{fields.Reader(data), MaxBytes}
	var version uint8
	r.code(&p.Codec, &version)
	field := p.packed
	var extension []byte
	if version == versionTracks {
		body := p.inflate(p.size())
		extension, p.Data, field = p.Data, body, p.Take
	}
	if version != versionFrames {
		r.Events = field(p.size())
	}
	chunks := p.size()
	if chunks > maxChunks {
		p.Fail(ErrTooLarge)
	}
	for ; chunks > 0 && p.Err == nil; chunks-- {
		r.Frames = p.appendFrames(r.Frames, field(p.size()*frame.Size))
	}
	if version == versionTracks {
		codeTracks(&p.Codec, &r.Tracks)
	} else {
		extension = p.Data
	}
	if p.Err != nil {
		return nil, p.Err
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	if extended {
		r.unreadable = r.parseExtension(extension) // X-Moto's part plays all the same
	}
	return r, nil
}

func (r *Replay) check() (err error) {
	if len(r.Frames) == 0 {
		return ErrNoFrames
	}
	if r.End() > MaxTicks {
		return ErrTooLong
	}
	for rest := r.Events; len(rest) > 0; {
		_, rest, err = event.Next(rest)
	}
	return err
}

func (p *parser) size() (n int) {
	p.Int(&n)
	if n < 0 {
		p.Fail(fields.ErrRange)
		return 0
	}
	return n
}

// packed reads a field of a known size that may be compressed.
func (p *parser) packed(size int) []byte {
	var compressed bool
	p.Bool(&compressed)
	if compressed {
		return p.inflate(size)
	}
	return p.Take(size)
}

func (p *parser) inflate(size int) []byte {
	p.budget -= size
	if p.budget < 0 {
		p.Fail(ErrTooLarge)
	}
	stream := p.Take(p.size())
	if p.Err != nil {
		return nil
	}
	var data []byte
	expander, err := zlib.NewReader(bytes.NewReader(stream))
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(expander, int64(size)+1))
	}
	if err == nil && len(data) != size {
		err = errors.New("it does not expand to its stated size")
	}
	if err != nil {
		p.Fail(&CompressionError{Err: err})
		return nil
	}
	return data
}

func (p *parser) appendFrames(frames []frame.Frame, data []byte) []frame.Frame {
	for ; len(data) > 0; data = data[frame.Size:] {
		var f frame.Frame
		if err := frame.Parse(&f, data[:frame.Size]); err != nil {
			p.Fail(err)
			break
		}
		frames = append(frames, f)
	}
	return frames
}
