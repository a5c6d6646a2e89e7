package conn

import (
	"bufio"
	"crypto/tls"
	"errors"
	"fmt"

	"berm/config"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/compact"
)

// ErrPasswordNeeded is returned when a server asks for a password and there is none to prove.
var ErrPasswordNeeded = errors.New("this game needs a password")

// ErrPasswordUnproved is returned when a server asks for the password, and accepts it without knowing it.
var ErrPasswordUnproved = errors.New("the server did not prove that it knows the password")

// JoinOptions are what a client brings to a handshake.
type JoinOptions struct {
	Name, BindKey string
	// Seats are the first wishes. Without any, one guest has the Name.
	Seats []action.Seat
	// Key is the installation's. Without one the client does not offer the compact dialect.
	Key      *identity.Key
	Run      [16]byte
	Password string
	// Trust judges the server's key before anything secret is sent. The zero
	// value stands for a server that speaks only the classic dialect.
	Trust func(identity.Fingerprint) error
	// OnProof, if set, is called before the password's proof is sent. A false server can test one guess against it.
	OnProof func()
}

// Join is the client's side of the handshake. It returns the server's first
// packet: a [action.Welcome] if the connection was upgraded.
func (c *Conn) Join(options JoinOptions) (action.Packet, error) {
	infos := &action.ClientInfos{Version: int32(classic.Newest), BindKey: options.BindKey, Program: "Berm " + config.Version}
	if options.Key != nil {
		infos.Program += " " + offer()
	}
	if err := c.writeNow(0, infos, &action.ChangeName{Name: options.Name}); err != nil {
		return action.Packet{}, err
	}
	p, err := c.answer()
	if err != nil {
		return p, err
	}
	upgrade, ok := p.Action.(*action.Upgrade)
	if !ok || options.Key == nil {
		return p, options.Trust(identity.Fingerprint{})
	}
	if upgrade.Version != compact.Version {
		return p, mismatch(int(upgrade.Version), compact.Version)
	}
	if err := c.writeNow(0, &action.Upgrade{Version: compact.Version}); err != nil {
		return p, err
	}
	// The certificate is self-signed. TLS proves that the server holds its key, and Trust judges the key.
	secure := tls.Client(c.raw, &tls.Config{MinVersion: tls.VersionTLS13, InsecureSkipVerify: true})
	if err := c.startTLS(secure); err != nil {
		return p, err
	}
	key, err := identity.OfCertificate(secure.ConnectionState().PeerCertificates[0])
	if err != nil {
		return p, err
	}
	if err := options.Trust(key); err != nil {
		return p, err
	}
	return c.authenticate(options)
}

func (c *Conn) authenticate(options JoinOptions) (action.Packet, error) {
	if len(options.Seats) == 0 {
		options.Seats = []action.Seat{{Name: options.Name}}
	}
	var exchange *compact.Exchange
	p, err := c.ask(c.secrets.Hello(options.Key, options.Run, options.Seats))
	if challenge, ok := p.Action.(*action.Challenge); ok {
		if options.Password == "" {
			return p, ErrPasswordNeeded
		}
		exchange = c.secrets.Exchange(options.Password)
		proof, ok := exchange.Prove(challenge)
		if !ok {
			return p, fmt.Errorf("%w: the password challenge is no point of the group", action.ErrContent)
		}
		if options.OnProof != nil {
			options.OnProof()
		}
		p, err = c.ask(proof)
	}
	welcome, err := expected[*action.Welcome](p, err)
	if err != nil {
		return p, err
	}
	if exchange != nil && !exchange.CheckServer(welcome) {
		return p, ErrPasswordUnproved
	}
	c.sealer, c.secrets, c.password = c.secrets.ClientSealer(welcome.Client), nil, exchange
	return p, nil
}

func (c *Conn) ask(question action.Action) (action.Packet, error) {
	if err := c.writeNow(0, question); err != nil {
		return action.Packet{}, err
	}
	return c.answer()
}

func (c *Conn) answer() (action.Packet, error) {
	p, err := c.Read()
	if refusal, ok := p.Action.(*action.ServerError); ok {
		return p, Refusal(*refusal)
	}
	return p, err
}

// writeNow writes at once, past the outbox: a handshake must know that its bytes
// have gone before the dialect changes.
func (c *Conn) writeNow(from action.ID, actions ...action.Action) (err error) {
	var data []byte
	for _, a := range actions {
		data, err = c.dialect.append(data, action.From(from, a))
		if err != nil {
			return err
		}
	}
	_, err = c.stream.Write(data)
	return err
}

func (c *Conn) startTLS(secure *tls.Conn) (err error) {
	c.stream, c.plaintext, c.dialect = secure, bufio.NewReaderSize(secure, readBuffer), compactDialect
	if err := secure.Handshake(); err != nil {
		return fmt.Errorf("starting TLS: %w", err)
	}
	c.secrets, err = compact.Export(secure.ConnectionState())
	return err
}

// expected returns the action that was read, if it is of the type that the handshake needs next.
func expected[A action.Action](p action.Packet, err error) (A, error) {
	a, ok := p.Action.(A)
	if err == nil && !ok {
		err = fmt.Errorf("%w: command %d came where the handshake needs command %d", action.ErrContent, p.Action.Kind(), a.Kind())
	}
	return a, err
}
