package console

import (
	"fmt"
	"slices"

	"berm/game/plain"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/protocol/conn"
	"berm/netcode/server"
	"berm/netcode/server/accounts"
)

// admit judges a client's wishes, and gives back what belongs to its key.
func (c *Console) admit(client *server.Client, wishes []action.Seat) error {
	was := client.Info()
	if hosts(was) {
		return nil
	}
	now := was
	now.Wishes = wishes
	if _, err := c.bannedSeats(now); err != nil {
		return err
	}
	if admin, ok := c.lists.LoggedIn(now.Key); ok {
		clientUser{c, client}.logIn(admin)
	}
	c.carryMute(personAt(was, 0), personAt(now, 0))
	c.seatsLeft(was, now)
	return nil
}

// bannedSeats returns the seats of a client that a ban keeps out and, if there are any, what the client is told.
func (c *Console) bannedSeats(info server.Info) (seats []int, refusal error) {
	var first accounts.Ban
	for seat := range info.Wishes {
		if ban, banned := c.lists.Banned(personAt(info, seat)); banned {
			if len(seats) == 0 {
				first = ban
			}
			seats = append(seats, seat)
		}
	}
	switch len(seats) {
	case 0:
		return nil, nil
	case len(info.Wishes):
		return seats, conn.Refuse(action.ReasonBanned, action.Number(first.Until.Unix()))
	}
	name := action.Text(info.Wishes[seats[0]].Name)
	return seats, conn.Refuse(action.ReasonSeatBanned, name, action.Number(first.Until.Unix())).ForSeat(seats[0])
}

// enforceBans disconnects the players whom a ban keeps out, and returns lines that name them. Admins
// other than the target, which may be nil, stay: one who shares a banned address can then still lift that ban.
func (c *Console) enforceBans(target *server.Client) string {
	var removed, others []string
	for _, client := range c.server.Clients() {
		info := client.Info()
		seats, refusal := c.bannedSeats(info)
		if refusal == nil || info.Role == command.Admin && client != target {
			continue
		}
		client.Kick(refusal)
		for seat := range info.Seats {
			name := fmt.Sprintf("%s (ID %s)", info.Seats[seat].Name, seatID(info.ID, seat))
			if slices.Contains(seats, seat) {
				removed = append(removed, name)
			} else {
				others = append(others, name)
			}
		}
	}
	if len(removed) == 0 {
		return ""
	}
	return "\nRemoved: " + plain.List(removed) + bystanders(others)
}
