package gateway

import (
	"context"
	"crypto/subtle"
	"net/netip"
	"slices"
	"sync"
	"time"

	"berm/config"
	"berm/netcode/internal/pause"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/detect"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/punch"
	"berm/netcode/nat/rendezvous"
)

// InviteLife is how long an invite lets new clients in. Then the host makes another.
const InviteLife = 24 * time.Hour

// closeGrace is how long clients get to hear that the game is over.
const closeGrace = time.Second

// invites is the part of a gateway that makes invites and takes the clients that bring one. It exists
// while invites are switched on.
type invites struct {
	gateway  *Gateway
	key      invite.Key
	settings config.Internet // with the port in Rendezvous
	ctx      context.Context
	cancel   context.CancelFunc
	socket   *punch.Socket
	direct   *tunnel.DirectPort
	tunnels  *tunnel.Listener

	mu        sync.Mutex
	issued    []*issuedInvite         // the last is the current one
	running   map[invite.Attempt]bool // searching or carrying
	searching int
	asked     bool // STUN has answered, or failed to
	outside   netip.AddrPort
	reachable []netip.AddrPort // for reply codes
	mapping   invite.Mapping   // likewise
	nat       detect.Kind
}

// An issuedInvite is the secret of one invite. After a newer one has replaced it, it
// lasts for the clients that joined by it, which need it to find the host again.
type issuedInvite struct {
	secret   invite.Secret
	tag      invite.Tag
	expires  time.Time
	withdraw context.CancelFunc

	// Guarded by invites.mu.
	clients    map[*tunnel.HostConn]bool
	registered bool  // the first try is over
	unlisted   error // why the rendezvous server does not have it
}

func openInvites(g *Gateway) (*invites, error) {
	in := &invites{
		gateway: g, key: invite.KeyOf(g.options.Key.Fingerprint()), settings: g.options.Internet, running: map[invite.Attempt]bool{},
	}
	in.direct = &tunnel.DirectPort{Key: in.key, Send: g.send, Honours: func(tag invite.Tag) bool { return in.issuedFor(tag) != nil }}
	servers := punch.STUNServers(in.settings.Rendezvous, in.settings)
	var err error
	in.socket, err = punch.Listen(servers)
	if err != nil {
		return nil, err
	}
	in.tunnels, err = tunnel.Listen(tunnel.Host{Certificate: g.cert, SendDatagram: in.direct.SendTunnel, Admit: in.admit, Serve: in.serve})
	if err != nil {
		in.socket.Close()
		return nil, err
	}
	in.ctx, in.cancel = context.WithCancel(context.Background())
	in.issue()
	go in.socket.KeepAlive(in.ctx, func(outside netip.AddrPort) {
		reachable := punch.Reachable(outside, in.socket.Inside())
		var mapping invite.Mapping
		if outside.Addr().Is4() {
			mapping = in.socket.Mapping(in.ctx)
		}
		in.change(func() { in.asked, in.outside, in.reachable, in.mapping = true, outside, reachable, mapping })
	})
	go func() {
		kind := detect.Detect(in.ctx, servers).Kind
		in.change(func() { in.nat = kind })
	}()
	return in, nil
}

// change edits the state under the lock, and then withdraws each old invite that no client uses any more.
func (in *invites) change(edit func()) {
	defer in.gateway.changed()
	in.mu.Lock()
	defer in.mu.Unlock()
	edit()
	if len(in.issued) > 1 {
		current := in.current()
		in.issued = slices.DeleteFunc(in.issued, func(p *issuedInvite) bool {
			spent := p != current && len(p.clients) == 0
			if spent {
				p.withdraw()
			}
			return spent
		})
	}
}

func (in *invites) current() *issuedInvite { return in.issued[len(in.issued)-1] }

// issue makes a new invite.
func (in *invites) issue() {
	ctx, withdraw := context.WithCancel(in.ctx)
	secret := invite.NewSecret()
	p := &issuedInvite{
		secret: secret, tag: secret.Tag(), expires: time.Now().Add(InviteLife), withdraw: withdraw, clients: map[*tunnel.HostConn]bool{},
	}
	in.change(func() { in.issued = append(in.issued, p) })
	go func() {
		// The wall clock is asked too, as timers stand still while a machine sleeps.
		for time.Until(p.expires) > 0 && time.Until(p.expires.Round(0)) > 0 {
			if !pause.For(ctx, time.Minute) {
				return
			}
		}
		in.issue()
	}()
	if in.settings.Rendezvous != "" {
		go rendezvous.Registration{
			Server: in.settings.Rendezvous, Certificate: in.gateway.cert, Tag: p.tag,
			OnCall:  func(call *rendezvous.Call) { in.answerCall(p, call) },
			OnState: func(err error) { in.change(func() { p.registered, p.unlisted = true, err }) },
		}.Keep(ctx)
	}
}

func (in *invites) issuedFor(tag invite.Tag) *issuedInvite {
	in.mu.Lock()
	defer in.mu.Unlock()
	if i := slices.IndexFunc(in.issued, func(p *issuedInvite) bool { return p.tag == tag }); i >= 0 {
		return in.issued[i]
	}
	return nil
}

func (in *invites) admit(secret invite.Secret, hello tunnel.Hello, way tunnel.Way) bool {
	p := in.issuedFor(secret.Tag())
	ok := p != nil && subtle.ConstantTimeCompare(p.secret[:], secret[:]) == 1 && in.honours(p, hello.ID)
	if !ok {
		in.gateway.clients.inviteExpired(hello, way.Peer.Addr())
	}
	return ok
}

func (in *invites) honours(p *issuedInvite, client invite.ClientID) bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	for conn := range p.clients {
		if conn.Hello.ID == client {
			return true
		}
	}
	return p == in.current()
}

// serve gives a client to the game, and returns when the client has gone.
func (in *invites) serve(secret invite.Secret, conn *tunnel.HostConn) {
	defer conn.Close()
	p := in.issuedFor(secret.Tag())
	if p == nil {
		return
	}
	in.change(func() { p.clients[conn] = true })
	defer in.change(func() { delete(p.clients, conn) })
	defer in.gateway.clients.connected(conn)()
	go in.gateway.server.ServeLink(conn)
	<-conn.Done()
}

func (in *invites) close() {
	in.cancel()
	var clients []*tunnel.HostConn
	in.change(func() {
		for _, p := range in.issued {
			for conn := range p.clients {
				conn.Close()
				clients = append(clients, conn)
			}
		}
	})
	grace, cancel := context.WithTimeout(context.Background(), closeGrace)
	defer cancel()
	for _, conn := range clients {
		select {
		case <-conn.Done():
		case <-grace.Done():
		}
	}
	in.tunnels.Close()
	in.socket.Close()
}
