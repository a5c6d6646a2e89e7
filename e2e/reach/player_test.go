//go:build e2e && linux

package reach_test

import (
	"context"
	"fmt"
	"os"
	"time"

	"berm/client/explain"
	"berm/config"
	"berm/game/frame"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/join"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/locale"
)

// framesPerLine is how many frames a player receives for each line about them.
const framesPerLine = 10

// play joins a game as the window does, rides, says each line of its input, and
// prints what happens.
func play(ctx context.Context, settings config.Game) error {
	name, target := os.Args[1], os.Args[2]
	began := time.Now()
	v, err := join.Start(target, join.Options{Session: session.Options{Name: name, Key: identity.New()}, Internet: settings.Internet})
	if err != nil {
		return err
	}
	v.SetLevel(level.Ref{ID: "lab"})
	onEachLine(func(line string) error { return v.Chat(line) })
	log := journal{began: began, remotes: map[string]remoteRider{}}
	for ticks := time.Tick(20 * time.Millisecond); ctx.Err() == nil; {
		now := <-ticks
		v.SendFrames(now, []*frame.Frame{{Time: float32(now.Sub(began).Seconds()), SpanX: 1, SpanY: 1}})
		log.report(v.Report())
		for _, e := range v.Drain() {
			log.event(e)
		}
	}
	v.Close()
	<-v.Done()
	return nil
}

// A journal prints what a player would see.
type journal struct {
	began   time.Time
	state   string
	remotes map[string]remoteRider // by name
}

type remoteRider struct {
	frames  int
	latest  time.Time
	longest time.Duration // between two frames
}

func (j *journal) report(r join.Report) {
	state := fmt.Sprintf("%s path=%s udp=%t reply=%s: %s", r.Stage, r.Path, r.UDP, r.Reply, explain.Report(locale.English(), r))
	if state != j.state {
		j.state = state
		fmt.Println(state)
	}
}

func (j *journal) event(e session.Event) {
	switch a := e.Action.(type) {
	case *action.Welcome:
		fmt.Printf("joined as %d after %v\n", a.Client, e.At.Sub(j.began))
	case *action.Chat:
		fmt.Printf("%s says %s\n", e.Name, a.Text)
	case *action.Frame:
		g := j.remotes[e.Name]
		g.frames++
		if g.frames > 1 {
			g.longest = max(g.longest, e.At.Sub(g.latest))
		}
		g.latest = e.At
		if g.frames%framesPerLine == 0 {
			fmt.Printf("frames of %s, longest gap %v\n", e.Name, g.longest)
		}
		j.remotes[e.Name] = g
	}
}
