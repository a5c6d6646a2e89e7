package replay

import (
	"bytes"
	"compress/zlib"
	"slices"

	"berm/game/fields"
	"berm/game/frame"
)

// encoder is a file that is being written.
type encoder struct {
	fields.Codec
	deflater *zlib.Writer
}

// deflate writes data compressed, after the size of that.
func (e *encoder) deflate(data []byte) {
	var stream bytes.Buffer
	e.deflater.Reset(&stream)
	_, _ = e.deflater.Write(data) // a buffer takes anything
	_ = e.deflater.Close()
	e.Count(stream.Len(), 1)
	e.Data = append(e.Data, stream.Bytes()...)
}

// Encode returns r as a .rpl file that X-Moto plays: of version 3 if it has
// tracks, and otherwise of version 1.
func (r *Replay) Encode() []byte {
	file := &encoder{deflater: zlib.NewWriter(nil)}
	if len(r.Tracks) == 0 {
		r.code(&file.Codec, new(uint8(versionEvents)))
		r.encodeBody(&file.Codec, func(field []byte) {
			file.Bool(new(true))
			file.deflate(field)
		})
	} else {
		var body fields.Codec
		r.encodeBody(&body, func(field []byte) { body.Data = append(body.Data, field...) })
		codeTracks(&body, &r.Tracks)
		r.code(&file.Codec, new(uint8(versionTracks)))
		file.Count(len(body.Data), 1)
		file.deflate(body.Data)
	}
	r.encodeExtension(file)
	return file.Data
}

// encodeBody writes the counts of the events and frames to c, each followed by a call of field.
func (r *Replay) encodeBody(c *fields.Codec, field func([]byte)) {
	c.Count(len(r.Events), 1)
	field(r.Events)
	c.Count((len(r.Frames)+framesPerChunk-1)/framesPerChunk, 1)
	var data []byte
	for chunk := range slices.Chunk(r.Frames, framesPerChunk) {
		data = data[:0]
		for i := range chunk {
			data = frame.Append(data, &chunk[i])
		}
		c.Count(len(chunk), frame.Size)
		field(data)
	}
}
