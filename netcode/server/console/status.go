package console

import (
	"cmp"
	"slices"
	"strings"

	"berm/config"
	"berm/netcode/protocol/command"
)

// MaxShown is how many players a [Status] lists, so that a full server is as quick to watch as a small one.
const MaxShown = 200

// Status is a server at a glance.
type Status struct {
	Name    string   `json:"name"`
	Version string   `json:"version"`
	Uptime  int64    `json:"uptime_s"`
	Clients int      `json:"clients"`
	Riders  int      `json:"riders"` // at all those clients
	Found   int      `json:"found"`  // of whom Players has the first
	Players []Player `json:"players"`
	Levels  []Level  `json:"levels"` // the fullest first

	Instance string `json:"instance"` // see [Console.Instance]
}

// Level is a level that is being ridden.
type Level struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Riders int    `json:"riders"`
}

// Status returns what a role may know, with the players who have a seat whose name contains find.
func (c *Console) Status(role command.Role, find string) Status {
	players := c.players(c.server.Clients()...)
	status := Status{
		Name: c.server.Settings().Name, Version: config.Version, Uptime: c.Stats().Uptime, Clients: len(players), Levels: levels(players),
		Instance: c.instance,
	}
	for _, p := range players {
		status.Riders += p.Riders
	}
	find = strings.ToLower(strings.TrimSpace(find))
	players = slices.DeleteFunc(players, func(p Player) bool {
		return !slices.ContainsFunc(p.Seats, func(s Seat) bool { return strings.Contains(strings.ToLower(s.Name), find) })
	})
	status.Found, status.Players = len(players), players[:min(len(players), MaxShown)]
	if role < command.Admin {
		for i := range status.Players {
			p := &status.Players[i]
			p.Private = Private{}
			for seat := range p.Seats {
				p.Seats[seat].Muted, p.Seats[seat].Handle = false, ""
			}
		}
	}
	return status
}

func levels(players []Player) []Level {
	list, index := []Level{}, map[string]int{}
	for _, p := range players {
		if p.Level == "" {
			continue
		}
		if _, listed := index[p.Level]; !listed {
			index[p.Level], list = len(list), append(list, Level{ID: p.Level, Name: p.LevelName})
		}
		list[index[p.Level]].Riders += p.Riders
	}
	slices.SortFunc(list, func(a, b Level) int { return cmp.Or(cmp.Compare(b.Riders, a.Riders), cmp.Compare(a.Name, b.Name)) })
	return list
}
