package replay

import (
	"bytes"
	"fmt"

	"berm/game/event"
	"berm/game/fields"
	"berm/game/level"
	"berm/game/run"
	"berm/game/world"
)

// X-Moto stops reading at the end of its own data, so what only Berm knows follows that:
//
//	u8         the version of the extension
//	i32, i32   its expanded and its compressed size
//	zlib       the extra events, then the run's text; each list starts with an i32 count
//	32 bytes   the level's version
//	8 bytes    footerMark
//
// The last two are the footer. It is the same in every version, and can be read without the rest.
const (
	extensionVersion = 1
	footerMark       = "BermRpl\x00"
	footerSize       = len(level.Version{}) + len(footerMark)
)

// Limits on an extension.
const (
	maxExtras         = 1 << 16
	maxExtensionBytes = 2 * run.MaxBytes // expanded
)

// cutFooter returns what comes before the footer, if data ends with one.
func cutFooter(data []byte) (before []byte, version level.Version, found bool) {
	if len(data) < footerSize || !bytes.HasSuffix(data, []byte(footerMark)) {
		return data, version, false
	}
	start := len(data) - footerSize
	return data[:start], level.Version(data[start:]), true
}

// encodeExtension writes nothing for a replay that has only what X-Moto records.
func (r *Replay) encodeExtension(file *encoder) {
	if r.Run == nil && r.Version.IsZero() && len(r.Extras) == 0 {
		return
	}
	var text []byte
	if r.Run != nil {
		text, _ = r.Run.Encode() // if the controls are too long, the poses are still worth keeping
	}
	var body fields.Codec
	codeExtras(&body, &r.Extras)
	body.Count(len(text), 1)
	body.Data = append(body.Data, text...)

	file.Byte(new(uint8(extensionVersion)))
	file.Count(len(body.Data), 1)
	file.deflate(body.Data)
	file.Data = append(append(file.Data, r.Version[:]...), footerMark...)
}

// parseExtension reads what lies between X-Moto's data and the footer.
func (r *Replay) parseExtension(data []byte) error {
	p := parser{fields.Reader(data), maxExtensionBytes}
	var version uint8
	p.Byte(&version)
	if p.Err == nil && version != extensionVersion {
		return fmt.Errorf("they are stored in version %d, and this Berm reads %d", version, extensionVersion)
	}
	p.Data = p.inflate(p.size())
	var extras []event.Event
	codeExtras(&p.Codec, &extras)
	text := p.Take(p.size())
	if p.Err != nil {
		return p.Err
	}
	r.Extras = extras
	if len(text) == 0 {
		return nil
	}
	var err error
	r.Run, err = run.Parse(text)
	return err
}

// isExtra reports whether an event can be among a replay's Extras.
func isExtra(kind event.Kind) bool {
	return kind == event.Destroy || kind == event.Revive || kind == event.Checkpoint || kind == event.Return || kind == event.Die
}

// extra returns as much of an event as a replay's Extras keep.
func extra(e *event.Event) event.Event {
	return event.Event{Kind: e.Kind, Time: e.Time, ID: e.ID, Vec: e.Vec.Single(), Index: world.None}
}

func codeExtras(c *fields.Codec, extras *[]event.Event) {
	const leastSize = 1 + 4 + 4 + 8
	count := c.Count(len(*extras), leastSize)
	if count > maxExtras {
		c.Fail(ErrTooLarge)
		return
	}
	for i := range count {
		if c.Reading {
			*extras = append(*extras, event.Event{Index: world.None})
		}
		e := &(*extras)[i]
		c.Byte((*uint8)(&e.Kind))
		c.Int(&e.Time)
		c.String32(&e.ID)
		c.Vec32(&e.Vec)
		if !isExtra(e.Kind) {
			c.Fail(fmt.Errorf("there is no extra event of type %d", e.Kind))
			return
		}
	}
}
