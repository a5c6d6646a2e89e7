package apptest

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"os"
	"sync"
	"syscall"
	"time"

	"berm/config"
	"berm/netcode/discovery"
	"berm/netcode/host"
	"berm/netcode/host/gateway"
	"berm/netcode/link"
	"berm/netcode/nat/invite"
)

// ErrUnknownReply is the answer to a reply code that nobody waits with.
var ErrUnknownReply = errors.New("no such reply code")

// Server is a game on a [Network], and its [remote.Gateway].
type Server struct {
	Game    *host.Game
	Address string

	dedicated bool // no machine hosts it, so the network closes it

	mu      sync.Mutex
	reach   config.Reach
	invite  string
	replies map[string]chan struct{} // each is closed when the host pastes its code
	links   []link.Link
	cut     bool
}

// Status implements [remote.Gateway].
func (s *Server) Status() gateway.Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	address := netip.MustParseAddrPort(s.Address)
	status := gateway.Status{
		Port: address.Port(), Addresses: []netip.AddrPort{address},
		Internet: s.reach.Invite, Open: s.reach.Open, Invite: s.invite, NeedsReply: s.invite != "",
	}
	if status.NeedsReply {
		status.Notes = []gateway.Note{{Kind: gateway.ReplyCodes}}
	}
	for range s.replies {
		status.Clients = append(status.Clients, gateway.Client{Who: "a friend", State: gateway.Searching})
	}
	return status
}

// SetReach implements [remote.Gateway].
func (s *Server) SetReach(reach config.Reach) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reach = reach
	if !reach.Invite {
		s.invite = ""
	} else if s.invite == "" {
		outside := []netip.AddrPort{netip.MustParseAddrPort(s.Address)}
		s.invite = invite.Invite{Secret: invite.NewSecret(), Expires: time.Now().Add(time.Hour), Punch: outside}.String()
	}
	return nil
}

// Reach returns what the host has last set.
func (s *Server) Reach() config.Reach {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.reach
}

// Answer implements [remote.Gateway].
func (s *Server) Answer(reply string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	answered, ok := s.replies[reply]
	if !ok {
		return ErrUnknownReply
	}
	close(answered)
	delete(s.replies, reply)
	return nil
}

func (s *Server) expectReply(inv invite.Invite) (code string, answered <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	code = invite.Reply{Invite: inv.Secret.Tag(), Attempt: invite.NewClientID().NewAttempt()}.String()
	if s.replies == nil {
		s.replies = map[string]chan struct{}{}
	}
	s.replies[code] = make(chan struct{})
	return code, s.replies[code]
}

// Cut breaks the connections of other machines to the server, and lets no new one through until Restore.
func (s *Server) Cut() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, l := range s.links {
		l.Close()
	}
	s.links, s.cut = nil, true
}

// Restore lets connections through again.
func (s *Server) Restore() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.cut = false
}

// up reports whether the server can be reached. A nil one cannot.
func (s *Server) up() bool {
	if s == nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return !s.cut
}

func (s *Server) dial(context.Context) (link.Link, error) {
	if s == nil {
		return nil, &net.OpError{Op: "dial", Net: "tcp", Err: syscall.ECONNREFUSED}
	}
	if !s.up() {
		return nil, &net.OpError{Op: "dial", Net: "tcp", Err: os.ErrDeadlineExceeded}
	}
	near, far := link.Pair(link.Conditions{})
	go s.Game.Server.ServeLink(direct{far})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.links = append(s.links, far)
	return direct{near}, nil
}

// direct makes a link in memory pass for one to a port. The server would otherwise take its client for the host.
type direct struct{ link.Link }

func (direct) Path() link.Path { return link.Direct }

func (s *Server) describe() discovery.Game {
	summary := s.Game.Server.Summary()
	info := discovery.Info{Name: summary.Name, Players: summary.Players, Level: summary.Level, Password: summary.Password}
	return discovery.Game{Info: info, Address: s.Address}
}
