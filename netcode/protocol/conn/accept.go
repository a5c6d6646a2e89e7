package conn

import (
	"crypto/tls"
	"fmt"

	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/compact"
)

// maxEarly is how many packets a client may send ahead of its clientInfos, or of its upgrade.
const maxEarly = 16

// AcceptOptions are what a server brings to a handshake.
type AcceptOptions struct {
	TLS *tls.Config // from ServerTLS
	// Count answers a query for the number of clients, which needs no handshake.
	Count func() *action.ClientsNumber
	// Screen may refuse a client as soon as it has said what it is.
	Screen func() error
	// Password is the join password, if there is one.
	Password string
	// Judge has the last word on an attempt at the password, so that it can throttle guesses.
	Judge func(right bool) error
}

// Peer is what a handshake learns about a client.
type Peer struct {
	BindKey, Program string
	Key              identity.Fingerprint // zero if the client has proved none
	Run              [16]byte
	Seats            []action.Seat // none if a name is still to come, as a changeName
}

// ServerTLS returns the TLS settings of a server with a key.
func ServerTLS(key *identity.Key) (*tls.Config, error) {
	certificate, err := key.Certificate()
	return &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS13, SessionTicketsDisabled: true}, err
}

// Accept is the server's side of the handshake, up to [Conn.Welcome]. An error
// that is a [Refusal] is meant for the client.
func (c *Conn) Accept(options AcceptOptions) (Peer, error) {
	p, err := c.Read()
	for early := 0; err == nil && p.Action.Kind() == action.KindClientsNumberQuery && early < maxEarly; early++ {
		err = c.writeNow(action.Server, options.Count())
		if err == nil {
			p, err = c.Read()
		}
	}
	infos, err := expected[*action.ClientInfos](p, err)
	if err != nil {
		return Peer{}, err
	}
	version := classic.Version(infos.Version)
	if version < classic.Oldest || version > classic.Newest {
		return Peer{}, Refuse(action.ReasonVersion)
	}
	c.dialect = dialect(version)
	if err := options.Screen(); err != nil {
		return Peer{}, err
	}
	peer := Peer{BindKey: infos.BindKey, Program: infos.Program}
	switch offered := offeredVersion(infos.Program); {
	case offered == compact.Version && c.Can(action.KindUpgrade):
		err = c.upgrade(options, &peer)
	case offered != 0 && offered != compact.Version:
		err = mismatch(compact.Version, offered)
	case options.Password != "":
		err = Refuse(action.ReasonBermOnly)
	}
	return peer, err
}

func (c *Conn) upgrade(options AcceptOptions, peer *Peer) error {
	if err := c.writeNow(action.Server, &action.Upgrade{Version: compact.Version}); err != nil {
		return err
	}
	// What the client sent before it heard of the upgrade is not authenticated, so it is dropped.
	p, err := c.Read()
	for early := 0; err == nil && p.Action.Kind() != action.KindUpgrade && early < maxEarly; early++ {
		p, err = c.Read()
	}
	if _, err := expected[*action.Upgrade](p, err); err != nil {
		return err
	}
	if err := c.startTLS(tls.Server(c.raw, options.TLS)); err != nil {
		return err
	}
	hello, err := expected[*action.Hello](c.Read())
	if err != nil {
		return err
	}
	if !c.secrets.Verify(hello) {
		return fmt.Errorf("%w: the signature does not fit the key", action.ErrContent)
	}
	peer.Key, peer.Run, peer.Seats = identity.Of(hello.Key[:]), hello.Run, hello.Seats
	if options.Password == "" {
		return nil
	}
	exchange := c.secrets.Exchange(options.Password)
	if err := c.writeNow(action.Server, exchange.Challenge()); err != nil {
		return err
	}
	proof, err := expected[*action.Proof](c.Read())
	if err != nil {
		return err
	}
	right := exchange.Check(proof)
	if right {
		c.password = exchange
	}
	return options.Judge(right)
}

// Welcome ends the handshake by telling the client its id, if it can be told.
func (c *Conn) Welcome(id action.ID, serverName string) {
	if c.secrets == nil {
		return
	}
	welcome := &action.Welcome{Client: id, Name: serverName}
	if c.password != nil {
		welcome.Tag = c.password.ServerTag()
	}
	c.sealer, c.secrets = c.secrets.ServerSealer(id), nil
	_ = c.Send(action.FromServer(welcome)) // the settings bound the name
}
