package gateway

import (
	"context"
	"crypto/subtle"
	"net/netip"
	"slices"
	"sync"
	"time"

	"berm/config"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/detect"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/punch"
	"berm/netcode/nat/rendezvous"
)

// InviteLife is how long an invite lets new guests in. Then the host makes another.
const InviteLife = 24 * time.Hour

// farewellTime is how long guests get to hear that the game is over.
const farewellTime = time.Second

// reception is the part of a host that deals with invited guests. It exists
// while invites are switched on.
type reception struct {
	gateway  *Gateway
	key      invite.Key
	settings config.Internet // with the port in Rendezvous
	ctx      context.Context
	cancel   context.CancelFunc
	socket   *punch.Socket
	door     *tunnel.DirectPort
	tunnels  *tunnel.Listener

	mu        sync.Mutex
	passes    []*pass                 // the last is on the current invite
	running   map[invite.Attempt]bool // searching or carrying
	searching int
	asked     bool // STUN has answered, or failed to
	outside   netip.AddrPort
	reachable []netip.AddrPort // for reply codes
	nat       detect.Kind
}

// A pass is the secret of one invite. After a newer one has replaced it, it
// lasts for the guests who are in by it, who need it to find the host again.
type pass struct {
	secret   invite.Secret
	tag      invite.Tag
	expires  time.Time
	withdraw context.CancelFunc

	// Guarded by reception.mu.
	visitors   map[*tunnel.HostConn]bool
	registered bool  // the first try is over
	unlisted   error // why the rendezvous server does not have it
}

func openReception(h *Gateway) (*reception, error) {
	r := &reception{
		gateway: h, key: invite.KeyOf(h.options.Key.Fingerprint()), settings: h.options.Internet, running: map[invite.Attempt]bool{},
	}
	r.door = &tunnel.DirectPort{Key: r.key, Send: h.send, Honours: func(tag invite.Tag) bool { return r.passFor(tag) != nil }}
	servers := punch.STUNServers(r.settings.Rendezvous, r.settings)
	var err error
	if r.socket, err = punch.Listen(servers); err != nil {
		return nil, err
	}
	r.tunnels, err = tunnel.Listen(tunnel.Host{Certificate: h.cert, SendDatagram: r.door.SendTunnel, Admit: r.admit, Serve: r.host})
	if err != nil {
		r.socket.Close()
		return nil, err
	}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	r.issue()
	go r.socket.KeepAlive(r.ctx, func(outside netip.AddrPort) {
		reachable := punch.Reachable(outside, r.socket.Inside())
		r.change(func() { r.asked, r.outside, r.reachable = true, outside, reachable })
	})
	go func() {
		kind := detect.Detect(r.ctx, servers).Kind
		r.change(func() { r.nat = kind })
	}()
	return r, nil
}

func (r *reception) change(edit func()) {
	defer r.gateway.changed()
	r.mu.Lock()
	defer r.mu.Unlock()
	edit()
	if len(r.passes) > 1 {
		current := r.current()
		r.passes = slices.DeleteFunc(r.passes, func(p *pass) bool {
			spent := p != current && len(p.visitors) == 0
			if spent {
				p.withdraw()
			}
			return spent
		})
	}
}

func (r *reception) current() *pass { return r.passes[len(r.passes)-1] }

// issue makes a new invite.
func (r *reception) issue() {
	ctx, withdraw := context.WithCancel(r.ctx)
	secret := invite.NewSecret()
	p := &pass{secret: secret, tag: secret.Tag(), expires: time.Now().Add(InviteLife), withdraw: withdraw, visitors: map[*tunnel.HostConn]bool{}}
	r.change(func() { r.passes = append(r.passes, p) })
	renewal := time.AfterFunc(InviteLife, func() {
		r.mu.Lock()
		current := r.current() == p
		r.mu.Unlock()
		if current {
			r.issue()
		}
	})
	context.AfterFunc(ctx, func() { renewal.Stop() })
	if r.settings.Rendezvous != "" {
		go rendezvous.Registration{
			Server: r.settings.Rendezvous, Certificate: r.gateway.cert, Tag: p.tag,
			OnCall:  func(call *rendezvous.Call) { r.answerCall(p, call) },
			OnState: func(err error) { r.change(func() { p.registered, p.unlisted = true, err }) },
		}.Keep(ctx)
	}
}

func (r *reception) passFor(tag invite.Tag) *pass {
	r.mu.Lock()
	defer r.mu.Unlock()
	if i := slices.IndexFunc(r.passes, func(p *pass) bool { return p.tag == tag }); i >= 0 {
		return r.passes[i]
	}
	return nil
}

func (r *reception) admit(secret invite.Secret, hello tunnel.Hello, way tunnel.Way) bool {
	p := r.passFor(secret.Tag())
	ok := p != nil && subtle.ConstantTimeCompare(p.secret[:], secret[:]) == 1 && r.honours(p, hello.ID)
	if !ok {
		r.gateway.guests.refused(hello, way.Peer.Addr())
	}
	return ok
}

func (r *reception) honours(p *pass, guest invite.ClientID) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for v := range p.visitors {
		if v.Hello.ID == guest {
			return true
		}
	}
	return p == r.current()
}

// host gives a guest to the game, and returns when the guest has gone.
func (r *reception) host(secret invite.Secret, v *tunnel.HostConn) {
	defer v.Close()
	p := r.passFor(secret.Tag())
	if p == nil {
		return
	}
	r.change(func() { p.visitors[v] = true })
	defer r.change(func() { delete(p.visitors, v) })
	defer r.gateway.guests.visit(v)()
	go r.gateway.server.ServeLink(v)
	<-v.Done()
}

func (r *reception) close() {
	r.cancel()
	var visitors []*tunnel.HostConn
	r.change(func() {
		for _, p := range r.passes {
			for v := range p.visitors {
				v.Close()
				visitors = append(visitors, v)
			}
		}
	})
	farewell, cancel := context.WithTimeout(context.Background(), farewellTime)
	defer cancel()
	for _, v := range visitors {
		select {
		case <-v.Done():
		case <-farewell.Done():
		}
	}
	r.tunnels.Close()
	r.socket.Close()
}
