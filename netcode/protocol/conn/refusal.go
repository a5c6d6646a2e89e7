package conn

import (
	"cmp"
	"errors"

	"berm/netcode/protocol/action"
)

// Refusal is an [action.ServerError] as an error, at either end of a connection.
type Refusal action.ServerError

func (r Refusal) Error() string { return cmp.Or(r.Text, "the server gave no reason") }

// Refuse returns the refusal of a whole client.
func Refuse(reason action.Reason, values ...action.Value) Refusal {
	return Refusal{Notice: *action.NewNotice(reason, values...)}
}

// RefuseWithText returns a refusal for which there is no [action.Reason]. Players read the text as it is.
func RefuseWithText(text string) Refusal {
	r := Refusal{Notice: action.Notice{Text: text}}
	r.Clean()
	return r
}

// ForSeat returns the refusal of the player in one seat, counting from 0. The others may come back without them.
func (r Refusal) ForSeat(seat int) Refusal {
	r.Seat = uint8(seat) + 1
	return r
}

// AsRefusal returns the refusal that err is or wraps, or else one with the text of err.
func AsRefusal(err error) Refusal {
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return refusal
	}
	return RefuseWithText(err.Error())
}

// Action returns what to send to the client.
func (r Refusal) Action() *action.ServerError { return (*action.ServerError)(&r) }
