// Package console is the administration of a server: X-Moto's console commands
// and Berm's own, who may give them, and what an admin can watch.
package console

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"net/netip"
	"sync"
	"sync/atomic"

	"berm/config"
	"berm/netcode/internal/ipscope"
	"berm/netcode/internal/throttle"
	"berm/netcode/protocol/command"
	"berm/netcode/server/accounts"

	"berm/netcode/server"
)

// Options are what a console needs besides its server.
type Options struct {
	Folder   string // the data folder, which holds the admins and bans
	Settings config.Admin
	Log      *slog.Logger // nil for none

	// Reload rereads the settings and applies all but the console's own, which it
	// returns with the keys that wait for a restart. It is nil if there is no file.
	Reload func() (settings config.Admin, waiting []string, err error)
	// Scores returns the points of the races. It is nil if there are no races.
	Scores func() []Score
	// LevelName returns the name of a level, or "" if it is unknown. It may be nil.
	LevelName func(id string) string
	// Locate stands in for [ipscope.Locate] if it is set.
	Locate func(netip.Addr) ipscope.Place
}

// Console administers one server. It has no goroutine, and needs no closing.
type Console struct {
	server   *server.Server
	options  Options
	lists    *accounts.Lists
	judge    *accounts.Judge
	settings atomic.Pointer[config.Admin]
	chat     chatLog
	left     departures
	instance string
	guesses  throttle.Guesses // at the join password, over HTTP

	mu     sync.Mutex
	logins map[*server.Client]accounts.Admin
	muted  map[muteKey]bool
}

// Attach gives a server its commands, admins and bans. Call it before the server serves.
func Attach(s *server.Server, options Options) (*Console, error) {
	lists, err := accounts.Open(options.Folder)
	if err != nil {
		return nil, err
	}
	options.Log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	if options.Locate == nil {
		options.Locate = ipscope.Locate
	}
	c := &Console{
		server: s, options: options, lists: lists, judge: accounts.NewJudge(), instance: rand.Text(),
		logins: map[*server.Client]accounts.Admin{}, muted: map[muteKey]bool{},
	}
	c.settings.Store(&options.Settings)
	if err := s.Commands().Register(c.commands()...); err != nil {
		return nil, err
	}
	s.Hooks.Admit, s.Hooks.Muted, s.Hooks.Chat, s.Hooks.Left = c.admit, c.isMuted, c.overhear, c.clientLeft
	return c, nil
}

// Instance is different at each start of a server. Players' IDs and the numbers of chat lines hold only within one.
func (c *Console) Instance() string { return c.instance }

// Commands returns the server's table, which holds the console's commands.
func (c *Console) Commands() *command.Table { return c.server.Commands() }

// Answer runs a line for the server's owner, and returns what a terminal shows.
func (c *Console) Answer(ctx context.Context, line string) string {
	return command.Answer(c.Commands().Line(ctx, command.Admin, line))
}

// record logs what an admin has done. Nothing logs a command's arguments as
// they were typed, since a slip can put a password anywhere in them.
func (c *Console) record(call command.Call, what string, attributes ...slog.Attr) {
	c.options.Log.LogAttrs(context.Background(), slog.LevelInfo, what, append(attributes, slog.String("by", c.nameOf(call.Caller)))...)
}
