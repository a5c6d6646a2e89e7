package detect

import (
	"context"
	"errors"
	"iter"
	"net"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/pion/stun/v4"

	"berm/netcode/internal/ipscope"
	"berm/netcode/link"
)

// resendEvery is short enough for a lossy line to get several tries in a second.
const resendEvery = 200 * time.Millisecond

// ErrNoAnswer means that no STUN server could be found or answered in time.
var ErrNoAnswer = errors.New("no STUN server answered")

// Client asks STUN servers through a socket that someone else reads.
type Client struct {
	conn *net.UDPConn

	mu      sync.Mutex
	waiting map[TransactionID]chan answer
}

type answer struct {
	Response
	from netip.AddrPort // the server
}

// NewClient returns a Client that writes to conn. The reader of conn offers
// every datagram to Handle.
func NewClient(conn *net.UDPConn) *Client {
	return &Client{conn: conn, waiting: map[TransactionID]chan answer{}}
}

// Handle takes a datagram if it is an answer that the Client waits for.
func (c *Client) Handle(p []byte, from net.Addr) bool {
	response, ok := ParseResponse(p)
	if !ok {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	select {
	case c.waiting[response.ID] <- answer{response, link.AddrPort(from)}:
		return true
	default:
		return false
	}
}

// Outside returns the socket's address as the quickest of the servers sees it.
// It keeps asking until ctx ends.
func (c *Client) Outside(ctx context.Context, servers []string) (netip.AddrPort, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if first, _, ok := c.askFirst(ctx, servers); ok {
		return first.Outside, nil
	}
	return netip.AddrPort{}, ErrNoAnswer
}

// Sighting is a socket's outside address as one server sees it.
type Sighting struct{ Server, Outside netip.AddrPort }

// Sightings asks all the servers by IPv4, and yields their answers as they come, until ctx ends.
func (c *Client) Sightings(ctx context.Context, servers []string) iter.Seq[Sighting] {
	return func(yield func(Sighting) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		for got := range c.askAll(ctx, "ip4", servers) {
			if !yield(Sighting{Server: got.from, Outside: got.Outside}) {
				return
			}
		}
	}
}

// askFirst returns the first answer, and those that follow by the same version of IP. The answers by
// IPv6 count only if IPv4 gets none, since a machine knows its IPv6 address and needs to be told the other.
func (c *Client) askFirst(ctx context.Context, servers []string) (first answer, rest <-chan answer, ok bool) {
	for _, answers := range []<-chan answer{c.askAll(ctx, "ip4", servers), c.askAll(ctx, "ip6", servers)} {
		if first, ok := <-answers; ok {
			return first, answers, true
		}
	}
	return answer{}, nil, false
}

// askAll delivers the answers as they come, and closes the channel after the last.
func (c *Client) askAll(ctx context.Context, network string, servers []string) <-chan answer {
	answers := make(chan answer, len(servers))
	var asking sync.WaitGroup
	for _, server := range servers {
		asking.Go(func() {
			if addr, ok := resolve(ctx, network, server); ok {
				if got, ok := c.ask(ctx, addr); ok {
					answers <- got
				}
			}
		})
	}
	go func() {
		asking.Wait()
		close(answers)
	}()
	return answers
}

func (c *Client) ask(ctx context.Context, server netip.AddrPort, extra ...stun.Setter) (answer, bool) {
	id, request := NewRequest(extra...)
	answered := make(chan answer, 1)
	c.mu.Lock()
	c.waiting[id] = answered
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.waiting, id)
	}()
	for {
		_, _ = c.conn.WriteToUDPAddrPort(request, server) // a failed write is a lost packet
		select {
		case got := <-answered:
			return got, true
		case <-time.After(resendEvery):
		case <-ctx.Done():
			return answer{}, false
		}
	}
}

// resolve finds an address of a server on the network "ip4" or "ip6", to which this machine has a route.
func resolve(ctx context.Context, network, server string) (netip.AddrPort, bool) {
	host, service, err := net.SplitHostPort(server)
	if err != nil {
		host, service = strings.Trim(server, "[]"), "3478"
	}
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", service)
	if err != nil {
		return netip.AddrPort{}, false
	}
	addrs, err := net.DefaultResolver.LookupNetIP(ctx, network, host)
	if err != nil || !ipscope.Source(addrs[0].Unmap()).IsValid() {
		return netip.AddrPort{}, false
	}
	return netip.AddrPortFrom(addrs[0].Unmap(), uint16(port)), true
}
