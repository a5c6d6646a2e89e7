package join

import (
	"cmp"
	"context"
	"sync"
	"time"

	"berm/config"
	"berm/netcode/internal/ipscope"
	"berm/netcode/link"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/detect"
)

// dialTime is how long a server gets to accept a connection.
const dialTime = 10 * time.Second

// A addressDialer joins by an address, as X-Moto does.
type addressDialer struct {
	ctx     context.Context // ends with the Visit
	address string
	stun    []string

	mu  sync.Mutex
	nat detect.Finding
}

func newAddressDialer(ctx context.Context, address string, settings config.Internet) *addressDialer {
	return &addressDialer{ctx: ctx, address: address, stun: settings.STUN}
}

func (c *addressDialer) dial(ctx context.Context) (link.Link, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTime)
	defer cancel()
	l, err := link.Dial(ctx, c.address)
	if err == nil {
		go c.measure(l)
	}
	return l, err
}

// measure asks the STUN servers only if the player has named an address on the internet.
func (c *addressDialer) measure(l link.Link) {
	nat := detect.Finding{Kind: detect.None, Outside: link.AddrPort(l.LocalAddr())}
	server := link.AddrPort(l.RemoteAddr()).Addr()
	if ipscope.Public(server) && !ipscope.Within(server, ipscope.Networks()) {
		nat = detect.Detect(c.ctx, c.stun)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.nat = nat
}

func (c *addressDialer) describe(r *Report) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if r.Outside.IsValid() && c.nat.Kind != "" && !c.nat.Outside.IsValid() {
		c.nat = detect.Finding{Kind: detect.Of(r.Outside), Outside: r.Outside} // only the game answers
	}
	r.NAT, r.Outside = c.nat.Kind, cmp.Or(r.Outside, c.nat.Outside)
	if r.Stage == Connected {
		r.Summary = "Connected " + tunnel.Way{Path: link.Direct}.How() + "."
	}
}

func (*addressDialer) wait() {}
