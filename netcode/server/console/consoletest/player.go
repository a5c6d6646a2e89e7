// Package consoletest has a server with a console, and players to type in it.
package consoletest

import (
	"crypto/rand"
	"net"
	"slices"
	"testing"

	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/protocol/conn"
)

// Player is a client that only talks. It belongs to one goroutine.
type Player struct {
	// Refusal is why the server closed the connection, once that has been read.
	Refusal string

	conn     *conn.Conn
	inbox    chan action.Action
	commands []action.Command
	chat     []string
}

// Join enters a server: as Berm does if it has a key, and as X-Moto does if not.
func Join(t testing.TB, stream net.Conn, name string, key *identity.Key) *Player {
	return joinSeats(t, stream, key, action.Seat{Name: name})
}

func joinSeats(t testing.TB, stream net.Conn, key *identity.Key, seats ...action.Seat) *Player {
	p := &Player{conn: conn.NewConn(stream, &conn.Meter{}), inbox: make(chan action.Action, 4096)}
	t.Cleanup(p.Leave)
	options := conn.JoinOptions{
		Name: seats[0].Name, Seats: seats, BindKey: rand.Text(), Key: key, Trust: func(identity.Fingerprint) error { return nil },
	}
	rand.Read(options.Run[:])
	if _, err := p.conn.Join(options); err != nil {
		p.Refusal = err.Error()
		p.Leave()
	}
	go p.read()
	p.Sync()
	return p
}

func (p *Player) read() {
	defer close(p.inbox)
	defer p.Leave()
	for {
		packet, err := p.conn.Read()
		if err != nil {
			return
		}
		if ping, ok := packet.Action.(*action.Ping); ok {
			p.Send(&action.Ping{Pong: true, Number: ping.Number})
		} else {
			p.inbox <- packet.Action
		}
	}
}

// Leave closes the connection.
func (p *Player) Leave() { p.conn.Close(nil) }

// Send sends an action, unless the connection has ended.
func (p *Player) Send(a action.Action) { _ = p.conn.Send(action.Packet{Action: a}) }

// Type types a line in the console, and returns the answer, or "" if the
// connection ends first. A command that the server has listed goes by its number.
func (p *Player) Type(line string) string {
	name, arguments := command.Split(line)
	if i := slices.IndexFunc(p.commands, func(c action.Command) bool { return c.Name == name }); i >= 0 {
		p.Send(&action.Call{Number: p.commands[i].Number, Arguments: arguments})
	} else {
		p.Send(&action.ConsoleLine{Line: line})
	}
	for a := range p.inbox {
		switch a := a.(type) {
		case *action.ConsoleAnswer:
			return a.Text
		case *action.Commands:
			p.commands = a.Commands
		case *action.Chat:
			p.chat = append(p.chat, a.Text)
		case *action.Notice:
			p.chat = append(p.chat, a.Text)
		case *action.ServerError:
			p.Refusal = a.Text
		}
	}
	return ""
}

// Sync waits until the server has handled all that was sent, and reports whether the player is still in.
func (p *Player) Sync() bool { return p.Type("banner") != "" }

// Say sends a public chat line, and waits until the server has passed it on.
func (p *Player) Say(text string) { p.SayAs(0, text) }

// SayAs is like Say for any seat.
func (p *Player) SayAs(seat uint8, text string) {
	_ = p.conn.Send(action.Packet{From: action.Rider{Seat: seat}, Action: &action.Chat{Text: text}})
	p.Sync()
}

// Heard returns the chat that has come since the last call.
func (p *Player) Heard() (lines []string) {
	p.Sync()
	lines, p.chat = p.chat, nil
	return lines
}
