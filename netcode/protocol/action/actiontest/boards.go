package actiontest

import (
	"pgregory.net/rapid"

	"berm/game/level"
	"berm/game/profile"
	"berm/netcode/protocol/action"
)

// Boards draws one valid action of each kind that the boards have.
func Boards(t *rapid.T) []action.Action {
	text, n := rapid.StringN(0, action.MaxName, -1).Draw(t, "text"), rapid.IntRange(0, action.MaxRows).Draw(t, "number")
	x, who := rapid.Make[action.Exchange]().Draw(t, "exchange"), rapid.Make[profile.ID]().Draw(t, "profile")
	ref := level.Ref{ID: text, Version: rapid.Make[level.Version]().Draw(t, "version")}
	e := action.Entry{Place: n, Run: 1, Player: 2, Name: text, Ticks: 3, Date: 1 << 40, Live: n%2 == 0}
	s := action.Standing{Place: n, Player: 1, Name: text, Points: 2, Records: 3, Levels: 4}
	l := action.ServerLevel{Level: ref, Name: text, Author: "Ann", Riders: n, Record: e}
	return []action.Action{
		&action.Part{Data: []byte(text)}, &action.Submit{Exchange: x, Profile: who}, &action.Offer{Exchange: x, Profile: who, FileSize: n},
		&action.Verdict{Exchange: x, Ruling: action.Ruling(n), Profile: who, Level: ref, Ticks: n, Best: e, Total: 1},
		&action.BoardQuery{Exchange: x, Level: ref, Profile: who, Skip: 1, Count: n},
		&action.Board{Exchange: x, Level: ref, Known: true, Total: n, Entries: []action.Entry{e, {}}, Own: e},
		&action.RunQuery{Exchange: x, Run: 1}, &action.RunFile{Exchange: x},
		&action.RankingQuery{Exchange: x, Profile: who, Skip: 1, Count: n},
		&action.Ranking{Exchange: x, Total: n, Standings: []action.Standing{s, {}}, Own: s},
		&action.LevelsQuery{Exchange: x, Skip: n}, &action.Levels{Exchange: x, Total: n, Levels: []action.ServerLevel{l, {}}, Week: l},
	}
}
