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

// tokens knows whom each bearer token stands for.
type tokens struct {
	owner digest

	mu     sync.Mutex
	logins []login // oldest first
}

type login struct {
	token  digest
	caller command.Caller
	ends   time.Time
}

func (l login) over() bool { return l.caller.Role() < command.Admin || time.Now().After(l.ends) }

func newTokens(owner string) *tokens { return &tokens{owner: digestOf(owner)} }

// issue returns a token for a caller who has just logged in.
func (t *tokens) issue(caller command.Caller) string {
	token := rand.Text()
	t.mu.Lock()
	defer t.mu.Unlock()
	t.logins = slices.DeleteFunc(t.logins, login.over)
	t.logins = append(t.logins[max(0, len(t.logins)+1-MaxLogins):], login{digestOf(token), caller, time.Now().Add(LoginTime)})
	return token
}

// admin returns the admin for whom a token stands now.
func (t *tokens) admin(token string) (command.Caller, bool) {
	given := digestOf(token)
	if given == t.owner {
		return command.Admin, true
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, l := range t.logins {
		if l.token == given {
			return l.caller, !l.over()
		}
	}
	return nil, false
}
