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

// datagramPath is the state of a line's datagrams. While they do not get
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
func (l *connection) bermServer() bool {
	return l.conn.Secure() || l.link.Path() != link.Direct || l.path.outside.addr.IsValid()
}

// bind answers the server's query.
func (l *connection) bind(now time.Time) {
	l.sendBinds(bindCopies)
	if p := &l.path; !l.conn.UsesDatagrams() && p.nextBind.IsZero() {
		p.nextBind, p.bindPause = now.Add(upkeepTime), upkeepTime
	}
}

func (l *connection) sendBinds(n int) {
	for range n {
		l.conn.Probe(l.link, action.Packet{Action: &action.UDPBind{Key: l.path.key}})
	}
}

// bound takes the server's word that our datagrams arrive.
func (l *connection) bound(now time.Time) {
	l.path.nextBind, l.path.unanswered = time.Time{}, time.Time{}
	l.conn.UseDatagrams(l.link)
	l.askSTUN(now)
}

// validate tells the server that its datagrams arrive.
func (l *connection) validate() {
	if !l.path.validated {
		l.path.validated = true
		l.session.send(&action.UDPBindValidation{})
	}
}

func (l *connection) keepPath(now time.Time) {
	p := &l.path
	if !l.conn.UsesDatagrams() {
		if !p.nextBind.IsZero() && !now.Before(p.nextBind) {
			l.sendBinds(1)
			p.bindPause = min(2*p.bindPause, lastBindPause)
			p.nextBind = now.Add(p.bindPause)
		}
		return
	}
	var overdue time.Duration
	if !p.unanswered.IsZero() {
		overdue = now.Sub(p.unanswered) - 2*l.pings.rtt
	}
	switch suspect := overdue > 0 && (p.answered || l.bermServer()); {
	case suspect && overdue > deadTime && now.Sub(l.heardOnStream) < deadTime/2: // or the whole server is stalled
		l.giveUpPath()
	case suspect:
		l.askSTUN(now)
		l.sendBinds(1)
		l.probe(now)
		l.pingStream(now) // a router that has forgotten one mapping may have forgotten both
	case now.Sub(p.probed) > probeTime-upkeepTime/2:
		l.probe(now)
		if !p.outside.addr.IsValid() || now.Sub(p.outside.asked) >= stunTime {
			l.askSTUN(now)
		}
	}
}

func (l *connection) probe(now time.Time) {
	if l.path.probed = now; l.path.unanswered.IsZero() {
		l.path.unanswered = now
	}
	l.conn.Probe(l.link, l.pings.next(now, true))
}

// giveUpPath moves the frames to the stream. X-Moto's server cannot be told
// to, and never binds twice, so there only a new connection helps.
func (l *connection) giveUpPath() {
	if !l.bermServer() {
		l.conn.Finish(ErrAddressChanged)
		return
	}
	l.conn.UseDatagrams(nil)
	l.path.validated = false
	l.session.send(&action.UDPBindQuery{})
}

func (l *connection) askSTUN(now time.Time) {
	o := &l.path.outside
	if l.link.Path() != link.Direct || o.tries >= stunTries && !l.bermServer() {
		return
	}
	id, request := detect.NewRequest()
	o.id, o.asked, o.tries = id, now, o.tries+1
	l.link.SendDatagram(request)
}

func (l *connection) takeSTUN(datagram []byte) {
	o := &l.path.outside
	response, ok := detect.ParseResponse(datagram)
	if !ok || response.ID != o.id {
		return
	}
	if o.addr.IsValid() && o.addr != response.Outside {
		l.sendBinds(bindCopies)
	}
	o.addr = response.Outside
}
