package sound

import (
	"io"
	"io/fs"
	"log/slog"
)

// piece is some music that repeats. It belongs to the mixer's reader.
type piece struct {
	files fs.FS
	name  string

	stream *stream // nil between repeats
	broken bool
	data   []byte
}

// add adds the next stretch of the piece to mix.
func (p *piece) add(mix []stereo, gain float32) {
	if p.broken {
		return
	}
	fresh := p.stream == nil
	if fresh {
		var err error
		p.stream, err = openStream(p.files, p.name)
		if err != nil {
			slog.Warn("cannot play music", "file", p.name, "cause", err)
			p.broken = true
			return
		}
	}
	p.data = append(p.data[:0], make([]byte, frameSize*len(mix))...)
	n, err := io.ReadFull(p.stream, p.data)
	for i := range n / frameSize {
		frame := frameAt(p.data, i)
		mix[i][0] += frame[0] * gain
		mix[i][1] += frame[1] * gain
	}
	if err != nil {
		p.close()
		p.broken = fresh // it would otherwise be opened again and again
		p.add(mix[n/frameSize:], gain)
	}
}

func (p *piece) close() {
	if p.stream != nil {
		_ = p.stream.Close() // nothing was written
		p.stream = nil
	}
}
