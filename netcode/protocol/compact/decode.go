package compact

import (
	"encoding/binary"
	"io"

	"berm/game/fields"
	"berm/netcode/protocol/action"
)

// parseHeader checks a packet's number and length.
func parseHeader(header []byte) (action.Kind, int, error) {
	number := action.Kind(binary.LittleEndian.Uint16(header))
	length := int(int32(binary.LittleEndian.Uint32(header[2:])))
	switch command := lookUp(number); {
	case command == nil:
		return 0, 0, errNumber
	case length < 0:
		return 0, 0, errNegative
	case length > command.limit:
		return 0, 0, errTooLong
	}
	return number, length, nil
}

// Decoder decodes one stream, or one datagram after another. The zero value is
// ready. A frame that it returns is valid until its next use; any other action
// is the caller's to keep.
type Decoder struct {
	datagram []byte // packets not yet decoded
	bundle   []byte // frames not yet decoded
	frame    action.Frame
	coder    coder
	buf      []byte // holds a packet of the stream that is no larger than a datagram
}

// Read decodes the stream's next action. It returns [io.EOF] only between packets.
func (d *Decoder) Read(r io.Reader) (action.Packet, error) {
	if len(d.bundle) > 0 {
		return d.nextFrame()
	}
	header := d.space(HeaderSize)
	if n, err := io.ReadFull(r, header); n == 0 {
		return action.Packet{}, err
	} else if err != nil {
		return action.Packet{}, action.MidPacket(err)
	}
	number, length, err := parseHeader(header)
	if err != nil {
		return action.Packet{}, err
	}
	body := d.space(length)
	if _, err := io.ReadFull(r, body); err != nil {
		return action.Packet{}, action.MidPacket(err)
	}
	return d.parse(number, body)
}

func (d *Decoder) space(n int) []byte {
	if n <= len(d.buf) {
		return d.buf[:n]
	}
	buf := make([]byte, n)
	if n <= maxBundle {
		d.buf = buf
	}
	return buf
}

// Reset starts on the content of an opened datagram, which must last until Next is done with it.
func (d *Decoder) Reset(datagram []byte) { d.datagram, d.bundle = datagram, nil }

// Next decodes the datagram's next action. After the last it returns [io.EOF].
func (d *Decoder) Next() (action.Packet, error) {
	switch {
	case len(d.bundle) > 0:
		return d.nextFrame()
	case len(d.datagram) == 0:
		return action.Packet{}, io.EOF
	case len(d.datagram) < HeaderSize:
		return action.Packet{}, action.ErrCutShort
	}
	number, length, err := parseHeader(d.datagram)
	if err != nil {
		return action.Packet{}, err
	}
	rest := d.datagram[HeaderSize:]
	if length > len(rest) {
		return action.Packet{}, action.ErrCutShort
	}
	d.datagram = rest[length:]
	return d.parse(number, rest[:length])
}

func (d *Decoder) parse(number action.Kind, body []byte) (action.Packet, error) {
	if number == action.KindFrame {
		d.bundle = body
		return d.nextFrame()
	}
	command := lookUp(number)
	p := action.Packet{Action: command.make()}
	if call, ok := p.Action.(*action.Call); ok {
		call.Number = number
	}
	c := &d.coder
	*c = coder{fields.Reader(body)}
	c.rider(&p.From)
	command.code(c, p.Action)
	failed := c.Err != nil || len(c.Data) > 0
	c.Data = nil
	if failed {
		return action.Packet{}, errField
	}
	return p, nil
}

func (d *Decoder) nextFrame() (action.Packet, error) {
	from, rest, ok := parseFrame(&d.frame.Frame, d.bundle)
	d.bundle = rest
	if !ok {
		return action.Packet{}, errField
	}
	return action.Packet{From: from, Action: &d.frame}, nil
}
