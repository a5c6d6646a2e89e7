package race_test

import (
	"bufio"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/compact"
	"berm/netcode/race/racer"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

type inFlight struct {
	due    time.Time
	packet action.Packet
}

// testClient is one machine.
type testClient struct {
	*racer.Racer
	sim      *simulation
	client   referee.ClientInfo
	stock    bool
	pilots   []racetest.Pilot
	view     *racer.View
	up, down []inFlight
	heard    []action.Packet
	level    string       // that the server says it is on
	fetched  int          // levels
	rides    []racer.Ride // that have ended
	cut      bool         // nothing gets through
	deaf     bool         // nothing gets through to it
	frozen   bool         // draws no frames
}

func (p *testClient) connect() {
	p.sim.lastID++
	p.client.ID, p.cut = p.sim.lastID, false
	p.Connected(p.client.ID, !p.stock)
}

// drop ends the connection, as a goodbye or a failure.
func (p *testClient) drop(lost bool) {
	p.up, p.down, p.cut = nil, nil, true
	p.sim.referee.Leave(p.client.ID, lost)
	p.sim.due = p.sim.now
}

func (p *testClient) Send(a action.Action) { p.post(&p.up, action.Packet{Action: a}) }
func (p *testClient) Reconnect()           { p.drop(false) }

func (p *testClient) SendLossy(a action.Action) {
	if !p.sim.loses() {
		p.Send(a)
	}
}

func (p *testClient) FetchRaceLevel(ref level.Ref) ([]byte, error) {
	p.fetched++
	return p.sim.levels[ref.ID], nil
}

func (p *testClient) post(queue *[]inFlight, packet action.Packet) {
	var data []byte
	var err error
	if p.stock {
		data, err = classic.Newest.Append(nil, packet)
		if err == nil {
			packet, err = new(classic.Decoder).Read(bufio.NewReaderSize(bytes.NewReader(data), len(data)))
		}
	} else {
		data, err = compact.Append(nil, packet)
		if err == nil {
			packet, err = new(compact.Decoder).Read(bytes.NewReader(data))
		}
	}
	if err != nil {
		p.sim.t.Fatalf("%s: %#v: %v", p.client.Name, packet.Action, err)
	}
	if !p.cut {
		*queue = append(*queue, inFlight{p.sim.now.Add(p.sim.latency), packet})
	}
}

// reach runs until a player is shown a phase, and returns how long that took.
func (p *testClient) reach(phase action.Phase) time.Duration {
	p.sim.t.Helper()
	return p.sim.until(fmt.Sprint(p.client.Name, " sees phase ", phase), func() bool { return p.view.Phase == phase })
}

// entrant returns a rider as a player is shown it.
func (p *testClient) entrant(name string) racer.Entrant {
	p.sim.t.Helper()
	i := slices.IndexFunc(p.view.Entrants, func(e racer.Entrant) bool { return e.Name == name })
	if i < 0 {
		p.sim.t.Fatalf("%s does not see %s among %v", p.client.Name, name, p.view.Entrants)
	}
	return p.view.Entrants[i]
}

// table returns the entrants as a player is shown them: place, name and points.
func (p *testClient) table() string {
	var rows []string
	for _, e := range p.view.Entrants {
		rows = append(rows, fmt.Sprintf("%d %s %d", e.Place, e.Name, e.Points))
	}
	return strings.Join(rows, ", ")
}

// heard returns the actions of one type that a player has had from a client.
func heard[A action.Action](p *testClient, from action.ID) (all []A) {
	for _, packet := range p.heard {
		if a, ok := packet.Action.(A); ok && packet.From.Client == from {
			all = append(all, a)
		}
	}
	return all
}

// told counts the server's chat lines and notices to a player that contain a text.
func (p *testClient) told(text string) (times int) {
	for _, line := range heard[*action.Chat](p, action.Server) {
		if strings.Contains(line.Text, text) {
			times++
		}
	}
	for _, notice := range heard[*action.Notice](p, action.Server) {
		if strings.Contains(notice.Text, text) {
			times++
		}
	}
	return times
}
