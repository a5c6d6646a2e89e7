package console

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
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
	client *server.Client // nil if the player has left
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

// ErrStale refuses a command that was meant for a player whom the server no longer knows.
var ErrStale = errors.New("nothing was done: the server has restarted since, or that player left long ago")

// mark tells a player from all others who have had, or will have, their ID: after a restart, or when the seats of a machine move up.
func (c *Console) mark(info server.Info, seat int) string {
	who := personAt(info, seat).Profile
	if !who.IsZero() {
		seat = 0 // a profile is the same player in any seat
	}
	sum := sha256.Sum256(fmt.Appendln(nil, c.instance, info.ID, who, seat))
	return hex.EncodeToString(sum[:5])
}

// handle returns an ID with its mark, such as 7.2@3fa9c01b2e.
func (c *Console) handle(info server.Info, seat int) string {
	return seatID(info.ID, seat) + "@" + c.mark(info, seat)
}

// target returns the player that an ID or a handle names, who may have left lately.
func (c *Console) target(handle string) (target, error) {
	id, mark, marked := strings.Cut(handle, "@")
	client, seat, seated := strings.Cut(id, ".")
	if !seated {
		seat = "1"
	}
	n, badClient := number("ID", client)
	place, badSeat := number("ID", seat)
	if badClient != nil || badSeat != nil {
		return target{}, fmt.Errorf("%w: ID is a number such as 7, or 7.2 for a second seat", command.ErrUsage)
	}
	for _, t := range c.seatsOf(action.ID(n)) {
		if marked && c.mark(t.Info, t.seat) == mark || !marked && t.seat == place-1 {
			return t, nil
		}
	}
	if marked {
		return target{}, ErrStale
	}
	return target{}, fmt.Errorf("there is no player %s: lsplayers lists them", id)
}

// seatsOf returns the players at a client, and then those who have left it, the latest first.
func (c *Console) seatsOf(id action.ID) (seats []target) {
	if client := c.server.Client(id); client != nil {
		info := client.Info()
		for seat := range info.Seats {
			seats = append(seats, target{Info: info, client: client, seat: seat})
		}
	}
	for _, gone := range c.left.lately() {
		if gone.ID == id {
			seats = append(seats, gone.target)
		}
	}
	return seats
}

// targetHere is like target, for what needs the player to be connected.
func (c *Console) targetHere(id string) (target, error) {
	t, err := c.target(id)
	if err == nil && t.client == nil {
		return target{}, t.errLeft()
	}
	return t, err
}

func (t target) errLeft() error { return fmt.Errorf("%s has left", t.name()) }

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
