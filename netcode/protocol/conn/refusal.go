package conn

import (
	"errors"

	"berm/netcode/protocol/action"
)

// Refusal is the text of a [action.ServerError], as an error.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// SeatRefusal is a [Refusal] of one of a machine's players. The others may come back without them.
type SeatRefusal struct {
	Refusal
	Seat uint8
}

func (r SeatRefusal) Unwrap() error { return r.Refusal }

// RefusalOf returns what a server has sent as an error.
func RefusalOf(e *action.ServerError) error {
	if e.Seat == 0 {
		return Refusal(e.Text)
	}
	return SeatRefusal{Refusal(e.Text), e.Seat - 1}
}

// RefusedSeat returns the seat that an error refuses, counting from 1, or 0 if it is no [SeatRefusal].
func RefusedSeat(err error) uint8 {
	if refusal, ok := errors.AsType[SeatRefusal](err); ok {
		return refusal.Seat + 1
	}
	return 0
}
