package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"strconv"
	"strings"

	"berm/netcode/protocol/command"
	"berm/netcode/server/accounts"
	"berm/netcode/server/console"
)

type api struct {
	console *console.Console
	tokens  *tokens
}

// request is the body of a command. It may be left out.
type request struct {
	Args string `json:"args"` // what follows the command's name in a console
	Name string `json:"name"` // the account, for login
}

type answer struct {
	Text   string         `json:"text"`
	Result command.Result `json:"result"`
	Token  string         `json:"token,omitempty"` // if the command logged the caller in
}

func (a *api) admin(r *http.Request) (command.Caller, bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return nil, false
	}
	return a.tokens.admin(strings.TrimSpace(token))
}

func (a *api) command(w http.ResponseWriter, r *http.Request) {
	var body request
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, MaxRequest))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&body); err != nil && !errors.Is(err, io.EOF) {
		reply(w, http.StatusBadRequest, failure{`the body must be empty, or JSON such as {"args": "7 ip"}: ` + err.Error()})
		return
	}
	caller, known := a.admin(r)
	if !known {
		from, _ := netip.ParseAddrPort(r.RemoteAddr) // which net/http wrote
		caller = a.console.WebUser(body.Name, from.Addr())
	}
	result, err := a.console.Commands().Named(r.Context(), caller, r.PathValue("name"), body.Args)
	if err != nil {
		refuse(w, err)
		return
	}
	done := answer{Text: result.Text(), Result: result}
	if !known && caller.Role() == command.Admin {
		done.Token = a.tokens.issue(caller)
	}
	reply(w, http.StatusOK, done)
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusUnprocessableEntity
	switch {
	case errors.Is(err, command.ErrLogin), errors.Is(err, accounts.ErrWrong):
		status = http.StatusUnauthorized
	case errors.Is(err, command.ErrUsage):
		status = http.StatusBadRequest
	case errors.Is(err, command.ErrUnknown):
		status = http.StatusNotFound
	case errors.Is(err, console.ErrClear):
		status = http.StatusForbidden
	case errors.Is(err, accounts.ErrThrottled), errors.Is(err, accounts.ErrBusy):
		status = http.StatusTooManyRequests
	case errors.Is(err, accounts.ErrNotSaved):
		status = http.StatusInternalServerError
	}
	reply(w, status, failure{err.Error()})
}

func (a *api) status(w http.ResponseWriter, r *http.Request) {
	role := command.Player
	if _, ok := a.admin(r); ok {
		role = command.Admin
	}
	reply(w, http.StatusOK, a.console.Status(role, r.URL.Query().Get("find")))
}

type chat struct {
	Lines []console.ChatLine `json:"lines"`
}

func (a *api) chat(w http.ResponseWriter, r *http.Request) {
	lines := []console.ChatLine{}
	if _, ok := a.admin(r); ok {
		after, _ := strconv.Atoi(r.URL.Query().Get("after")) // without a number, from the start
		ctx, cancel := context.WithTimeout(r.Context(), ChatWait)
		defer cancel()
		lines = append(lines, a.console.Chat(ctx, after)...)
	}
	if _, ok := a.admin(r); !ok { // also if the login has ended meanwhile
		refuse(w, command.ErrLogin)
		return
	}
	reply(w, http.StatusOK, chat{lines})
}
