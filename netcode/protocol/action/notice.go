package action

import "berm/game/plain"

// Notice is something that the server tells a client's players. The client makes the sentence from
// Reason and Values, and shows Text if it does not know the reason. The classic dialect carries only Text.
//
// To add one, give it a [Reason], its English in english.go, and its sentence in client/explain.
type Notice struct {
	Reason Reason
	Values [MaxValues]Value // as the reason lists them; the rest are zero
	Text   string           // the whole notice in English
}

// MaxValues is how many values a [Notice] has room for.
const MaxValues = 4

// Value is one of a notice's values. Its reason says which of the two fields counts.
type Value struct {
	Text   string
	Number int64
}

// Text returns a value that is a name, an id or somebody's own words.
func Text(text string) Value { return Value{Text: text} }

// Number returns a value that is a number. A time is given in seconds since 1970.
func Number(n int64) Value { return Value{Number: n} }

// Reason says what a [Notice] or a [ServerError] is about. The numbers go on the wire, so new
// reasons are added at the end of their list.
type Reason uint16

// ReasonOther marks a notice that is only its Text.
const ReasonOther Reason = 0

// Why a server refuses a client, with each reason's values.
const (
	ReasonVersion       Reason = iota + 1 // it does not speak the client's version of the classic dialect
	ReasonServerOlder                     // its compact dialect is older than the client's
	ReasonServerNewer                     // or newer
	ReasonFull                            // it has no room
	ReasonCrowded                         // it has no room for the client's address
	ReasonBanned                          // until when, or 0 if that is not known
	ReasonSeatBanned                      // who, and until when
	ReasonKicked                          // the admin's words, if any
	ReasonSeatKicked                      // who, and the admin's words, if any
	ReasonWrongPassword                   // the proof of the join password failed
	ReasonThrottled                       // too many proofs have failed
	ReasonBermOnly                        // it has a password, which the classic dialect cannot prove
	ReasonNoName                          // the client gave no name in time
	ReasonShutdown                        // it is stopping
	ReasonUninvited                       // it takes only clients with an invite
	ReasonNoGame                          // it is only a rendezvous server and relay
	ReasonHostLeft                        // the player who hosted it has ended the game
)

// What a server tells a client that stays, with each reason's values.
const (
	ReasonMuted         Reason = iota + 256 // who
	ReasonLineTooLong                       // a chat line was dropped
	ReasonChatTooFast                       // likewise
	ReasonRecipientLeft                     // a private line has nobody to go to
	ReasonNameTaken                         // the name wished for, and the one granted
	ReasonNoRaces                           // the server has no referee
	ReasonRaceOpened                        // by whom
	ReasonRaceFull                          // how many riders it takes
	ReasonRoundUnderWay                     // the client rides in the next
	ReasonNoLevel                           // the server has none to race
	ReasonNoStockLevel                      // it has none that X-Moto can race
	ReasonLevelSkipped                      // the level's id
	ReasonLevelFailed                       // its script ended the ride
	ReasonRecord                            // who has set it, the level's name, the time in ticks, and who held it, or "" if they did themselves
	ReasonLevelAccepted                     // the level's name, and who offered it
	ReasonLevelOfWeek                       // the level's name
)

// NewNotice returns the notice for a reason and its values, with its English.
func NewNotice(reason Reason, values ...Value) *Notice {
	n := &Notice{Reason: reason}
	copy(n.Values[:], values)
	n.Text = n.english()
	n.Clean()
	return n
}

// Clean makes the notice's texts safe to show, and short enough to send.
func (n *Notice) Clean() {
	n.Text = plain.Cut(plain.Text(n.Text), MaxText)
	for i := range n.Values {
		n.Values[i].Text = plain.Cut(plain.Text(n.Values[i].Text), MaxText)
	}
}
