package console

import (
	"fmt"
	"strconv"
	"strings"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/server"
	"berm/netcode/server/accounts"
)

// target is the player that a command names: one seat of a client, as that was when the command was given.
type target struct {
	server.Info
	client *server.Client
	seat   int
}

func (t target) name() string            { return t.Seats[t.seat].Name }
func (t target) person() accounts.Person { return personAt(t.Info, t.seat) }

// seatID returns how commands name a seat: 7 is the first of client 7, and 7.2 its second.
func seatID(client action.ID, seat int) string {
	if seat == 0 {
		return strconv.Itoa(int(client))
	}
	return fmt.Sprintf("%d.%d", client, seat+1)
}

// target returns the player that an argument names.
func (c *Console) target(id string) (target, error) {
	client, seat, seated := strings.Cut(id, ".")
	if !seated {
		seat = "1"
	}
	n, badClient := number("ID", client)
	place, badSeat := number("ID", seat)
	if badClient != nil || badSeat != nil {
		return target{}, fmt.Errorf("%w: ID is a number such as 7, or 7.2 for a second seat", command.ErrUsage)
	}
	t := target{client: c.server.Client(action.ID(n)), seat: place - 1}
	if t.client != nil {
		t.Info = t.client.Info()
	}
	if t.seat < 0 || t.seat >= len(t.Seats) {
		return target{}, fmt.Errorf("there is no player %s: lsplayers lists them", id)
	}
	return t, nil
}

// targetNotHost is like target, for what may not be done to those whose game this is.
func (c *Console) targetNotHost(id string) (target, error) {
	t, err := c.target(id)
	if err == nil && hosts(t.Info) {
		return target{}, fmt.Errorf("%s hosts this game", t.name())
	}
	return t, err
}

// personAt returns who sits in a seat, by the name that they gave themselves.
func personAt(info server.Info, seat int) accounts.Person {
	who := accounts.Person{Key: info.Key, Address: info.Address}
	if info.Key.IsZero() {
		seat = 0 // X-Moto names only one player
	}
	if seat < len(info.Wishes) {
		who.Name, who.Profile = info.Wishes[seat].Name, info.Wishes[seat].Profile
	}
	return who
}
