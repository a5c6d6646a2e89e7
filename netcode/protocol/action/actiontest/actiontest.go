// Package actiontest generates actions for the dialects' property tests.
package actiontest

import (
	"strings"

	"pgregory.net/rapid"

	"berm/game/bike"
	"berm/game/frame"
	"berm/game/level"
	"berm/netcode/protocol/action"
)

// Rider draws a source and a seat.
func Rider(t *rapid.T) action.Rider {
	return action.Rider{Client: id(t), Seat: rapid.Uint8Range(0, action.MaxSeats-1).Draw(t, "seat")}
}

// Frame draws any frame whose numbers are finite.
func Frame(t *rapid.T) frame.Frame {
	return frame.Frame{
		Facing: rapid.SampledFrom([]bike.Facing{bike.Left, bike.Right}).Draw(t, "facing"),
		Time:   rapid.Float32().Draw(t, "time"),
		X:      rapid.Float32().Draw(t, "x"), Y: rapid.Float32().Draw(t, "y"),
		SpanX: rapid.Float32().Draw(t, "spanX"), SpanY: rapid.Float32().Draw(t, "spanY"),
		Angles:  rapid.Make[[3]frame.Angle]().Draw(t, "angles"),
		Engine:  rapid.Uint8().Draw(t, "engine"),
		Offsets: rapid.Make[[6][2]int8]().Draw(t, "offsets"),
	}
}

// Classic draws one valid action of each of X-Moto's kinds.
func Classic(t *rapid.T) []action.Action {
	text := rapid.StringN(0, 100, -1).Draw(t, "text")
	line := strings.ReplaceAll(rapid.StringN(0, action.MaxName, -1).Draw(t, "line"), "\n", " ")
	n := rapid.Int32().Draw(t, "number")
	ids := rapid.SliceOfN(rapid.Custom(id), 0, action.MaxRecipients).Draw(t, "ids")
	var changes []action.ClientChange
	var scores []action.Score
	for _, client := range ids {
		changes = append(changes, action.ClientChange{Client: client, Name: line}, action.ClientChange{Client: client, Left: true})
		scores = append(scores, action.Score{Client: client, Points: n})
	}
	return []action.Action{
		&action.ClientInfos{Version: 6, BindKey: line, Program: text},
		&action.UDPBindQuery{}, &action.UDPBind{Key: line}, &action.UDPBindValidation{},
		&action.ServerError{Notice: action.Notice{Text: text}},
		&action.ChangeName{Name: line}, &action.ChangeClients{Changes: changes},
		&action.Message{Text: text}, &action.Chat{To: ids, Text: text}, &action.PlayingLevel{Level: level.Ref{ID: line}},
		&action.Frame{Frame: Frame(t)},
		&action.ClientMode{Mode: rapid.SampledFrom([]action.Mode{action.ModeGhost, action.ModeRace}).Draw(t, "mode")},
		&action.PlayerControl{
			Control: action.Control(rapid.IntRange(1, 4).Draw(t, "control")),
			Value:   rapid.Float32Range(-1, 1).Draw(t, "value"),
		},
		&action.PrepareToPlay{Level: line, Clients: ids}, &action.PrepareToGo{Seconds: n}, &action.KillAlert{Seconds: n},
		&action.GameEvents{Events: rapid.SliceOfN(rapid.Byte(), 0, 200).Draw(t, "events")},
		&action.Points{Scores: scores}, &action.ClientsNumberQuery{},
		&action.ClientsNumber{TCP: n, UDP: 1, Ghosts: 2, Racers: 3},
		&action.ConsoleLine{Line: text}, &action.ConsoleAnswer{Text: text},
		&action.Ping{Pong: rapid.Bool().Draw(t, "pong"), Number: n},
	}
}

func id(t *rapid.T) action.ID {
	return action.ID(rapid.Int32Min(int32(action.Server)).Draw(t, "id"))
}
