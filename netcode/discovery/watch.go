package discovery

import (
	"context"
	"slices"
	"sync"
	"time"

	"berm/netcode/internal/pause"
	"berm/netcode/link"
)

// watchEvery is how often a known server is asked.
const watchEvery = 5 * time.Second

// Server is the state of a server that the player knows the address of.
type Server struct {
	Game       // Address is as it was given; an X-Moto server tells only Players
	Asked bool // the first answer, or the wait for it, is over
	Up    bool
}

// Watcher pings servers such as the recent and favourite ones.
type Watcher struct {
	mu      sync.Mutex
	servers []Server
}

// Watch starts a Watcher that runs until ctx ends.
func Watch(ctx context.Context, addresses []string) *Watcher {
	w := &Watcher{servers: make([]Server, len(addresses))}
	for i, address := range addresses {
		w.servers[i].Address = address
		go w.watch(ctx, i, address)
	}
	return w
}

// Servers returns the servers in the order given to Watch.
func (w *Watcher) Servers() []Server {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.servers)
}

func (w *Watcher) watch(ctx context.Context, i int, given string) {
	// An X-Moto server logs each query that it does not understand, so it gets few.
	ignored := 0
	for address, invalid := link.WithPort(given); ctx.Err() == nil; pause.For(ctx, watchEvery) {
		server, err := Server{Game: Game{Address: given}, Asked: true}, errNoGame
		if invalid == nil && ignored < maxMisses {
			server.Info, server.Ping, err = query(ctx, address)
			if err == nil {
				ignored = 0
			}
		}
		if invalid == nil && err != nil {
			server.Info, server.Ping, err = count(ctx, address)
			if err == nil {
				ignored++
			}
		}
		server.Up = err == nil
		if !server.Up {
			server.Ping = 0
		}
		w.mu.Lock()
		w.servers[i] = server
		w.mu.Unlock()
	}
}
