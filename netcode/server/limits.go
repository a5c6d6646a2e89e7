package server

import (
	"time"

	"golang.org/x/time/rate"
)

// Limits of connections.
const (
	// HandshakeTime is how long a connection has to finish its handshake, and then to give a name.
	HandshakeTime = 5 * time.Second
	// SilenceTime is how long a client that has answered pings may send nothing.
	SilenceTime = 45 * time.Second
	// MaxHandshakes is how many handshakes may be under way. They take no client's place.
	MaxHandshakes = 8192
	// MaxHandshakesPerAddress is how many of them one address may have beyond its limit of clients.
	MaxHandshakesPerAddress = 16
)

// What one client may send in a second, and at once.
const (
	PacketRate  = 500 // on the stream, and as many datagrams
	PacketBurst = 1000

	FrameRate  = 60 // for each seat
	FrameBurst = 60

	UpdateRate  = 10 // what goes to many: a name, a level, seats, an outcome, a change of mode
	UpdateBurst = 50

	ChatRate  = 4 // counting each chatUnit bytes as a line
	ChatBurst = 40
	chatUnit  = 500
)

// limits slow down a stream that is too fast, which loses nothing. Too many
// datagrams, frames and chat lines are dropped.
type limits struct {
	datagrams             rate.Limiter // in place, which saves a cache miss for each
	stream, updates, chat *rate.Limiter
}

func newLimits() limits {
	return limits{
		stream: rate.NewLimiter(PacketRate, PacketBurst), datagrams: *rate.NewLimiter(PacketRate, PacketBurst),
		updates: rate.NewLimiter(UpdateRate, UpdateBurst), chat: rate.NewLimiter(ChatRate, ChatBurst),
	}
}
