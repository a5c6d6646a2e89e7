package console

import (
	"cmp"
	"context"
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"time"

	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/server"
)

// Player is one client. Anybody who joins could learn the first group of fields.
type Player struct {
	ID        action.ID `json:"id"`
	Name      string    `json:"name"`
	Riders    int       `json:"riders"`
	Seats     []Seat    `json:"seats"`
	Mode      string    `json:"mode"` // ghost or race
	Level     string    `json:"level"`
	LevelName string    `json:"level_name"`
	Ping      int64     `json:"ping_ms"` // 0 until it is measured
	Dialect   string    `json:"dialect"`
	Transport string    `json:"transport"` // tcp, udp, punched, relayed or memory

	Private
}

// Seat is one of the riders at a client.
type Seat struct {
	ID     string `json:"id"` // as commands take it
	Name   string `json:"name"`
	Number int    `json:"number"`          // of its livery
	Muted  bool   `json:"muted,omitempty"` // only admins are told
	// Handle is an ID that names this player and nobody else, however late it is used. Only admins are told.
	Handle string `json:"handle,omitempty"`
}

// Private is what only admins are told about a player.
type Private struct {
	Address netip.Addr           `json:"address,omitzero"`
	Key     identity.Fingerprint `json:"key,omitzero"`
	Program string               `json:"program,omitempty"`
	Admin   bool                 `json:"admin,omitempty"`
	Muted   bool                 `json:"muted,omitempty"` // its first seat
}

// players describes clients, in the order of their ids.
func (c *Console) players(clients ...*server.Client) []Player {
	players := make([]Player, len(clients))
	names := map[string]string{"": ""}
	for i, client := range clients {
		info := client.Info()
		if _, known := names[info.Level.ID]; !known {
			names[info.Level.ID] = c.levelName(info.Level.ID)
		}
		players[i] = Player{
			ID: info.ID, Name: info.Name, Riders: max(len(info.Seats), 1), Mode: "ghost",
			Level: info.Level.ID, LevelName: names[info.Level.ID],
			Ping: (info.Ping + time.Millisecond - 1).Milliseconds(), Dialect: info.Dialect, Transport: transport(info),
			Private: Private{
				Address: info.Address, Key: info.Key, Program: info.Program,
				Admin: info.Role == command.Admin, Muted: c.isMuted(info, 0),
			},
		}
		for at, seat := range info.Seats {
			shown := Seat{
				ID: seatID(info.ID, at), Name: seat.Name, Number: int(seat.Livery) + 1,
				Muted: c.isMuted(info, at), Handle: c.handle(info, at),
			}
			players[i].Seats = append(players[i].Seats, shown)
		}
		if info.Mode == action.ModeRace {
			players[i].Mode = "race"
		}
	}
	slices.SortFunc(players, func(a, b Player) int { return cmp.Compare(a.ID, b.ID) })
	return players
}

func (c *Console) levelName(id string) string {
	if c.options.LevelName == nil {
		return id
	}
	return cmp.Or(c.options.LevelName(id), id)
}

func transport(info server.Info) string {
	switch {
	case info.Path != link.Direct:
		return string(info.Path)
	case info.UDP:
		return "udp"
	}
	return "tcp"
}

// Players is the result of lsplayers.
type Players struct {
	Players []Player `json:"players"`
}

// Text implements [command.Result].
func (p Players) Text() string {
	return command.Columns(p.Players, "No players", "ID\tNAME\tLINK\tADDRESS\tLEVEL\tSTATE", func(p Player) string {
		address, state := addressText(p.Address), p.Mode
		if p.Admin {
			state += ", admin"
		}
		link, rows := p.Dialect+"/"+p.Transport, make([]string, len(p.Seats))
		for i, seat := range p.Seats {
			rows[i] = fmt.Sprintf("%s\t%s\t%s\t%s\t%.24s\t%s", seat.ID, seat.Name, link, address, cmp.Or(p.Level, "-"), state)
			if seat.Muted {
				rows[i] += ", muted"
			}
		}
		return strings.Join(rows, "\n")
	})
}

func addressText(address netip.Addr) string {
	if !address.IsValid() {
		return "-"
	}
	return address.String()
}

func (c *Console) listPlayers(context.Context, command.Call) (command.Result, error) {
	return Players{c.players(c.server.Clients()...)}, nil
}

// Pings is the result of ping. The server measures all the time, so it need not wait.
type Pings Players

// Text implements [command.Result].
func (p Pings) Text() string {
	return command.Columns(p.Players, "No players", "ID\tNAME\tPING", func(p Player) string {
		if p.Ping == 0 {
			return fmt.Sprintf("%d\t%s\tunknown", p.ID, p.Name)
		}
		return fmt.Sprintf("%d\t%s\t%d ms", p.ID, p.Name, p.Ping)
	})
}

func (c *Console) ping(_ context.Context, call command.Call) (command.Result, error) {
	if strings.EqualFold(call.Args[0], "all") {
		return Pings{c.players(c.server.Clients()...)}, nil
	}
	target, err := c.targetHere(call.Args[0])
	if err != nil {
		return nil, err
	}
	return Pings{c.players(target.client)}, nil
}
