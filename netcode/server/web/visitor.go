package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"berm/netcode/protocol/command"
)

// MemberTime is how long a login with the join password or an invite lasts.
const MemberTime = 7 * 24 * time.Hour

// A lock is what a server asks of those who want to see its players' names and its boards.
type lock string

const (
	unlocked     lock = ""
	passwordLock lock = "password"
	inviteLock   lock = "invite"
)

var errNotInvited = errors.New("that is not this server's current invite")

// lock is read for each request, since reloadrules can set a password.
func (a *api) lock() lock {
	switch {
	case a.Console.JoinPassword() != "":
		return passwordLock
	case a.Invited != nil:
		return inviteLock
	}
	return unlocked
}

// visitor is who has sent a request.
type visitor struct {
	admin  command.Caller // nil for anybody else
	member bool           // may see names and boards
	ended  string         // why their token does not count, if they gave one
}

func (a *api) visitor(r *http.Request) visitor {
	v := visitor{member: a.lock() == unlocked}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	token = strings.TrimSpace(token)
	if !strings.EqualFold(scheme, "Bearer") || token == "" {
		return v
	}
	v.admin, v.ended = a.tokens.admin(token)
	if v.admin == nil && strings.HasPrefix(token, memberPrefix) {
		v.ended = a.checkMemberToken(token)
	}
	v.member = v.member || v.ended == ""
	return v
}

// forMembers keeps those who have not logged in to a locked server away from a handler.
func (a *api) forMembers(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if v := a.visitor(r); v.member {
			next(w, r)
		} else {
			v.refuse(w, command.ErrLogin)
		}
	}
}

const memberPrefix = "member."

// memberToken is signed and not stored, so it outlives a restart, and no number of members crowds an admin out. A new join
// password or owner's token ends it.
func (a *api) memberToken(ends int64) string {
	signature := hmac.New(sha256.New, a.tokens.owner[:])
	fmt.Fprintln(signature, ends, a.Console.JoinPassword())
	return fmt.Sprintf("%s%d.%x", memberPrefix, ends, signature.Sum(nil))
}

// checkMemberToken returns why a member's token does not count, or "" if it does.
func (a *api) checkMemberToken(token string) string {
	seconds, _, _ := strings.Cut(strings.TrimPrefix(token, memberPrefix), ".")
	ends, _ := strconv.ParseInt(seconds, 10, 64) // a malformed token is not the one that is made from it
	switch {
	case !hmac.Equal([]byte(token), []byte(a.memberToken(ends))):
		return endedByLock
	case time.Now().Unix() > ends:
		return endedByAge
	}
	return ""
}

// enter logs in a member, who knows the join password or, if there is none, the invite.
func (a *api) enter(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Secret string `json:"secret"`
	}
	if !decode(w, r, &body, `{"secret": "PASSWORD"}`) {
		return
	}
	var err error
	if a.lock() != inviteLock {
		err = a.Console.CheckJoinPassword(address(r), body.Secret)
	} else if !a.Invited(body.Secret) { // which is too long to guess
		err = errNotInvited
	}
	if err != nil {
		visitor{}.refuse(w, err)
		return
	}
	reply(w, http.StatusOK, struct {
		Token string `json:"token"`
	}{a.memberToken(time.Now().Add(MemberTime).Unix())})
}

func address(r *http.Request) netip.Addr {
	from, _ := netip.ParseAddrPort(r.RemoteAddr) // which net/http wrote
	return from.Addr()
}
