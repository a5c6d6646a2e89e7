// Package action defines everything that a client and a server say to each
// other, as typed values. The dialects turn them into bytes and back.
package action

// Action is one thing said. Every action is a pointer to a struct, and is not
// changed once it has been sent.
type Action interface {
	Kind() Kind
}

// Kind is an action's command number in the compact dialect.
type Kind int16

// X-Moto's 23 actions.
const (
	KindClientInfos Kind = iota + 1
	KindUDPBindQuery
	KindUDPBind
	KindUDPBindValidation
	KindServerError
	KindChangeName
	KindChangeClients
	KindMessage
	KindChat
	KindPlayingLevel
	KindFrame
	KindClientMode
	KindPlayerControl
	KindPrepareToPlay
	KindPrepareToGo
	KindKillAlert
	KindGameEvents
	KindPoints
	KindClientsNumberQuery
	KindClientsNumber
	KindConsoleLine
	KindConsoleAnswer
	KindPing
)

// Berm's own actions. The numbers 64 to 95 are kept for races, and 96 to 127 for the boards.
const (
	KindUpgrade Kind = iota + 32
	KindHello
	KindChallenge
	KindProof
	KindWelcome
	KindSeats
	KindOutcome
	KindPings
	KindCommands
	KindLevelRequest
	KindLevelChunk
	KindNotice
	KindHost
	KindGoodbye
)

// KindCall is the first number of a console command: see [Call].
const KindCall Kind = 1000

// ID is the number that a server gives to a client.
type ID int32

// Server is the source of what the server says for itself.
const Server ID = -1

// MaxSeats is how many riders share one machine at most.
const MaxSeats = 4

// Rider is one seat at one client: X-Moto's source and subsource.
type Rider struct {
	Client ID
	Seat   uint8
}

// Packet is an action and who it is from. Clients leave From.Client at zero,
// and the server fills it in when it relays.
type Packet struct {
	From   Rider
	Action Action
}

// FromServer returns a packet that the server sends for itself.
func FromServer(a Action) Packet { return From(Server, a) }

// From returns a packet from a client's first seat.
func From(client ID, a Action) Packet { return Packet{From: Rider{Client: client}, Action: a} }

// Lossy reports whether a kind of action may travel as a datagram. Any other
// that arrives as one is ignored.
func (k Kind) Lossy() bool {
	switch k {
	case KindFrame, KindPlayerControl, KindUDPBind, KindPing, KindRaceInput, KindRaceProgress:
		return true
	}
	return false
}
