package discovery

import (
	"cmp"
	"context"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/libp2p/zeroconf/v2"

	"berm/netcode/internal/ipscope"
	"berm/netcode/internal/pause"
)

// MaxGames is how many games a Browser lists.
const MaxGames = 256

const (
	// searchEvery restarts the search, which makes up for lost queries and
	// takes in new interfaces.
	searchEvery = 700 * time.Millisecond
	// refreshEvery is how often a listed game is asked again.
	refreshEvery = 500 * time.Millisecond
	answerTime   = time.Second
	// maxMisses is how many queries in a row may go unanswered.
	maxMisses = 3
	// maxAddresses is how many of a game's addresses are tried.
	maxAddresses = 8
)

// Game is a server and its last answer.
type Game struct {
	Info
	Address string // HOST:PORT
	Ping    time.Duration
}

// Browser keeps a live list of the games on the local network.
type Browser struct {
	mu       sync.Mutex
	followed map[string]bool // by ID
	games    map[string]Game // those of them that answer
	err      error
}

// Browse starts a Browser that runs until ctx ends.
func Browse(ctx context.Context) *Browser {
	b := &Browser{followed: map[string]bool{}, games: map[string]Game{}}
	go func() {
		for ctx.Err() == nil {
			b.search(ctx)
		}
	}()
	return b
}

// Games returns the games that answer now, by name.
func (b *Browser) Games() []Game {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.SortedFunc(maps.Values(b.games), func(x, y Game) int {
		return cmp.Or(strings.Compare(strings.ToLower(x.Name), strings.ToLower(y.Name)), strings.Compare(x.Address, y.Address))
	})
}

// Err returns why the network cannot be searched, or nil.
func (b *Browser) Err() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.err
}

func (b *Browser) search(ctx context.Context) {
	round, cancel := context.WithTimeout(ctx, searchEvery)
	defer cancel()
	entries, ended := make(chan *zeroconf.ServiceEntry), make(chan error)
	// IPv4 alone, since asking for both fails on a machine without IPv6.
	go func() {
		ended <- zeroconf.Browse(round, service, domain, entries, zeroconf.SelectIPTraffic(zeroconf.IPv4))
	}()
	for open := entries; ; {
		select {
		case entry, ok := <-open:
			if !ok {
				open = nil
			} else if b.claim(entry.Instance) {
				go b.follow(ctx, entry)
			}
		case err := <-ended:
			b.mu.Lock()
			b.err = err
			b.mu.Unlock()
			<-round.Done()
			return
		}
	}
}

func (b *Browser) claim(id string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.followed[id] || len(b.followed) >= MaxGames {
		return false
	}
	b.followed[id] = true
	return true
}

// follow lists a game for as long as it answers.
func (b *Browser) follow(ctx context.Context, entry *zeroconf.ServiceEntry) {
	id, addresses := entry.Instance, nearbyAddresses(entry)
	for misses := 0; misses < maxMisses && ctx.Err() == nil; misses++ {
		if game, ok := firstAnswer(ctx, id, addresses); ok {
			addresses, misses = []string{game.Address}, -1
			b.mu.Lock()
			b.games[id] = game
			b.mu.Unlock()
		}
		pause.For(ctx, refreshEvery)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.followed, id)
	delete(b.games, id)
}

// nearbyAddresses leaves out any that would send a query off the local network.
func nearbyAddresses(entry *zeroconf.ServiceEntry) (addresses []string) {
	networks := ipscope.Networks()
	for _, ip := range entry.AddrIPv4 {
		addr, _ := netip.AddrFromSlice(ip.To4())
		if addr.IsGlobalUnicast() && ipscope.Within(addr, networks) && len(addresses) < maxAddresses {
			addresses = append(addresses, netip.AddrPortFrom(addr, uint16(entry.Port)).String())
		}
	}
	return addresses
}

// firstAnswer checks the game's ID, as an address of a container or a VPN on
// the host's machine may be another game's here.
func firstAnswer(ctx context.Context, id string, addresses []string) (Game, bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make(chan Game, len(addresses))
	for _, address := range addresses {
		go func() {
			info, ping, _ := query(ctx, address)
			answers <- Game{Info: info, Address: address, Ping: ping}
		}()
	}
	for range addresses {
		if game := <-answers; game.ID == id && id != "" {
			return game, true
		}
	}
	return Game{}, false
}
