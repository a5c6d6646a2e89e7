package classic

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"berm/game/frame"
	"berm/netcode/protocol/action"
)

// Append appends p as a peer of this version reads it. It refuses anything
// that would make X-Moto drop the connection, and then returns dst unchanged.
func (v Version) Append(dst []byte, p action.Packet) ([]byte, error) {
	if notice, ok := p.Action.(*action.Notice); ok {
		p.Action = &action.Chat{Text: notice.Text}
	}
	if chat, ok := p.Action.(*action.Chat); ok && !v.Can(action.KindChat) {
		p.Action = &action.Message{Text: chat.Text}
	}
	if !v.Can(p.Action.Kind()) {
		return dst, action.ErrUnsupported
	}
	w := writer{buf: dst}
	w.require(p.From.Client >= action.Server && p.From.Seat < action.MaxSeats)
	w.number(int32(p.From.Client))
	w.number(int32(p.From.Seat))
	w.line(keys[p.Action.Kind()].name)
	header := len(w.buf)
	w.body(p.Action)
	if len(w.buf) == header {
		w.line("")
	}
	var digits [20]byte
	size := append(strconv.AppendInt(digits[:0], int64(len(w.buf)-len(dst)), 10), '\n')
	if w.err != nil {
		return dst, w.err
	}
	if len(size)+len(w.buf)-len(dst) > MaxPacket {
		return dst, errTooLong
	}
	return slices.Insert(w.buf, len(dst), size...), nil
}

// writer appends fields, each with its newline, and keeps the first error.
type writer struct {
	buf []byte
	err error
}

func (w *writer) body(a action.Action) {
	switch a := a.(type) {
	case *action.Frame:
		w.buf = append(frame.Append(w.buf, &a.Frame), '\n')
	case *action.ClientInfos:
		w.number(a.Version)
		w.line(a.BindKey)
		if a.Version > 1 {
			w.text(a.Program)
		}
	case *action.UDPBind:
		w.text(a.Key)
	case *action.ServerError:
		w.text(a.Text)
	case *action.ChangeName:
		w.text(a.Name)
	case *action.ChangeClients:
		w.changes(a.Changes)
	case *action.Message:
		w.text(a.Text)
	case *action.Chat:
		w.require(len(a.To) <= action.MaxRecipients)
		w.ids(a.To)
		w.text(a.Text)
	case *action.PlayingLevel:
		w.text(a.Level.ID)
	case *action.ClientMode:
		w.require(a.Mode == action.ModeGhost || a.Mode == action.ModeRace)
		w.number(int32(a.Mode))
	case *action.PlayerControl:
		w.require(a.Valid())
		w.number(int32(a.Control))
		w.buf = append(binary.LittleEndian.AppendUint32(w.buf, math.Float32bits(a.Value)), '\n')
	case *action.PrepareToPlay:
		w.line(a.Level)
		w.ids(a.Clients)
		w.line("")
	case *action.PrepareToGo:
		w.number(a.Seconds)
	case *action.KillAlert:
		w.number(a.Seconds)
	case *action.GameEvents:
		w.buf = append(append(w.buf, a.Events...), '\n')
	case *action.Points:
		for _, score := range a.Scores {
			w.number(int32(score.Client), score.Points)
		}
	case *action.ClientsNumber:
		w.number(a.TCP, a.UDP, a.Ghosts, a.Racers)
	case *action.ConsoleLine:
		w.text(a.Line)
	case *action.ConsoleAnswer:
		w.text(a.Text)
	case *action.Ping:
		if a.Pong {
			w.number(1, a.Number)
		} else {
			w.number(0, a.Number)
		}
	case *action.Upgrade:
		w.number(a.Version)
	}
}

func (w *writer) changes(changes []action.ClientChange) {
	for _, change := range changes {
		if change.Left {
			w.line("-")
			w.number(int32(change.Client))
		} else {
			w.line("+")
			w.number(int32(change.Client))
			w.line(change.Name)
		}
	}
}

func (w *writer) require(ok bool) {
	if !ok && w.err == nil {
		w.err = errField
	}
}

func (w *writer) number(numbers ...int32) {
	for _, n := range numbers {
		w.buf = append(strconv.AppendInt(w.buf, int64(n), 10), '\n')
	}
}

func (w *writer) ids(ids []action.ID) {
	w.number(int32(len(ids)))
	for _, id := range ids {
		w.number(int32(id))
	}
}

// line writes a field that others follow, so that it cannot hold a newline.
func (w *writer) line(s string) {
	w.require(!strings.Contains(s, "\n"))
	w.text(s)
}

func (w *writer) text(s string) {
	if !utf8.ValidString(s) && w.err == nil {
		w.err = errText
	}
	w.buf = append(append(w.buf, s...), '\n')
}
