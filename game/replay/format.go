package replay

import (
	"fmt"

	"berm/game/event"
	"berm/game/fields"
	"berm/game/frame"
)

// The versions of the format.
const (
	versionFrames = 0
	versionEvents = 1
	versionTracks = 3
)

const (
	magic           = 0x12345678
	framesPerSecond = 25
	framesPerChunk  = 512 // X-Moto's playback relies on it
	sampleSize      = 16
	longestHeader   = 1 + 4 + 2*256 + 4 + 4 + 1 + 4
)

func (h *Header) code(c *fields.Codec, version *uint8) {
	mark, rate, frameSize := magic, float64(framesPerSecond), frame.Size
	c.Byte(version)
	c.Int(&mark)
	if mark != magic {
		c.Err, c.Data = ErrNotReplay, nil
	}
	if *version != versionFrames && *version != versionEvents && *version != versionTracks {
		c.Fail(&VersionError{Version: *version})
	}
	c.String8(&h.Level)
	c.String8(&h.Player)
	c.Float32(&rate)
	c.Int(&frameSize)
	if frameSize != frame.Size {
		c.Fail(fmt.Errorf("the replay's frames have %d bytes, not %d", frameSize, frame.Size))
	}
	c.Bool(&h.Finished)
	event.CodeTime(c, &h.Time)
}

func codeTracks(c *fields.Codec, tracks *[]Track) {
	const emptyTrackSize = 8
	for i := range fields.List(c, tracks, emptyTrackSize) {
		track := &(*tracks)[i]
		c.String32(&track.Block)
		for k := range fields.List(c, &track.Samples, sampleSize) {
			sample := &track.Samples[k]
			c.Int(&sample.Clock)
			c.Vec32(&sample.Pos)
			c.Float32(&sample.Angle)
		}
	}
}
