package sound

import (
	"io"
	"io/fs"
	"log/slog"
)

// track is a piece of music that repeats. It belongs to the mixer's reader.
type track struct {
	files fs.FS
	name  string

	stream *stream // nil between repeats
	broken bool
	data   []byte
}

// add adds the next stretch of the piece to mix.
func (t *track) add(mix []stereo, gain float32) {
	if t.broken {
		return
	}
	fresh := t.stream == nil
	if fresh {
		var err error
		if t.stream, err = openStream(t.files, t.name); err != nil {
			slog.Warn("cannot play music", "file", t.name, "cause", err)
			t.broken = true
			return
		}
	}
	t.data = append(t.data[:0], make([]byte, frameSize*len(mix))...)
	n, err := io.ReadFull(t.stream, t.data)
	for i := range n / frameSize {
		frame := frameAt(t.data, i)
		mix[i][0] += frame[0] * gain
		mix[i][1] += frame[1] * gain
	}
	if err != nil {
		t.close()
		t.broken = fresh // it would otherwise be opened again and again
		t.add(mix[n/frameSize:], gain)
	}
}

func (t *track) close() {
	if t.stream != nil {
		_ = t.stream.Close() // nothing was written
		t.stream = nil
	}
}
