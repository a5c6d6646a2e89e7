package web

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"berm/config"
	"berm/config/store"
	"berm/netcode/protocol/command"
)

// Limits of tokens.
const (
	MinToken  = 20 // characters of the owner's, which nothing throttles guesses at
	MaxLogins = 64 // at once; one more ends the oldest
	LoginTime = 12 * time.Hour
)

// loadToken returns the owner's token and the path of its file, which is one
// line so that a script can read it. That leaves no room for a version, so any
// second format must take another name.
func loadToken(folder string) (token, path string, err error) {
	path = filepath.Join(folder, "web-token")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) { // only making it takes a lock, which is a file too, so a failing disk can still be read
		err = store.Locked(path, func() error {
			data, err = os.ReadFile(path) // another server may have been quicker
			if !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			data = []byte(rand.Text() + "\n")
			return config.WriteFile(path, data)
		})
	}
	token = strings.TrimSpace(strings.TrimPrefix(string(data), "\ufeff"))
	if err == nil && (len(token) < MinToken || len(strings.Fields(token)) != 1) {
		err = fmt.Errorf("%s must hold one word of %d characters or more: delete it to get a new token", path, MinToken)
	}
	return token, path, err
}

// digest stands for a token, so that the time of a comparison tells nothing about one.
type digest [sha256.Size]byte

func digestOf(token string) digest { return sha256.Sum256([]byte(token)) }

// Why a token no longer stands for anybody, as the page shows it.
const (
	endedByLogout  = "You have logged out."
	endedByAge     = "Your login has run out."
	endedByCrowd   = "Your login has made room for newer ones."
	endedByAccount = "Your account was removed, or has a new password."
	endedByRestart = "The server has restarted, or has a new token."
	endedByLock    = "The server's password has changed."
)

// keptLogins is how many logins are remembered, so that those which have ended can say why.
const keptLogins = 4 * MaxLogins

// tokens knows whom each admin's bearer token stands for.
type tokens struct {
	owner digest

	mu     sync.Mutex
	logins []*login // oldest first
}

type login struct {
	token  digest
	caller command.Caller
	ends   time.Time
	ended  string
}

// over returns why a login has ended, or "" while it lasts.
func (l *login) over() string {
	switch {
	case l.ended != "":
		return l.ended
	case time.Now().After(l.ends):
		return endedByAge
	case l.caller.Role() < command.Admin:
		return endedByAccount
	}
	return ""
}

func newTokens(owner string) *tokens { return &tokens{owner: digestOf(owner)} }

// issue returns a token for a caller who has just logged in.
func (t *tokens) issue(caller command.Caller) string {
	token := rand.Text()
	t.mu.Lock()
	defer t.mu.Unlock()
	lasting := slices.DeleteFunc(slices.Clone(t.logins), func(l *login) bool { return l.over() != "" })
	if len(lasting) >= MaxLogins {
		lasting[0].ended = endedByCrowd
	}
	if len(t.logins) >= keptLogins {
		oldest := slices.IndexFunc(t.logins, func(l *login) bool { return l.over() != "" })
		t.logins = slices.Delete(t.logins, oldest, oldest+1)
	}
	t.logins = append(t.logins, &login{token: digestOf(token), caller: caller, ends: time.Now().Add(LoginTime)})
	return token
}

// loggedOut notes that a caller has ended their own login.
func (t *tokens) loggedOut(caller command.Caller) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, l := range t.logins {
		if l.caller == caller {
			l.ended = endedByLogout
		}
	}
}

// admin returns the admin for whom a token stands now or, if there is none, why not.
func (t *tokens) admin(token string) (caller command.Caller, ended string) {
	given := digestOf(token)
	if given == t.owner {
		return command.Admin, ""
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	at := slices.IndexFunc(t.logins, func(l *login) bool { return l.token == given })
	if at < 0 {
		return nil, endedByRestart
	}
	if ended := t.logins[at].over(); ended != "" {
		return nil, ended
	}
	return t.logins[at].caller, ""
}
