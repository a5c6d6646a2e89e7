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
	// A search is started afresh after pauses that double, which makes up for lost queries. Then it runs for
	// longSearch, in which zeroconf repeats its query ever more slowly, and new games announce themselves.
	firstSearch   = 700 * time.Millisecond
	quickSearches = 3
	longSearch    = 5 * time.Minute
	// refreshEvery is how often a listed game is asked again.
	refreshEvery = 500 * time.Millisecond
	// silentEvery is how often a game that is announced but does not answer is asked. Its host may yet allow it through a firewall.
	silentEvery = 3 * time.Second
	answerTime  = time.Second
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
	network network
	lost    chan struct{} // signals that a listed game has stopped answering

	mu        sync.Mutex
	announced map[string]announcement // by ID
	games     map[string]Game         // those of them that answer
	err       error
}

// An announcement is what mDNS last said of a game.
type announcement struct {
	addresses []string
	heard     time.Time
}

// network is what a Browser needs of the machine, so that tests can stand in for it.
type network struct {
	networks func() []netip.Prefix
	browse   func(context.Context, chan<- *zeroconf.ServiceEntry) error
	query    func(ctx context.Context, address string) (Info, time.Duration, error)
}

// Browse starts a Browser that runs until ctx ends.
func Browse(ctx context.Context) *Browser {
	return browse(ctx, network{ipscope.Networks, browseMDNS, query})
}

// browseMDNS uses IPv4 alone, since asking for both fails on a machine without IPv6.
func browseMDNS(ctx context.Context, entries chan<- *zeroconf.ServiceEntry) error {
	return zeroconf.Browse(ctx, service, domain, entries, zeroconf.SelectIPTraffic(zeroconf.IPv4))
}

func browse(ctx context.Context, on network) *Browser {
	b := &Browser{network: on, lost: make(chan struct{}, 1), announced: map[string]announcement{}, games: map[string]Game{}}
	go func() {
		for round := 0; ctx.Err() == nil; round++ {
			length := longSearch
			if round < quickSearches {
				length = firstSearch << round
			}
			if b.search(ctx, length) {
				round = -1
			}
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

// search listens for games for a time. It ends early, and reports true, if this machine or a game may have moved.
func (b *Browser) search(ctx context.Context, length time.Duration) (moved bool) {
	var listening sync.WaitGroup
	defer listening.Wait()
	round, cancel := context.WithTimeout(ctx, length)
	defer cancel()
	networks := b.network.networks()
	listening.Go(func() {
		err := b.listen(ctx, round, networks)
		b.mu.Lock()
		defer b.mu.Unlock()
		b.err = err
	})
	for recheck := time.Tick(time.Second); !moved; {
		select {
		case <-round.Done():
			return false
		case <-b.lost:
			moved = true
		case <-recheck:
			moved = !slices.Equal(networks, b.network.networks())
		}
	}
	return true
}

// listen follows each game that is announced during a round, until ctx ends.
func (b *Browser) listen(ctx, round context.Context, networks []netip.Prefix) error {
	entries, ended := make(chan *zeroconf.ServiceEntry), make(chan error)
	go func() { ended <- b.network.browse(round, entries) }()
	for open := entries; ; {
		select {
		case entry, ok := <-open:
			if !ok {
				open = nil
			} else if b.note(entry.Instance, nearbyAddresses(entry, networks)) {
				go b.follow(ctx, entry.Instance)
			}
		case err := <-ended:
			return err
		}
	}
}

// note records where a game says that it is, and reports whether it is a new one.
func (b *Browser) note(id string, addresses []string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	_, known := b.announced[id]
	if len(addresses) == 0 || !known && len(b.announced) >= MaxGames {
		return false
	}
	b.announced[id] = announcement{addresses, time.Now()}
	return !known
}

// follow lists a game while it answers, and forgets it once it is silent and a whole search has passed without its announcement.
func (b *Browser) follow(ctx context.Context, id string) {
	var game Game
	for misses := 0; ctx.Err() == nil; {
		addresses := []string{game.Address}
		if game.Address == "" || misses >= maxMisses {
			addresses = b.addressesOf(id)
		}
		if addresses == nil {
			return
		}
		misses++
		if answer, ok := b.firstAnswer(ctx, id, addresses); ok {
			game, misses = answer, 0
			b.list(game)
		}
		if misses < maxMisses {
			pause.For(ctx, refreshEvery)
		} else {
			b.unlist(id)
			pause.For(ctx, silentEvery)
		}
	}
}

// addressesOf returns where a game was announced. If that was too long ago, it forgets the game.
func (b *Browser) addressesOf(id string) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Since(b.announced[id].heard) > longSearch {
		delete(b.announced, id)
	}
	return b.announced[id].addresses
}

func (b *Browser) list(game Game) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.games[game.ID] = game
}

func (b *Browser) unlist(id string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if _, listed := b.games[id]; listed {
		delete(b.games, id)
		select {
		case b.lost <- struct{}{}:
		default:
		}
	}
}

// nearbyAddresses leaves out any that would send a query off the local network.
func nearbyAddresses(entry *zeroconf.ServiceEntry, networks []netip.Prefix) (addresses []string) {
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
func (b *Browser) firstAnswer(ctx context.Context, id string, addresses []string) (Game, bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make(chan Game, len(addresses))
	for _, address := range addresses {
		go func() {
			info, ping, _ := b.network.query(ctx, address)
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
