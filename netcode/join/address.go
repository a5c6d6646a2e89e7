package join

import (
	"cmp"
	"context"
	"sync"
	"time"

	"berm/config"
	"berm/netcode/internal/hedge"
	"berm/netcode/internal/ipscope"
	"berm/netcode/link"
	"berm/netcode/nat/detect"
)

// dialTime is how long a server gets to accept a connection.
const dialTime = 10 * time.Second

// A addressDialer joins by an address, as X-Moto does.
type addressDialer struct {
	ctx     context.Context // ends with the Client
	address string
	stun    []string

	mu  sync.Mutex
	nat detect.Finding
}

func newAddressDialer(ctx context.Context, address string, settings config.Internet) *addressDialer {
	return &addressDialer{ctx: ctx, address: address, stun: settings.STUN}
}

func (d *addressDialer) dial(ctx context.Context) (link.Link, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTime)
	defer cancel()
	l, err := hedge.Dial(ctx, func(ctx context.Context) (link.Link, error) { return link.Dial(ctx, d.address) })
	if err == nil {
		go d.measure(l)
	}
	return l, err
}

// measure asks the STUN servers only if the player has named an address on the internet.
func (d *addressDialer) measure(l link.Link) {
	nat := detect.Finding{Kind: detect.None, Outside: link.AddrPort(l.LocalAddr())}
	server := link.AddrPort(l.RemoteAddr()).Addr()
	if ipscope.Public(server) && !ipscope.Within(server, ipscope.Networks()) {
		nat = detect.Detect(d.ctx, d.stun)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.nat = nat
}

func (d *addressDialer) describe(r *Report) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if r.Outside.IsValid() && d.nat.Kind != "" && !d.nat.Outside.IsValid() {
		d.nat = detect.Finding{Kind: detect.Of(r.Outside), Outside: r.Outside} // only the game answers
	}
	r.NAT, r.Outside = d.nat.Kind, cmp.Or(r.Outside, d.nat.Outside)
}

func (*addressDialer) wait() {}
