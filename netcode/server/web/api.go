package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"berm/netcode/protocol/command"
	"berm/netcode/server/accounts"
	"berm/netcode/server/console"
)

type api struct {
	Site
	tokens   *tokens
	worker   worker
	outlines outlines
}

// request is the body of a command. It may be left out.
type request struct {
	Args     string `json:"args"`     // what follows the command's name in a console
	Name     string `json:"name"`     // the account, for login
	Instance string `json:"instance"` // if given, the command is refused once the server has restarted
}

type answer struct {
	Text   string         `json:"text"`
	Result command.Result `json:"result"`
	Token  string         `json:"token,omitempty"` // if the command logged the caller in
}

// decode reads a request's body, which may be empty, or refuses the request.
func decode[T any](w http.ResponseWriter, r *http.Request, body *T, example string) bool {
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, MaxRequest))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(body); err != nil && !errors.Is(err, io.EOF) {
		reply(w, http.StatusBadRequest, failure{Error: "the body must be empty, or JSON such as " + example + ": " + err.Error()})
		return false
	}
	return true
}

// namesNobody reports whether a command is one that a locked server takes from strangers.
func namesNobody(name string) bool {
	return slices.Contains([]string{"help", "banner", "login"}, strings.ToLower(name))
}

func (a *api) command(w http.ResponseWriter, r *http.Request) {
	var body request
	if !decode(w, r, &body, `{"args": "7 ip"}`) {
		return
	}
	v, name := a.visitor(r), r.PathValue("name")
	caller := v.admin
	if caller == nil {
		caller = a.Console.WebUser(body.Name, address(r))
	}
	switch {
	case !v.member && !namesNobody(name):
		v.refuse(w, command.ErrLogin)
		return
	case v.admin != nil && a.restartedSince(body.Instance):
		v.refuse(w, console.ErrStale)
		return
	}
	result, err := a.Console.Commands().Named(r.Context(), caller, name, body.Args)
	if err != nil {
		v.refuse(w, err)
		return
	}
	done := answer{Text: result.Text(), Result: result}
	if v.admin == nil && caller.Role() == command.Admin {
		done.Token = a.tokens.issue(caller)
	} else if strings.EqualFold(name, "logout") {
		a.tokens.loggedOut(caller)
	}
	reply(w, http.StatusOK, done)
}

func (a *api) restartedSince(instance string) bool {
	return instance != "" && instance != a.Console.Instance()
}

func (v visitor) refuse(w http.ResponseWriter, err error) {
	status, body := http.StatusUnprocessableEntity, failure{Error: err.Error()}
	switch {
	case errors.Is(err, command.ErrLogin):
		status, body.LoginEnded = http.StatusUnauthorized, v.ended
	case errors.Is(err, accounts.ErrWrong), errors.Is(err, errNotInvited):
		status = http.StatusUnauthorized
	case errors.Is(err, command.ErrUsage):
		status = http.StatusBadRequest
	case errors.Is(err, command.ErrUnknown):
		status = http.StatusNotFound
	case errors.Is(err, console.ErrClear):
		status = http.StatusForbidden
	case errors.Is(err, console.ErrStale):
		status = http.StatusConflict
	case errors.Is(err, accounts.ErrThrottled), errors.Is(err, accounts.ErrBusy):
		status = http.StatusTooManyRequests
	case errors.Is(err, accounts.ErrNotSaved):
		status = http.StatusInternalServerError
	}
	reply(w, status, body)
}

type status struct {
	console.Status
	Lock       lock   `json:"lock,omitempty"`
	Hidden     bool   `json:"hidden,omitempty"` // names and levels are left out until a login
	LoginEnded string `json:"login_ended,omitempty"`
}

func (a *api) status(w http.ResponseWriter, r *http.Request) {
	v, role := a.visitor(r), command.Player
	if v.admin != nil {
		role = command.Admin
	}
	s := status{Status: a.Console.Status(role, r.URL.Query().Get("find")), Lock: a.lock(), Hidden: !v.member, LoginEnded: v.ended}
	if s.Hidden {
		s.Players, s.Levels, s.Found = []console.Player{}, []console.Level{}, 0 // a count of matches would spell names out
	}
	reply(w, http.StatusOK, s)
}

type chat struct {
	Lines    []console.ChatLine `json:"lines"`
	Instance string             `json:"instance"`
}

func (a *api) chat(w http.ResponseWriter, r *http.Request) {
	lines := []console.ChatLine{}
	if a.visitor(r).admin != nil {
		after, _ := strconv.Atoi(r.URL.Query().Get("after")) // without a number, from the start
		ctx, cancel := context.WithTimeout(r.Context(), ChatWait)
		defer cancel()
		if a.restartedSince(r.URL.Query().Get("instance")) {
			after = 0
			cancel() // the restart is news enough
		}
		lines = append(lines, a.Console.Chat(ctx, after)...)
	}
	if v := a.visitor(r); v.admin == nil { // also if the login has ended meanwhile
		v.refuse(w, command.ErrLogin)
		return
	}
	reply(w, http.StatusOK, chat{lines, a.Console.Instance()})
}
