package action

import (
	"errors"
	"fmt"
	"io"
)

// The two classes of decoding error, which both dialects wrap.
var (
	// ErrFraming means that a packet's end is unknown, so nothing after it can be read.
	ErrFraming = errors.New("broken packet")
	// ErrContent means that a packet is whole but makes no sense. The next one can be read.
	ErrContent = errors.New("malformed packet")
)

// ErrCutShort is the framing error of a packet that ends before its length says.
var ErrCutShort = fmt.Errorf("%w: it is cut short", ErrFraming)

// MidPacket returns the error of a read inside a packet, where the stream's end is [ErrCutShort].
func MidPacket(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutShort
	}
	return err
}

// ErrUnsupported is returned for an action that the peer would not understand.
var ErrUnsupported = errors.New("the peer does not know this action")
