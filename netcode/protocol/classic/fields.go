package classic

import (
	"bytes"
	"encoding/binary"
	"math"
	"unicode/utf8"

	"berm/game/level"
	"berm/netcode/protocol/action"
)

// fields reads fields that each end in a newline, and keeps the first error.
type fields struct {
	rest []byte
	err  error
}

func (f *fields) body(kind action.Kind) action.Action {
	switch kind {
	case action.KindClientInfos:
		return &action.ClientInfos{Version: f.number(), BindKey: f.line(), Program: f.text()}
	case action.KindUDPBindQuery:
		return &action.UDPBindQuery{}
	case action.KindUDPBind:
		return &action.UDPBind{Key: f.text()}
	case action.KindUDPBindValidation:
		return &action.UDPBindValidation{}
	case action.KindServerError:
		return parseRefusal(f.text())
	case action.KindChangeName:
		return &action.ChangeName{Name: f.text()}
	case action.KindChangeClients:
		return &action.ChangeClients{Changes: f.changes()}
	case action.KindMessage:
		return &action.Message{Text: f.text()}
	case action.KindChat:
		return &action.Chat{To: f.ids(action.MaxRecipients), Text: f.text()}
	case action.KindPlayingLevel:
		return &action.PlayingLevel{Level: level.Ref{ID: f.text()}}
	case action.KindClientMode:
		return &action.ClientMode{Mode: action.Mode(f.between(int32(action.ModeGhost), int32(action.ModeRace)))}
	case action.KindPlayerControl:
		return f.control()
	case action.KindPrepareToPlay:
		return &action.PrepareToPlay{Level: f.line(), Clients: f.ids(MaxPacket)}
	case action.KindPrepareToGo:
		return &action.PrepareToGo{Seconds: f.number()}
	case action.KindKillAlert:
		return &action.KillAlert{Seconds: f.number()}
	case action.KindGameEvents:
		return &action.GameEvents{Events: bytes.Clone(f.tail())}
	case action.KindPoints:
		return &action.Points{Scores: f.scores()}
	case action.KindClientsNumberQuery:
		return &action.ClientsNumberQuery{}
	case action.KindClientsNumber:
		return &action.ClientsNumber{TCP: f.number(), UDP: f.number(), Ghosts: f.number(), Racers: f.number()}
	case action.KindConsoleLine:
		return &action.ConsoleLine{Line: f.text()}
	case action.KindConsoleAnswer:
		return &action.ConsoleAnswer{Text: f.text()}
	case action.KindPing:
		return &action.Ping{Pong: f.between(0, 1) == 1, Number: f.number()}
	case action.KindUpgrade:
		return &action.Upgrade{Version: f.number()}
	}
	f.err = errKey
	return nil
}

func (f *fields) changes() (changes []action.ClientChange) {
	for f.more() {
		sign := string(f.next())
		change := action.ClientChange{Client: f.id(), Left: sign == "-"}
		if !change.Left {
			f.require(sign == "+")
			change.Name = f.line()
		}
		changes = append(changes, change)
	}
	return changes
}

func (f *fields) scores() (scores []action.Score) {
	for f.more() {
		scores = append(scores, action.Score{Client: f.id(), Points: f.number()})
	}
	return scores
}

func (f *fields) control() *action.PlayerControl {
	c := &action.PlayerControl{Control: action.Control(f.between(int32(action.Brake), int32(action.Turn)))}
	value := f.tail()
	if len(value) == 4 {
		c.Value = math.Float32frombits(binary.LittleEndian.Uint32(value))
	}
	f.require(len(value) == 4 && c.Valid())
	return c
}

func (f *fields) ids(most int32) (ids []action.ID) {
	for n := f.between(0, most); n > 0 && f.err == nil; n-- {
		ids = append(ids, f.id())
	}
	return ids
}

func (f *fields) require(ok bool) {
	if !ok && f.err == nil {
		f.err = errField
	}
}

// more reports whether anything is left but an empty last field.
func (f *fields) more() bool { return f.err == nil && len(f.rest) > 1 }

func (f *fields) next() []byte {
	field, rest, found := bytes.Cut(f.rest, []byte{'\n'})
	f.require(found)
	f.rest = rest
	return field
}

// tail returns the last field, which may hold newlines.
func (f *fields) tail() []byte {
	tail := bytes.TrimSuffix(f.rest, []byte{'\n'})
	f.rest = nil
	return tail
}

func (f *fields) line() string { return f.utf8(f.next()) }
func (f *fields) text() string { return f.utf8(f.tail()) }

func (f *fields) utf8(field []byte) string {
	if f.err == nil && !utf8.Valid(field) {
		f.err = errText
	}
	return string(field)
}

func (f *fields) id() action.ID { return action.ID(f.between(int32(action.Server), math.MaxInt32)) }
func (f *fields) number() int32 { return f.between(math.MinInt32, math.MaxInt32) }

func (f *fields) between(least, most int32) int32 {
	n, ok := parseNumber(f.next())
	f.require(ok && least <= n && n <= most)
	return n
}

// parseNumber is strconv.ParseInt without the error that it allocates for junk.
func parseNumber(field []byte) (int32, bool) {
	digits, negative := bytes.CutPrefix(field, []byte{'-'})
	if len(digits) == 0 || len(digits) > 10 {
		return 0, false
	}
	var n int64
	for _, digit := range digits {
		if !Starts(digit) {
			return 0, false
		}
		n = 10*n + int64(digit-'0')
	}
	if negative {
		n = -n
	}
	return int32(n), n == int64(int32(n))
}
