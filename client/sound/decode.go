package sound

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"math"
	"path"
	"strings"

	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/audio/vorbis"
	"github.com/hajimehoshi/ebiten/v2/audio/wav"

	"berm/client/sound/synth"
)

// stream is a file being decoded into the mixer's format.
type stream struct {
	io.Reader
	io.Closer
}

func openStream(files fs.FS, name string) (*stream, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	var decoded interface {
		io.Reader
		Length() int64
		SampleRate() int
	}
	if strings.EqualFold(path.Ext(name), ".wav") {
		decoded, err = wav.DecodeF32(file)
	} else {
		decoded, err = vorbis.DecodeF32(file)
	}
	if err == nil && decoded.SampleRate() <= 0 {
		err = errors.New("the file has no sample rate")
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &stream{audio.ResampleReaderF32(decoded, decoded.Length(), decoded.SampleRate(), synth.Rate), file}, nil
}

func frameAt(data []byte, i int) stereo {
	sample := func(at int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data[at:])) }
	return stereo{sample(frameSize * i), sample(frameSize*i + 4)}
}

func readClip(files fs.FS, name string) []float32 {
	s, err := openStream(files, name)
	if err != nil {
		slog.Warn("cannot play a sound", "file", name, "cause", err)
		return nil
	}
	defer s.Close()
	data, _ := io.ReadAll(io.LimitReader(s, MaxSoundSeconds*synth.Rate*frameSize)) // a damaged file plays up to the damage
	samples := make([]float32, len(data)/frameSize)
	for i := range samples {
		frame := frameAt(data, i)
		samples[i] = (frame[0] + frame[1]) / 2
	}
	return samples
}
