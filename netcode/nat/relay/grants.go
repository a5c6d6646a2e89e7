package relay

import (
	"crypto/rand"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/turn/v5"
	"golang.org/x/time/rate"

	"berm/config"
	"berm/netcode/internal/inbox"
	"berm/netcode/internal/throttle"
	"berm/netcode/link"
)

const (
	// GrantLife is how long credentials can make an allocation. They go on
	// refreshing those that they made.
	GrantLife = 30 * time.Second
	// perGrant is one allocation for the host and one for the client.
	perGrant = 2
	// firstPort is the port of a grant's first allocation.
	firstPort = 49152
	// allocationDepth is how many packets wait for a slow receiver.
	allocationDepth = 64
)

// relayedIP is the address of every allocation. It is from a range kept for
// documentation, since it means nothing outside one grant.
func relayedIP() net.IP { return net.IPv4(192, 0, 2, 1) }

// grants authenticates clients, keeps their quotas, and makes their allocations.
type grants struct {
	limits config.Public

	mu        sync.Mutex
	byName    map[string]*grant
	byAddress throttle.Census
}

type grant struct {
	name   string
	key    []byte
	client netip.Addr
	ends   [perGrant]atomic.Pointer[allocation]

	// Guarded by grants.mu.
	made, open int
	expired    bool
}

func newGrants(limits config.Public) *grants {
	return &grants{limits: limits, byName: map[string]*grant{}, byAddress: throttle.Census{}}
}

// issue counts a grant's allocations against the quotas before they are made,
// so that a pair is never left with only one.
func (gs *grants) issue(client netip.Addr) (name, password string, ok bool) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	if (len(gs.byName)+1)*perGrant > gs.limits.Relays || (gs.byAddress.Of(client)+1)*perGrant > gs.limits.PerAddress {
		return "", "", false
	}
	name, password = rand.Text(), rand.Text()
	g := &grant{name: name, key: turn.GenerateAuthKey(name, realm, password), client: client}
	gs.byName[name] = g
	gs.byAddress.Add(client, 1)
	time.AfterFunc(GrantLife, func() { gs.change(g, func() { g.expired = true }) })
	return name, password, true
}

// change edits a grant, and forgets it once it is of no more use.
func (gs *grants) change(g *grant, edit func()) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	edit()
	if g.open == 0 && g.spent() && gs.byName[g.name] == g {
		delete(gs.byName, g.name)
		gs.byAddress.Add(g.client, -1)
	}
}

func (g *grant) spent() bool { return g.expired || g.made == perGrant }

func (gs *grants) authenticate(request *turn.RequestAttributes) (name string, key []byte, ok bool) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	if g := gs.byName[request.Username]; g != nil {
		return g.name, g.key, true
	}
	return "", nil, false
}

func (gs *grants) mayAllocate(name, _ string, _ net.Addr) bool {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	g := gs.byName[name]
	return g != nil && !g.spent()
}

// AllocatePacketConn makes one end of a grant's relay.
func (gs *grants) AllocatePacketConn(request turn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	g := gs.byName[request.UserID]
	if g == nil || g.spent() || request.Network != "udp4" {
		return nil, nil, errRefused
	}
	addr := &net.UDPAddr{IP: relayedIP(), Port: firstPort + g.made}
	other := &g.ends[perGrant-1-g.made]
	bytesPerSecond := gs.limits.RelayKBPerSecond * 1000
	budget := rate.NewLimiter(rate.Limit(bytesPerSecond), bytesPerSecond)
	a := &allocation{release: sync.OnceFunc(func() { gs.change(g, func() { g.open-- }) })}
	a.Conn = inbox.New(addr, allocationDepth, func(p []byte, to net.Addr) {
		peer := other.Load()
		if peer != nil && link.AddrPort(to) == link.AddrPort(peer.LocalAddr()) && budget.AllowN(time.Now(), len(p)) {
			peer.Deliver(p, addr)
		}
	})
	g.ends[g.made].Store(a)
	g.made++
	g.open++
	return a, addr, nil
}

// AllocateListener refuses to relay TCP.
func (*grants) AllocateListener(turn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	return nil, nil, errRefused
}

// AllocateConn refuses to relay TCP.
func (*grants) AllocateConn(turn.AllocateConnConfig) (net.Conn, error) { return nil, errRefused }

// Validate has nothing to check.
func (*grants) Validate() error { return nil }

type allocation struct {
	*inbox.Conn
	release func()
}

func (a *allocation) Close() error {
	a.release()
	return a.Conn.Close()
}
