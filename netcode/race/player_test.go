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

type parcel struct {
	due    time.Time
	packet action.Packet
}

// player is one machine.
type player struct {
	*racer.Racer
	rig      *rig
	client   referee.ClientInfo
	stock    bool
	pilots   []racetest.Pilot
	view     *racer.View
	up, down []parcel
	heard    []action.Packet
	level    string       // that the server says it is on
	fetched  int          // levels
	rides    []racer.Ride // that have ended
	cut      bool         // nothing gets through
	deaf     bool         // nothing gets through to it
	frozen   bool         // draws no frames
}

func (p *player) connect() {
	p.rig.lastID++
	p.client.ID, p.cut = p.rig.lastID, false
	p.Connected(p.client.ID, !p.stock)
}

// drop ends the connection, as a goodbye or a failure.
func (p *player) drop(lost bool) {
	p.up, p.down, p.cut = nil, nil, true
	p.rig.referee.Leave(p.client.ID, lost)
	p.rig.due = p.rig.now
}

func (p *player) Send(a action.Action)      { p.post(&p.up, action.Packet{Action: a}) }
func (p *player) SendLossy(a action.Action) { p.Send(a) }
func (p *player) Reconnect()                { p.drop(false) }

func (p *player) FetchRaceLevel(ref level.Ref) ([]byte, error) {
	p.fetched++
	return p.rig.levels[ref.ID], nil
}

func (p *player) post(queue *[]parcel, packet action.Packet) {
	var data []byte
	var err error
	if p.stock {
		if data, err = classic.Newest.Append(nil, packet); err == nil {
			packet, err = new(classic.Decoder).Read(bufio.NewReaderSize(bytes.NewReader(data), len(data)))
		}
	} else if data, err = compact.Append(nil, packet); err == nil {
		packet, err = new(compact.Decoder).Read(bytes.NewReader(data))
	}
	if err != nil {
		p.rig.t.Fatalf("%s: %#v: %v", p.client.Name, packet.Action, err)
	}
	if !p.cut {
		*queue = append(*queue, parcel{p.rig.now.Add(oneWay), packet})
	}
}

// reach runs until a player is shown a phase, and returns how long that took.
func (p *player) reach(phase action.Phase) time.Duration {
	p.rig.t.Helper()
	return p.rig.until(fmt.Sprint(p.client.Name, " sees phase ", phase), func() bool { return p.view.Phase == phase })
}

// entrant returns a rider as a player is shown it.
func (p *player) entrant(name string) racer.Entrant {
	p.rig.t.Helper()
	i := slices.IndexFunc(p.view.Entrants, func(e racer.Entrant) bool { return e.Name == name })
	if i < 0 {
		p.rig.t.Fatalf("%s does not see %s among %v", p.client.Name, name, p.view.Entrants)
	}
	return p.view.Entrants[i]
}

// table returns the entrants as a player is shown them: place, name and points.
func (p *player) table() string {
	var rows []string
	for _, e := range p.view.Entrants {
		rows = append(rows, fmt.Sprintf("%d %s %d", e.Place, e.Name, e.Points))
	}
	return strings.Join(rows, ", ")
}

// heard returns the actions of one type that a player has had from a client.
func heard[A action.Action](p *player, from action.ID) (all []A) {
	for _, packet := range p.heard {
		if a, ok := packet.Action.(A); ok && packet.From.Client == from {
			all = append(all, a)
		}
	}
	return all
}

// told counts the server's chat lines and notices to a player that contain a text.
func (p *player) told(text string) (times int) {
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
