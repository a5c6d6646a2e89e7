package event

import (
	"errors"
	"fmt"
	"math"

	"berm/game/fields"
	"berm/game/geom"
	"berm/game/level"
)

// margin is what X-Moto adds to a number that it will truncate on reading.
const margin = 0.001

// Seconds returns ticks as X-Moto stores a time.
func Seconds(ticks int) float64 { return float64(ticks)/100 + margin }

// CodeTime writes or reads a time that is stored in seconds.
func CodeTime(c *fields.Codec, ticks *int) {
	seconds := Seconds(*ticks)
	c.Float32(&seconds)
	if c.Reading {
		*ticks = geom.Truncate(float64(float32(seconds * 100)))
	}
}

// Recorded reports whether replays and the network carry events of this kind.
func (k Kind) Recorded() bool {
	return Destroy <= k && k <= Penalty || Teleport <= k && k <= StopMusic || TwistBlock <= k && k <= CameraCentre
}

// Append appends the encoding of e to dst, or nothing if its kind is not recorded.
func Append(dst []byte, e *Event) []byte {
	if !e.Kind.Recorded() {
		return dst
	}
	c, kind := fields.Codec{Data: dst}, int(e.Kind)
	CodeTime(&c, &e.Time)
	c.Int(&kind)
	e.code(&c)
	return c.Data
}

// Next decodes the first event of data and returns what follows it. X-Moto
// accepts deaths, touches and zone events without their fields; they come back
// as the kinds they are, with nothing to say of what.
func Next(data []byte) (e Event, rest []byte, err error) {
	c, kind := fields.Reader(data), 0
	CodeTime(&c, &e.Time)
	c.Int(&kind)
	e.Kind = Kind(kind)
	if kind < 0 || kind > int(CameraCentre) || kind > int(Touch) && !e.Kind.Recorded() {
		return Event{}, nil, fmt.Errorf("there is no event of type %d", kind)
	}
	e.code(&c)
	if c.Err != nil {
		return Event{}, nil, errors.New("an event is cut short")
	}
	return e, c.Data, nil
}

// NextTime returns the time of the first event of data, without decoding the rest of it.
func NextTime(data []byte) (ticks int) {
	c := fields.Reader(data)
	CodeTime(&c, &ticks)
	return ticks
}

// Parse decodes the recorded events of data. With an error come those before it:
// an event has no length, so nothing after a bad one can be read.
func Parse(data []byte) (events []Event, err error) {
	for len(data) > 0 {
		var e Event
		e, data, err = Next(data)
		if e.Kind.Recorded() {
			events = append(events, e)
		}
	}
	return events, err
}

// code writes or reads the fields that follow the time and the type.
func (e *Event) code(c *fields.Codec) {
	switch e.Kind {
	case Destroy:
		e.codeDestroy(c)
	case WorldArrow, ScreenArrow:
		c.Vec32(&e.Vec)
		c.Float32(&e.Value)
	case Message, PlayMusic:
		c.String32(&e.Text)
	case PlaySound:
		c.String32(&e.Text)
		c.Float32(&e.Value)
	case MoveBlock, SetBlockPos, SetEntityPos, SetBlockPivot:
		c.String32(&e.ID)
		c.Vec32(&e.Vec)
	case SetBlockAngle:
		c.String32(&e.ID)
		c.Float32(&e.Value)
	case StopEntity, StopBlock:
		c.String32(&e.ID)
	case SetGravity, CameraMove, CameraCentre:
		c.Vec32(&e.Vec)
	case CameraZoom, CameraRotate, CameraTurnSpeed:
		c.Float32(&e.Value)
	case Penalty:
		CodeTime(c, &e.Period)
	case TeleportAll, Teleport:
		c.Vec32(&e.Vec)
		c.Bool(&e.Right)
		if e.Kind == Teleport {
			c.Int(&e.Player)
		}
	case AddForce:
		c.Vec32(&e.Vec)
		c.Int(&e.Start)
		c.Int(&e.End)
		c.Int(&e.Player)
	case OrbitEntity, OrbitBlock, ShuttleEntity, ShuttleBlock, PushBlock, SpinEntity, SpinBlock, TwistBlock:
		e.codeMotion(c)
	}
}

func (e *Event) codeDestroy(c *fields.Codec) {
	kind := int(e.Entity)
	if e.Entity < level.Decoration || e.Entity > level.Particles { // X-Moto refuses the others
		kind = int(level.Decoration)
	}
	c.String32(&e.ID)
	c.Int(&kind)
	if c.Reading {
		e.Entity, e.Index, e.Player = level.Kind(kind), -1, -1
	}
	c.Float32(&e.Radius)
	c.Vec32(&e.Vec)
}

func (e *Event) codeMotion(c *fields.Codec) {
	c.String32(&e.ID)
	switch e.Kind {
	case OrbitEntity, OrbitBlock:
		c.Float32(&e.Value)
		c.Float32(&e.Radius)
	case ShuttleEntity, ShuttleBlock, PushBlock:
		c.Vec32(&e.Vec)
	}
	if e.Kind == TwistBlock {
		torque := geom.Truncate(e.Value)
		c.Int(&torque)
		if c.Reading {
			e.Value = float64(torque)
		}
	} else {
		period := float64(e.Period) + margin
		c.Float32(&period)
		if c.Reading {
			e.Period = geom.Truncate(math.Round(period))
		}
	}
	c.Int(&e.Start)
	c.Int(&e.End)
}
