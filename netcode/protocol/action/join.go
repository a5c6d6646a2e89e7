package action

// ClientInfos opens every connection.
type ClientInfos struct {
	Version int32
	BindKey string // ties the client's datagrams to this connection
	Program string
}

// UDPBindQuery asks a client to send [UDPBind]. From a client, which only
// Berm's server understands, it says that datagrams have stopped getting through.
type UDPBindQuery struct{}

// UDPBind travels only as a datagram, to show that the path works.
type UDPBind struct{ Key string }

// UDPBindValidation tells the peer that its datagrams arrive.
type UDPBindValidation struct{}

// ServerError says why the server is about to close the connection.
type ServerError struct {
	Notice
	// Seat, counting from 1, is the player whom it is about if the others may come
	// back without them. Otherwise, and always in the classic dialect, it is 0.
	Seat uint8
}

// ClientsNumberQuery asks for [ClientsNumber], and needs no handshake.
type ClientsNumberQuery struct{}

// ClientsNumber counts the named clients by transport and by mode.
type ClientsNumber struct{ TCP, UDP, Ghosts, Racers int32 }

// Ping asks for a pong with the same number, or is that pong.
type Ping struct {
	Pong   bool
	Number int32
}

// Upgrade is the last classic packet, each way, before TLS starts.
type Upgrade struct{ Version int32 }

// Hello is a client's first command in the compact dialect.
type Hello struct {
	Key       [32]byte // the installation's Ed25519 public key
	Signature [64]byte // ties Key to this TLS session
	// Run is the same for all connections of one session, so that the server
	// can drop the dead one that a reconnection replaces.
	Run   [16]byte
	Seats []Seat // the first wishes
}

// Challenge asks for [Proof] of the join password.
type Challenge struct{ Share [32]byte }

// Proof shows that the client knows the join password.
type Proof struct{ Share, Tag [32]byte }

// Welcome accepts a [Hello].
type Welcome struct {
	Client ID
	Name   string // the server's
	// Tag shows that the server knows the join password too. It is zero if there was no [Challenge].
	Tag [32]byte
}
