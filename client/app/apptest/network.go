package apptest

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"berm/client/input/phone/phonetest"
	"berm/client/remote"
	"berm/config"
	"berm/e2e/testkit"
	"berm/netcode/discovery"
	"berm/netcode/host"
	"berm/netcode/identity"
	"berm/netcode/join"
	"berm/netcode/link"
	"berm/netcode/nat/invite"
	"berm/netcode/server/console"
	"berm/netcode/session"
)

// Network is a [remote.Network] in memory. Its servers and sessions are the real ones. What stands in for the real thing is the way
// between them: ports, routers and discovery. The addresses are only names.
type Network struct {
	// SearchErr, if set, is why the local network cannot be searched.
	SearchErr error
	// PhonePort is the last port that was opened for phones, or nil.
	PhonePort *phonetest.Listener

	mu      sync.Mutex
	servers []*Server
}

// Serve starts a server that no machine hosts, which lasts until the test ends. Empty settings stand for the defaults.
func (n *Network) Serve(options host.Options) *Server {
	if options.Settings.Name == "" {
		options.Settings = config.Server{}.Defaults()
	}
	options.Key = identity.New()
	s := testkit.Must(n.add(options))
	s.dedicated = true
	return s
}

// Replace cuts a server off, and starts one with another key at its address.
func (n *Network) Replace(old *Server) {
	s := n.Serve(host.Options{})
	n.mu.Lock()
	s.Address = old.Address
	n.mu.Unlock()
	old.Cut()
}

// Host implements [remote.Network].
func (n *Network) Host(options host.Options) (*host.Game, remote.Gateway, error) {
	if options.Private {
		return remote.Sockets{}.Host(options) // which opens none for it
	}
	s, err := n.add(options)
	if err != nil {
		return nil, nil, err
	}
	return s.Game, s, nil
}

func (n *Network) add(options host.Options) (*Server, error) {
	options.Private = true
	game, err := host.Start(options)
	if err == nil && options.Dirs.Data != "" { // a private game has no console of its own
		game.Console, err = console.Attach(game.Server, console.Options{Folder: options.Dirs.Data})
	}
	if err != nil {
		return nil, err
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	s := &Server{Game: game, Address: fmt.Sprintf("192.0.2.%d:4130", len(n.servers)+1), reach: options.Settings.Reach}
	n.servers = append(n.servers, s)
	return s, nil
}

// find returns the newest server that is wanted, or nil.
func (n *Network) find(wanted func(*Server) bool) *Server {
	for _, s := range slices.Backward(n.all()) {
		if wanted(s) {
			return s
		}
	}
	return nil
}

func (n *Network) at(address string) *Server {
	return n.find(func(s *Server) bool { return s.Address == address })
}

func (n *Network) all() []*Server {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Clone(n.servers)
}

func (n *Network) close() {
	for _, s := range n.all() {
		if s.dedicated {
			s.Game.Close()
		}
	}
}

// Join implements [remote.Network]. Each connection by an invite needs a reply code, as it does without a rendezvous server.
func (n *Network) Join(target string, options join.Options) (*session.Session, remote.Way, error) {
	if invite.IsCode(target) {
		return n.joinInvited(target, options)
	}
	address, err := link.WithPort(target)
	if err != nil {
		return nil, nil, err
	}
	options.Session.Known = identity.KnownServer(options.Data, address)
	s := session.Start(func(ctx context.Context) (link.Link, error) { return n.at(address).dial(ctx) }, options.Session)
	return s, way{s, func() string { return "" }}, nil
}

func (n *Network) joinInvited(code string, options join.Options) (*session.Session, remote.Way, error) {
	inv, err := invite.Parse(code)
	if err != nil {
		return nil, nil, err
	}
	var reply atomic.Value // the code that waits for the host, or ""
	reply.Store("")
	s := session.Start(func(ctx context.Context) (link.Link, error) {
		inviter := n.find(func(s *Server) bool { return s.Status().Invite == code })
		if inviter == nil {
			return nil, invite.ErrExpired
		}
		made, answered := inviter.expectReply(inv)
		reply.Store(made)
		defer reply.Store("")
		select {
		case <-answered:
			return inviter.dial(ctx)
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}, options.Session)
	return s, way{s, func() string { return reply.Load().(string) }}, nil
}

// way is a [remote.Way] that ends with its session.
type way struct {
	*session.Session
	reply func() string
}

func (w way) Report() join.Report {
	status, reply := w.Status(), w.reply()
	r := join.Report{Stage: join.Connecting, Err: status.Err, Reply: reply, Path: status.Path, UDP: status.UDP}
	switch {
	case reply != "":
		r.Stage = join.AwaitingHost
	case status.State == session.Connected:
		r.Stage = join.Connected
	case status.State == session.Lost:
		r.Stage = join.Repairing
	case status.State == session.Failed:
		r.Stage = join.Failed
	}
	return r
}

// Search implements [remote.Network].
func (n *Network) Search(_ context.Context, addresses []string) func() remote.Found {
	return func() remote.Found {
		found := remote.Found{Err: n.SearchErr}
		for _, s := range n.all() {
			if s.up() && s.Reach().Announce && n.SearchErr == nil {
				found.Nearby = append(found.Nearby, s.describe())
			}
		}
		for _, address := range addresses {
			known := discovery.Server{Game: discovery.Game{Address: address}, Asked: true}
			if s := n.at(address); s.up() {
				known.Game, known.Up = s.describe(), true
			}
			found.Known = append(found.Known, known)
		}
		return found
	}
}

// ListenLocal implements [remote.Network].
func (n *Network) ListenLocal(uint16) (remote.LocalPort, error) {
	n.PhonePort = phonetest.NewListener()
	return n.PhonePort, nil
}
