package server

import (
	"context"
	"net/netip"
	"sync/atomic"
	"time"

	"berm/game/level"
	"berm/game/plain"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/protocol/conn"
)

// Client is one connection to a server. Its methods may be called from any goroutine.
type Client struct {
	server *Server
	id     action.ID
	conn   *conn.Conn
	link   link.Link // nil for a client of the port
	remote netip.Addr
	local  netip.Addr // the address of ours that it knows
	hello  conn.Peer
	joined time.Time
	role   atomic.Uint32
	limits limits

	// Guarded by the server's lock.
	appearance
	told      appearance // what the others know
	changed   bool       // it is in the next roster update
	listening bool       // it has been sent the roster
	gone      bool
	leaving   bool    // it has said goodbye
	grants    []grant // by seat
	version   version // of its level
	room      *room
	frames    []seatFrames // by seat
	path      datagramPath
	liveness  liveness
	transfer  transfer
}

// appearance is what every client is told of another.
type appearance struct {
	name  string
	level level.Ref
	seats []action.Seat
	mode  action.Mode
	host  bool
}

// Info describes a client at one moment.
type Info struct {
	ID      action.ID
	Name    string               // of its first seat
	Address netip.Addr           // invalid for the host
	Key     identity.Fingerprint // zero in the classic dialect
	Program string
	Joined  time.Time

	Dialect string
	Secure  bool // the stream is encrypted
	Path    link.Path
	UDP     bool
	Ping    time.Duration // zero until it is measured

	Role  command.Role
	Mode  action.Mode
	Level level.Ref
	// Seats are as the server has granted them, and Wishes as the client has asked.
	Seats, Wishes []action.Seat
}

// ID returns the client's number, which no other client of the server has had.
func (c *Client) ID() action.ID { return c.id }

// Context ends when the client's connection does.
func (c *Client) Context() context.Context { return c.conn.Context() }

// Role implements [command.Caller].
func (c *Client) Role() command.Role { return command.Role(c.role.Load()) }

// SetRole changes what the client may do.
func (c *Client) SetRole(role command.Role) { c.role.Store(uint32(role)) }

// Kick disconnects the client, and tells it why. A Berm client does not come back by itself.
func (c *Client) Kick(reason error) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	c.server.disconnect(c, asRefusal(reason))
}

// Notify sends the client a notice.
func (c *Client) Notify(reason action.Reason, values ...action.Value) {
	c.send(action.NewNotice(reason, values...))
}

// Tell sends the client a text that its players read as it is.
func (c *Client) Tell(text string) {
	for _, piece := range action.SplitText(plain.Text(text)) {
		c.send(&action.Chat{Text: piece})
	}
}

// Info describes the client.
func (c *Client) Info() Info {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	return c.info()
}

func (c *Client) info() Info {
	return Info{
		ID: c.id, Name: c.name, Address: c.remote, Key: c.hello.Key, Program: c.hello.Program, Joined: c.joined,
		Dialect: c.conn.Dialect(), Secure: c.conn.Secure(), Path: c.linkPath(), UDP: c.conn.UsesDatagrams(), Ping: c.liveness.rtt,
		Role: c.Role(), Mode: c.mode, Level: c.level, Seats: c.seats, Wishes: c.wishes(),
	}
}

func (c *Client) linkPath() link.Path {
	if c.link == nil {
		return link.Direct
	}
	return c.link.Path()
}

func (c *Client) isHost() bool { return c.linkPath() == link.Memory }
func (c *Client) named() bool  { return c.name != "" }

// send sends what the server says for itself, if the client would understand it.
func (c *Client) send(a action.Action) { _ = c.conn.Send(action.FromServer(a)) }
