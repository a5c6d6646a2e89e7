package session

import (
	"net/netip"
	"time"

	"berm/netcode/link"
	"berm/netcode/nat/detect"
	"berm/netcode/protocol/action"
)

const (
	bindCopies    = 3 // as X-Moto sends
	lastBindPause = 4 * time.Second
	// probeTime is the time between pings by datagram, which keep the NAT mapping and test it.
	probeTime = time.Second
	// deadTime is how long probes may go unanswered before the path is given up.
	deadTime = 1500 * time.Millisecond
	stunTime = 4 * time.Second
	// stunTries is how often a server that has never answered is asked: X-Moto's logs each request.
	stunTries = 3
)

// datagramPath is the state of a connection's datagrams. While they do not get
// through, frames go on the stream and binds are repeated ever more slowly.
type datagramPath struct {
	key       string
	validated bool // the server has been told that its datagrams arrive

	nextBind  time.Time // zero unless binding
	bindPause time.Duration

	probed     time.Time
	unanswered time.Time // when the oldest probe since the last answer was sent
	answered   bool      // the server has ever answered one

	outside outside
}

// outside is our address as the server sees it, by STUN.
type outside struct {
	addr  netip.AddrPort
	id    detect.TransactionID
	asked time.Time
	tries int
}

// bermServer reports whether the server is known to be Berm's, which follows
// a changed address and passes on every rider's frames.
func (c *connection) bermServer() bool {
	return c.conn.Secure() || c.link.Path() != link.Direct || c.path.outside.addr.IsValid()
}

// bind answers the server's query.
func (c *connection) bind(now time.Time) {
	c.sendBinds(bindCopies)
	if p := &c.path; !c.conn.UsesDatagrams() && p.nextBind.IsZero() {
		p.nextBind, p.bindPause = now.Add(upkeepTime), upkeepTime
	}
}

func (c *connection) sendBinds(n int) {
	for range n {
		c.conn.Probe(c.link, action.Packet{Action: &action.UDPBind{Key: c.path.key}})
	}
}

// bound takes the server's word that our datagrams arrive.
func (c *connection) bound(now time.Time) {
	c.path.nextBind, c.path.unanswered = time.Time{}, time.Time{}
	c.conn.UseDatagrams(c.link)
	c.askSTUN(now)
}

// validate tells the server that its datagrams arrive.
func (c *connection) validate() {
	if !c.path.validated {
		c.path.validated = true
		c.session.send(&action.UDPBindValidation{})
	}
}

func (c *connection) keepPath(now time.Time) {
	p := &c.path
	if !c.conn.UsesDatagrams() {
		if !p.nextBind.IsZero() && !now.Before(p.nextBind) {
			c.sendBinds(1)
			p.bindPause = min(2*p.bindPause, lastBindPause)
			p.nextBind = now.Add(p.bindPause)
		}
		return
	}
	var overdue time.Duration
	if !p.unanswered.IsZero() {
		overdue = now.Sub(p.unanswered) - 2*c.pings.rtt
	}
	switch suspect := overdue > 0 && (p.answered || c.bermServer()); {
	case suspect && overdue > deadTime && now.Sub(c.heardOnStream) < deadTime/2: // or the whole server is stalled
		c.giveUpPath()
	case suspect:
		c.askSTUN(now)
		c.sendBinds(1)
		c.probe(now)
		c.pingStream(now) // a router that has forgotten one mapping may have forgotten both
	case now.Sub(p.probed) > probeTime-upkeepTime/2:
		c.probe(now)
		if !p.outside.addr.IsValid() || now.Sub(p.outside.asked) >= stunTime {
			c.askSTUN(now)
		}
	}
}

func (c *connection) probe(now time.Time) {
	c.path.probed = now
	if c.path.unanswered.IsZero() {
		c.path.unanswered = now
	}
	c.conn.Probe(c.link, c.pings.next(now, true))
}

// giveUpPath moves the frames to the stream. X-Moto's server cannot be told
// to, and never binds twice, so there only a new connection helps.
func (c *connection) giveUpPath() {
	if !c.bermServer() {
		c.conn.Finish(ErrAddressChanged)
		return
	}
	c.conn.UseDatagrams(nil)
	c.path.validated = false
	c.session.send(&action.UDPBindQuery{})
}

func (c *connection) askSTUN(now time.Time) {
	o := &c.path.outside
	if c.link.Path() != link.Direct || o.tries >= stunTries && !c.bermServer() {
		return
	}
	id, request := detect.NewRequest()
	o.id, o.asked, o.tries = id, now, o.tries+1
	c.link.SendDatagram(request)
}

func (c *connection) takeSTUN(datagram []byte) {
	o := &c.path.outside
	response, ok := detect.ParseResponse(datagram)
	if !ok || response.ID != o.id {
		return
	}
	if o.addr.IsValid() && o.addr != response.Outside {
		c.sendBinds(bindCopies)
	}
	o.addr = response.Outside
}
