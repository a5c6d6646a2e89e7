package join

import (
	"errors"
	"slices"
	"strings"
	"time"

	"berm/netcode/nat/detect"
	"berm/netcode/nat/rendezvous"
)

// Why joining fails, or why a connection is being repaired.
var (
	ErrNoTarget = errors.New("no address or invite")
	// ErrGameOver means that the invite's rendezvous server knows no such game.
	ErrGameOver = errors.New("the invite has expired, or its game has ended")
	ErrLeft     = errors.New("left the game")
	// ErrHostSilent means that nothing has come from the host for a while.
	ErrHostSilent = errors.New("the host is silent")
	// ErrWayStalled is ErrHostSilent where an invite offers other ways, which are being tried.
	ErrWayStalled = errors.New("the way to the host has stalled")
)

// The causes in a [NoWayError], besides a [RendezvousError] and the errors of package rendezvous.
var (
	ErrPortSilent   = errors.New("port silent")
	ErrNoRendezvous = errors.New("no rendezvous server")
	ErrNoHole       = errors.New("hole punching failed")
	ErrRelaySilent  = errors.New("relay silent")
	ErrHostNoSTUN   = errors.New("no STUN answer at the host")
	ErrNoSTUN       = errors.New("no STUN answer here")
	ErrReplyUnused  = errors.New("reply code unanswered")
)

// RendezvousError means that the invite's rendezvous server cannot be reached.
type RendezvousError struct{ Server string }

func (e *RendezvousError) Error() string { return "rendezvous server " + e.Server + " unreachable" }

// NoWayError means that every way that an invite offers has failed.
type NoWayError struct {
	Causes []error     // one for each kind of way, the best first
	NAT    detect.Kind // this machine's; empty if it was not measured
}

func (e *NoWayError) Error() string {
	causes := make([]string, len(e.Causes))
	for i, cause := range e.Causes {
		causes[i] = cause.Error()
	}
	return "no way to the host: " + strings.Join(causes, "; ")
}

// Timeout tells the session to search again, as lost packets look just like a closed way. Only a reply code has had its time.
func (e *NoWayError) Timeout() bool { return !slices.Contains(e.Causes, ErrReplyUnused) }

// hostAbsence is how long a host that fell silent without a goodbye is expected back. Its machine may sleep or be
// offline, and the rendezvous server forgets it within seconds.
const hostAbsence = 5 * time.Minute

// failure returns why a finished search found nothing.
func (d *inviteDialer) failure(s *search) error {
	punch, relay, codes := s.failure(punched), s.failure(relayed), s.failure(lastResort)
	d.mu.Lock()
	defer d.mu.Unlock()
	if errors.Is(punch, rendezvous.ErrNoGame) {
		if time.Since(d.stalled) < hostAbsence {
			return ErrHostSilent
		}
		return ErrGameOver
	}
	causes := []error{ErrPortSilent}
	switch {
	case punch == nil:
		causes = append(causes, ErrNoRendezvous)
	case errors.Is(punch, rendezvous.ErrUnreachable):
		causes = append(causes, &RendezvousError{Server: d.invite.Rendezvous})
	case errors.Is(punch, errNoAnswer):
		if errors.Is(relay, errNoAnswer) {
			relay = ErrRelaySilent
		}
		causes = append(causes, ErrNoHole, relay)
	default:
		causes = append(causes, punch)
	}
	if codes == nil {
		causes = append(causes, ErrHostNoSTUN)
	} else if !errors.Is(codes, errNotNeeded) {
		causes = append(causes, codes)
	}
	return &NoWayError{Causes: causes, NAT: d.nat}
}
