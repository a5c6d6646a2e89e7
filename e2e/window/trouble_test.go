//go:build e2e && linux

package window_test

import (
	"context"
	"fmt"
	"maps"
	"math"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/game/bike"
	"berm/game/frame"
	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
)

func TestAFailingDiskIsReportedAndCostsNothingStored(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]harness.Fault{"full": harness.Full, "read-only": harness.ReadOnly} {
		t.Run(name, func(t *testing.T) {
			disk, host := harness.NewDisk(t), harness.Isolated(t)
			finish := func(level string) *game {
				g := startAt(t, host, string(disk), "--level", sprint(t, level))
				g.on("ride").hold("Up")
				g.expect(`msg=try seat=1 finished=true`)
				return g
			}
			files := func() map[string]string {
				all := disk.Files(t)
				maps.DeleteFunc(all, func(path, _ string) bool { return filepath.Ext(path) == ".log" }) // each game replaces the last one's
				return all
			}
			writeSettings(t, string(disk), "")
			if err := finish("first").Stop(); err != nil {
				t.Fatal(err)
			}
			stored := files()

			disk.Fail(t, fault)
			g := finish("second")
			g.release("Up")
			g.expect(`msg=problem .*` + string(fault))
			g.shot("failing-disk").press("minus")
			g.expect(`msg=problem .*berm.toml.*` + string(fault))
			if err := g.Stop(); err != nil {
				t.Errorf("the game ended with %v", err)
			}
			now := files()
			for path, was := range stored {
				if now[path] != was {
					t.Errorf("%s held %q, and now %q", path, was, now[path])
				}
			}
			if len(now) != len(stored) || len(stored) < 4 {
				t.Errorf("%d files were stored, and there are %d now", len(stored), len(now))
			}
		})
	}
}

// brokenServer says whatever a test gives it, in the classic dialect, and reads nothing.
type brokenServer struct {
	t    *testing.T
	conn net.Conn
}

func (s brokenServer) say(from action.ID, a action.Action) {
	s.t.Helper()
	data, err := classic.Newest.Append(nil, action.From(from, a))
	if err == nil {
		_, err = s.conn.Write(data)
	}
	if err != nil {
		s.t.Fatal(err)
	}
}

// keepTalking keeps the connection alive, however long the test's steps take.
func (s brokenServer) keepTalking() (stop func()) {
	ctx, stop := context.WithCancel(s.t.Context())
	ping, _ := classic.Newest.Append(nil, action.FromServer(&action.Ping{})) // which always fits
	go func() {
		for ; ctx.Err() == nil; time.Sleep(time.Second) {
			_, _ = s.conn.Write(ping) // say reports a broken connection
		}
	}()
	return stop
}

// sync waits until the game has dealt with all that was said.
func (s brokenServer) sync(g *game, mark string) {
	s.say(action.Server, &action.Chat{Text: mark})
	g.expect(`msg=chat text=` + mark)
}

// joinBrokenServer starts a capped game that joins one.
func joinBrokenServer(t *testing.T) (*game, brokenServer) {
	host := harness.Isolated(t)
	var listener net.Listener
	if err := host.Do(func() (err error) { listener, err = net.Listen("tcp", "127.0.0.1:4130"); return err }); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	g := start(t, host.Capped(), "", "--join", "127.0.0.1", "--level", sprint(t, "here"))
	conn, err := listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	s := brokenServer{t, conn}
	s.say(action.Server, &action.UDPBindQuery{})
	return g, s
}

func TestABrokenServerCannotHarmTheGame(t *testing.T) {
	t.Parallel()
	g, s := joinBrokenServer(t)
	fallSilent := s.keepTalking()
	g.expect(`msg=riding`)

	const path = "../../escaped"
	s.say(action.Server, &action.ChangeClients{Changes: []action.ClientChange{{Client: 1, Name: path}}})
	s.say(1, &action.PlayingLevel{Level: level.Ref{ID: path}})
	for i, v := range []float32{math.MaxFloat32, -math.MaxFloat32, 1e9, -1e-40, 0} {
		for _, f := range []frame.Frame{{X: v, Y: -v}, {SpanX: v, SpanY: v, Offsets: [6][2]int8{{127, -128}}}, {Time: v}} {
			f.Facing = bike.Left
			s.say(action.ID(1+i), &action.Frame{Frame: f})
		}
	}
	s.say(1, &action.Chat{Text: "\x1b[2J\u202e" + strings.Repeat("W", 7000)})
	s.sync(g, "absurd")
	g.press("ctrl+c").on("chat").shot("broken-server").focus("players").press("Down Return").on("player").choose("follow")
	g.expect(`msg=message title="You do not have their level"`)
	g.on("message").press("Return")

	for page := range 500 { // far more than a client remembers
		changes := make([]action.ClientChange, 100)
		for i := range changes {
			changes[i] = action.ClientChange{Client: action.ID(10 + 100*page + i), Name: fmt.Sprint("Rider ", page, i)}
		}
		s.say(action.Server, &action.ChangeClients{Changes: changes})
		s.say(changes[0].Client, &action.Chat{Text: strings.Repeat(fmt.Sprint("line ", page, " "), 700)})
	}
	s.sync(g, "endless")
	g.press("Tab").shot("endless-roster")
	g.LogUsage()

	fallSilent()
	g.expect(`msg=disconnected`)
	g.press("Escape").on("pause")
}
