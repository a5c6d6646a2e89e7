package gateway_test

import (
	"context"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"berm/config"
	"berm/e2e/testkit"
	"berm/game/frame"
	"berm/game/level"
	"berm/netcode/host/gateway"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
)

func dialer(g *gateway.Gateway) link.Dialer {
	return func(ctx context.Context) (link.Link, error) { return link.Dial(ctx, g.Addr().String()) }
}

func TestSessionsOfOneAddressShareThePort(t *testing.T) {
	g := open(t, gateway.Options{Listen: "127.0.0.1:0"})
	var sessions []*session.Session
	for _, key := range []*identity.Key{nil, nil, identity.New()} {
		s := session.Start(dialer(g), session.Options{Name: "Ada", Key: key})
		defer s.Close()
		s.SetLevel(level.Ref{ID: "hills"})
		testkit.Eventually(t, "it knows its outside address", func() bool { return s.Status().Outside.Addr() == g.Addr().Addr() })
		sessions = append(sessions, s)
	}
	for _, s := range sessions {
		seen := map[action.Rider]bool{}
		testkit.Eventually(t, "it sees both others", func() bool {
			for _, other := range sessions {
				other.SendFrames(time.Now(), []*frame.Frame{{}})
			}
			for _, e := range s.Drain() {
				if _, ok := e.Action.(*action.Frame); ok {
					seen[e.From] = true
				}
			}
			return len(seen) == 2
		})
	}
}

func TestAClientThatIsNotAdmittedIsToldWhy(t *testing.T) {
	g := open(t, gateway.Options{Listen: "127.0.0.1:0"})
	if err := g.SetReach(config.Reach{NoGame: true}); err != nil {
		t.Fatal(err)
	}
	s := session.Start(dialer(g), session.Options{Name: "Ada"})
	defer s.Close()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	_, err := s.Await(ctx, func(session.Status) bool { return false })
	if err == nil || !strings.Contains(err.Error(), gateway.ErrNoGame.Error()) {
		t.Errorf("got %v", err)
	}
}

func TestAStreamOfAnUnknownProtocolIsClosed(t *testing.T) {
	g := open(t, gateway.Options{Listen: "127.0.0.1:0"})
	stream := testkit.Must(net.Dial("tcp", g.Addr().String()))
	defer stream.Close()
	_ = stream.SetDeadline(time.Now().Add(testkit.Patience))
	_, _ = io.WriteString(stream, "?")
	if answer, err := io.ReadAll(stream); len(answer) > 0 || err != nil {
		t.Errorf("got %q, %v", answer, err)
	}
}
