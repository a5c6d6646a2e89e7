package detect

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	"github.com/pion/stun/v4"
)

// How long Detect waits for any answer, and for one that may never come.
const (
	firstAnswerWait = 3 * time.Second
	laterAnswerWait = time.Second
)

// Finding is what Detect has measured.
type Finding struct {
	Kind    Kind
	Outside netip.AddrPort // of Detect's own socket, if a server answered
}

// Detect measures the NAT between this machine and the servers, from a socket
// of its own.
func Detect(ctx context.Context, servers []string) Finding {
	if len(servers) == 0 {
		return Finding{Kind: Unknown}
	}
	conn, err := net.ListenUDP("udp", nil)
	if err != nil {
		return Finding{Kind: Unknown}
	}
	defer conn.Close()
	client := NewClient(conn)
	go func() {
		for p := make([]byte, 1500); ; {
			// Windows also reports an oversized datagram as an error.
			if n, from, err := conn.ReadFrom(p); err == nil {
				client.Handle(p[:n], from)
			} else if errors.Is(err, net.ErrClosed) {
				return
			}
		}
	}()
	asking, cancel := context.WithTimeout(ctx, firstAnswerWait)
	defer cancel()
	found := Finding{Kind: Blocked}
	if first, answers, ok := client.askFirst(asking, servers); ok {
		defer time.AfterFunc(laterAnswerWait, cancel).Stop()
		found = Finding{Kind: client.classify(ctx, first, answers), Outside: first.Outside}
	}
	if ctx.Err() != nil {
		return Finding{Kind: Unknown}
	}
	return found
}

func (c *Client) classify(ctx context.Context, first answer, answers <-chan answer) Kind {
	kind := Of(first.Outside)
	if kind == None {
		return None
	}
	tester, asked := first, []netip.Addr{first.from.Addr()}
	for next := range answers {
		if next.Outside != first.Outside {
			return Symmetric
		}
		asked = append(asked, next.from.Addr())
		if next.from != first.from {
			kind = Cone
		}
		if !tester.Other.IsValid() {
			tester = next
		}
	}
	if tester.Other.IsValid() {
		return c.runTests(ctx, tester, kind, asked)
	}
	return kind
}

// runTests has a server answer from its second address, and then asks there.
// The order matters: asking first would open the router to that answer.
func (c *Client) runTests(ctx context.Context, server answer, known Kind, asked []netip.Addr) Kind {
	ask := func(to netip.AddrPort, extra ...stun.Setter) (answer, bool) {
		ctx, cancel := context.WithTimeout(ctx, laterAnswerWait)
		defer cancel()
		return c.ask(ctx, to, extra...)
	}
	const changeAddressAndPort = 6
	changed, heard := ask(server.from, stun.RawAttribute{Type: stun.AttrChangeRequest, Value: []byte{0, 0, 0, changeAddressAndPort}})
	second, ok := ask(server.Other)
	switch {
	case !ok:
		return known
	case second.Outside != server.Outside:
		return Symmetric
	case !heard:
		return PortRestricted
	case slices.Contains(asked, changed.from.Addr()): // no stranger, as when a server ignores the request to change
		return Cone
	}
	return FullCone
}
