package actiontest

import (
	"pgregory.net/rapid"

	"berm/game/level"
	"berm/game/profile"
	"berm/netcode/protocol/action"
)

// Berm draws one valid action of each kind that only the compact dialect has, apart from races.
func Berm(t *rapid.T) []action.Action {
	text := rapid.StringN(0, action.MaxName, -1).Draw(t, "text")
	key := rapid.Make[[32]byte]().Draw(t, "key")
	size := rapid.Int32Range(0, action.MaxLevelFile).Draw(t, "size")
	ref := level.Ref{ID: text, Version: key}
	seats := []action.Seat{{Name: text, Profile: profile.ID(key[:]), Livery: key[0] % action.Liveries}, {}}
	flag := rapid.Bool().Draw(t, "flag")
	number := action.Kind(rapid.Int16Min(int16(action.KindCall)).Draw(t, "number"))
	notice := action.Notice{Reason: action.Reason(rapid.Uint16().Draw(t, "reason")), Text: text}
	notice.Values[key[0]%action.MaxValues] = action.Value{Text: text, Number: rapid.Int64().Draw(t, "value")}
	return []action.Action{
		&action.Hello{Key: key, Signature: rapid.Make[[64]byte]().Draw(t, "signature"), Run: [16]byte(key[8:]), Seats: seats},
		&action.Challenge{Share: key}, &action.Proof{Share: key, Tag: rapid.Make[[32]byte]().Draw(t, "tag")},
		&action.Welcome{Client: id(t), Name: text, Tag: key}, &notice, &action.Host{}, &action.Goodbye{},
		&action.Seats{Seats: seats}, &action.ServerError{Notice: notice, Seat: key[0] % (action.MaxSeats + 1)},
		&action.PlayingLevel{Level: ref},
		&action.Outcome{Finished: flag, Ticks: size},
		&action.Pings{Pings: []action.ClientPing{{Client: id(t), Millis: rapid.Uint16().Draw(t, "millis")}}},
		&action.Commands{Commands: []action.Command{{Number: number, Name: text, Usage: "ID", Help: text, Admin: flag, Secret: !flag}}},
		&action.LevelRequest{To: id(t), Level: ref, Offset: size},
		&action.LevelChunk{To: id(t), Level: ref, Size: size, Hash: key, Offset: size / 2, Data: key[1:]},
		&action.Call{Number: number, Arguments: text},
	}
}
