//go:build e2e && linux

package load

import (
	"context"
	"crypto/rand"
	"fmt"
	"strconv"
	"sync/atomic"
	"time"

	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// remembered is for how many beats a rider knows when it sent its frame.
const remembered = 64

// loadClient is the least client that a server takes for a real one. A session
// would need more memory and wake-ups than two cores have for thousands.
type loadClient struct {
	crowd   *Crowd
	index   int
	bindKey string
	socket  socket
	conn    *conn.Conn

	joined atomic.Bool  // conn may be used
	others atomic.Int32 // that it has been told of
	seated atomic.Int32 // clients whose seats it has been told, its own included

	// Owned by the pump.
	sent      [remembered]time.Time
	confirmed bool // the server has been told that its datagrams arrive
}

// join connects, and returns the server's first packet.
func (r *loadClient) join() (action.Packet, error) {
	stream, err := r.crowd.host.Dial("tcp", fmt.Sprint("127.0.0.1:", link.DefaultPort))
	if err != nil {
		return action.Packet{}, err
	}
	r.conn = conn.NewConn(stream, &r.crowd.meter)
	context.AfterFunc(r.crowd.ctx, func() { r.conn.Close(nil) })
	options := conn.JoinOptions{Name: strconv.Itoa(r.index), BindKey: r.bindKey, Trust: func(identity.Fingerprint) error { return nil }}
	if r.crowd.Compact {
		options.Key = identity.New()
	}
	return r.conn.Join(options)
}

// serve reads the stream until it ends.
func (r *loadClient) serve(p action.Packet) (err error) {
	r.joined.Store(true)
	r.send(&action.PlayingLevel{Level: level.Ref{ID: r.crowd.level(r.index)}})
	for ; err == nil; p, err = r.conn.Read() {
		r.take(p)
	}
	return err
}

func newRider(c *Crowd, index int) (r *loadClient, err error) {
	r = &loadClient{crowd: c, index: index, bindKey: rand.Text()}
	r.socket, err = dialSocket()
	return r, err
}

func (r *loadClient) send(a action.Action) { _ = r.conn.Send(action.Packet{Action: a}) } // each fits both dialects

// take answers what is not a frame, by whichever way it came.
func (r *loadClient) take(p action.Packet) {
	switch a := p.Action.(type) {
	case *action.UDPBindQuery:
		r.conn.Probe(r.socket, action.Packet{Action: &action.UDPBind{Key: r.bindKey}})
	case *action.UDPBindValidation:
		r.conn.UseDatagrams(r.socket)
	case *action.Ping:
		if !a.Pong {
			r.send(&action.Ping{Pong: true, Number: a.Number})
		}
	case *action.Seats:
		r.seated.Add(1)
	case *action.ChangeClients:
		r.others.Add(int32(len(a.Changes)))
		if r.index < 2 { // between them, they hear of everybody
			r.crowd.learn(a.Changes)
		}
	}
}

// settled reports whether the rider rides, and knows of all the others.
func (r *loadClient) settled() bool {
	knowsSeats := !r.crowd.Compact || int(r.seated.Load()) >= r.crowd.Size
	return knowsSeats && int(r.others.Load()) >= r.crowd.Size-1 && r.conn.UsesDatagrams()
}
