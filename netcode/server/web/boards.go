package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"berm/game/level"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/server/boards"
)

var (
	errNoBoards = errors.New("this server keeps no boards")
	errVersion  = errors.New("a level's version is 64 hexadecimal digits")
)

// entry is a player's best run on a board.
type entry struct {
	Place  int             `json:"place"`
	Run    action.RunID    `json:"run"`
	Player action.PlayerID `json:"player"`
	Name   string          `json:"name"`
	Time   int64           `json:"time_ms"`
	Date   time.Time       `json:"date"`
	Live   bool            `json:"live"`
}

func entryOf(e action.Entry) entry {
	if e.Run == 0 {
		return entry{}
	}
	return entry{e.Place, e.Run, e.Player, e.Name, int64(e.Ticks) * world.TickTime.Milliseconds(), time.Unix(e.Date, 0).UTC(), e.Live}
}

type boardLevel struct {
	ID      string        `json:"id"`
	Version level.Version `json:"version"`
	Name    string        `json:"name"`
	Author  string        `json:"author,omitempty"`
	Riders  int           `json:"riders"`
	Record  entry         `json:"record,omitzero"`
}

func levelOf(l action.ServerLevel) boardLevel {
	return boardLevel{l.Level.ID, l.Level.Version, cmp.Or(l.Name, l.Level.ID), l.Author, l.Riders, entryOf(l.Record)}
}

type standing struct {
	Place   int             `json:"place"`
	Player  action.PlayerID `json:"player"`
	Name    string          `json:"name"`
	Points  int             `json:"points"`
	Records int             `json:"records"`
	Levels  int             `json:"levels"`
}

func standingOf(s action.Standing) standing { return standing(s) }

// each converts a list, and never returns nil, which JSON would show as null.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// pageOf returns which rows a request asks for. Without numbers those are the first, and as many as there may be.
func pageOf(r *http.Request) (skip, count int) {
	first, _ := strconv.ParseUint(r.URL.Query().Get("skip"), 10, 30)
	most, _ := strconv.ParseUint(r.URL.Query().Get("count"), 10, 30)
	return int(first), min(cmp.Or(int(most), action.MaxRows), action.MaxRows)
}

// idOf returns the number in a request's path, or 0, which nothing has.
func idOf(r *http.Request) int64 {
	id, _ := strconv.ParseInt(r.PathValue("id"), 10, 64)
	return id
}

// missing says what a request did not find.
type missing string

func (m missing) Error() string { return "This server has no such " + string(m) + "." }

func (m missing) or(err error) error {
	if errors.Is(err, boards.ErrNotFound) {
		return m
	}
	return err
}

// fromBoards lets only members at a handler that needs the boards, and turns its error into a refusal.
func (a *api) fromBoards(handle func(http.ResponseWriter, *http.Request) error) http.HandlerFunc {
	return a.forMembers(func(w http.ResponseWriter, r *http.Request) {
		err := errNoBoards
		if a.Boards != nil {
			ctx, cancel := context.WithTimeout(r.Context(), BoardsWait)
			defer cancel()
			err = handle(w, r.WithContext(ctx))
		}
		switch {
		case err == nil:
		case errors.Is(err, errNoBoards), errors.As(err, new(missing)):
			reply(w, http.StatusNotFound, failure{Error: err.Error()})
		case errors.Is(err, errVersion):
			reply(w, http.StatusBadRequest, failure{Error: err.Error()})
		case errors.Is(err, errBusy), errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
			reply(w, http.StatusTooManyRequests, failure{Error: errBusy.Error()})
		default: // whose text may hold the server's paths
			a.log().Warn("the web side could not read the boards", "error", err)
			reply(w, http.StatusInternalServerError, failure{Error: "The server could not read that from its boards."})
		}
	})
}

type levelList struct {
	Total  int          `json:"total"`
	Levels []boardLevel `json:"levels"`
	Week   boardLevel   `json:"week,omitzero"`
}

func (a *api) boards(w http.ResponseWriter, r *http.Request) error {
	skip, count := pageOf(r)
	levels, total, err := a.Boards.Boards(r.Context(), skip, count)
	if err != nil {
		return err
	}
	reply(w, http.StatusOK, levelList{Total: total, Levels: each(levels, levelOf)})
	return nil
}

func (a *api) ownLevels(w http.ResponseWriter, r *http.Request) error {
	skip, count := pageOf(r)
	own, err := a.Boards.OwnLevels(r.Context(), skip, count)
	if err != nil {
		return err
	}
	reply(w, http.StatusOK, levelList{own.Total, each(own.Levels, levelOf), levelOf(own.Week)})
	return nil
}

// refOf returns the level that a request names.
func refOf(r *http.Request) (level.Ref, error) {
	ref := level.Ref{ID: r.URL.Query().Get("level")}
	if version := r.URL.Query().Get("version"); version != "" && ref.Version.UnmarshalText([]byte(version)) != nil {
		return ref, errVersion
	}
	return ref, nil
}

func (a *api) board(w http.ResponseWriter, r *http.Request) error {
	ref, err := refOf(r)
	if err != nil {
		return err
	}
	about, err := a.Boards.Level(r.Context(), ref)
	if err != nil {
		return missing("level").or(err)
	}
	skip, count := pageOf(r)
	board, err := a.Boards.Board(r.Context(), about.Level, skip, count)
	if err != nil {
		return err
	}
	reply(w, http.StatusOK, struct {
		Level   boardLevel `json:"level"`
		Entries []entry    `json:"entries"`
	}{levelOf(about), each(board.Entries, entryOf)})
	return nil
}

func (a *api) ranking(w http.ResponseWriter, r *http.Request) error {
	skip, count := pageOf(r)
	ranking, err := a.Boards.Ranking(r.Context(), skip, count)
	if err != nil {
		return err
	}
	reply(w, http.StatusOK, struct {
		Total     int        `json:"total"`
		Standings []standing `json:"standings"`
	}{ranking.Total, each(ranking.Standings, standingOf)})
	return nil
}

type result struct {
	entry
	Level boardLevel `json:"level"`
}

func resultOf(r boards.Result) result {
	return result{entryOf(r.Entry), levelOf(action.ServerLevel{Level: r.Level, Name: r.LevelName, Riders: r.Total})}
}

func (a *api) player(w http.ResponseWriter, r *http.Request) error {
	skip, count := pageOf(r)
	player, err := a.Boards.Player(r.Context(), action.PlayerID(idOf(r)), skip, count)
	if err != nil {
		return missing("player").or(err)
	}
	reply(w, http.StatusOK, struct {
		Standing standing `json:"standing"`
		Results  []result `json:"results"`
	}{standingOf(player.Standing), each(player.Results, resultOf)})
	return nil
}
