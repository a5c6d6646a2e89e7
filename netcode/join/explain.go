package join

import (
	"errors"
	"fmt"
	"strings"

	"berm/netcode/nat/detect"
	"berm/netcode/nat/rendezvous"
)

// ErrGameOver means that the invite's rendezvous server knows no such game.
var ErrGameOver = errors.New("this invite has expired, or its game has ended or left the internet: ask the host for a new one")

// explain says why a finished search found nothing, and what to do.
func (g *inviteDialer) explain(s *search) error {
	punch, relay, codes := s.failure(punched), s.failure(relayed), s.failure(lastResort)
	if errors.Is(punch, rendezvous.ErrNoGame) {
		return ErrGameOver
	}
	tried := []string{"the host's port does not answer"}
	switch {
	case punch == nil:
		tried = append(tried, "the host has set no rendezvous server")
	case errors.Is(punch, rendezvous.ErrUnreachable):
		tried = append(tried, fmt.Sprintf("the rendezvous server %s cannot be reached", g.invite.Rendezvous))
	case errors.Is(punch, errNoAnswer):
		tried = append(tried, "the routers let no punched hole through")
		if errors.Is(relay, errNoAnswer) {
			relay = errors.New("the relay does not answer")
		}
		tried = append(tried, relay.Error())
	default:
		tried = append(tried, punch.Error())
	}
	if codes == nil {
		tried = append(tried, "no STUN server answered the host, so codes cannot be swapped")
	} else if !errors.Is(codes, errNotNeeded) {
		tried = append(tried, codes.Error())
	}
	return fmt.Errorf("no way to the host worked: %s. %s", strings.Join(tried, "; "), g.advice())
}

func (g *inviteDialer) advice() string {
	const fix = "Ask the host to turn on UPnP in their router, or to set a rendezvous server with a relay (berm-server --public)"
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.nat == detect.Symmetric || g.nat == detect.Blocked {
		return g.nat.Explain() + " " + fix + ", or try another network"
	}
	return fix + ", or host the game yourself"
}

// describe prefers the tunnel's figures to the session's: it pings more often,
// and knows what carries its datagrams.
func (g *inviteDialer) describe(r *Report) {
	g.mu.Lock()
	l, x := g.link, g.exchange
	r.NAT = g.nat
	g.mu.Unlock()
	if l != nil && r.Path != "" {
		way, health := l.Way(), l.Health()
		r.UDP, r.Outside, r.RTT, r.Loss = r.UDP && !way.TCP, l.Outside(), health.RTT, health.Loss
		if health.Silence > stallTime {
			r.Stage, r.Summary = Repairing, "The host has gone quiet. Looking for another way there."
		} else if r.Stage == Connected {
			r.Summary = "Connected " + way.How() + "."
		}
	}
	if x == nil || r.Stage == Connected || r.Stage == Failed {
		return
	}
	if r.Reply, r.Outside = x.code(); r.Reply != "" {
		r.Stage, r.Summary = AwaitingHost, g.askForReply()
	}
}

func (g *inviteDialer) askForReply() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	text := "Send this reply code to the host, who pastes it into the game."
	if g.invite.Rendezvous != "" {
		text = "The rendezvous server cannot be reached. " + text
	}
	if g.wasConnected {
		text = "The connection was lost, and no server is there to find the host again. " +
			"Send this new reply code to the host, or join with the host's invite again if it has changed."
	}
	if g.nat == detect.Symmetric && len(g.options.Internet.TURN) == 0 {
		text += " This network's router is of a strict kind: if nothing happens, the host needs UPnP or a rendezvous server."
	}
	return text
}
