package console

import (
	"context"
	"fmt"
	"log/slog"
	"strings"

	"berm/game/plain"
	"berm/netcode/protocol/command"
	"berm/netcode/server"
	"berm/netcode/server/accounts"
)

// muteKey is whom a mute follows: a profile at an installation, a whole installation or, for X-Moto, a name at an address.
type muteKey struct {
	accounts.Person
	machine bool
}

func muteKeyOf(who accounts.Person) muteKey {
	if who.Key.IsZero() {
		return muteKey{Person: who}
	}
	return muteKey{Person: accounts.Person{Key: who.Key, Profile: who.Profile}}
}

// machineMuteKey returns the voice of everybody at a player's machine. X-Moto has only one.
func machineMuteKey(who accounts.Person) muteKey {
	if who.Key.IsZero() {
		return muteKeyOf(who)
	}
	return muteKey{Person: accounts.Person{Key: who.Key}, machine: true}
}

func (c *Console) isMuted(info server.Info, seat int) bool {
	who := personAt(info, seat)
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.muted[muteKeyOf(who)] || c.muted[machineMuteKey(who)]
}

func (c *Console) mute(_ context.Context, call command.Call) (command.Result, error) {
	target, err := c.targetNotHost(call.Args[0])
	if err != nil {
		return nil, err
	}
	muted := muteKeyOf(target.person())
	if len(call.Args) > 1 {
		if !strings.EqualFold(call.Args[1], string(accounts.OfMachine)) {
			return nil, fmt.Errorf("%w: only the word machine may follow the ID", command.ErrUsage)
		}
		muted = machineMuteKey(target.person())
	}
	return c.changeMutes(call, target, "muted", func() { c.muted[muted] = true })
}

func (c *Console) unmute(_ context.Context, call command.Call) (command.Result, error) {
	target, err := c.targetNotHost(call.Args[0])
	if err != nil {
		return nil, err
	}
	return c.changeMutes(call, target, "unmuted", func() {
		delete(c.muted, muteKeyOf(target.person()))
		delete(c.muted, machineMuteKey(target.person()))
	})
}

// changeMutes makes a change, and names the target and those at its machine whom that affects too.
func (c *Console) changeMutes(call command.Call, target target, state string, change func()) (command.Result, error) {
	before := make([]bool, len(target.Seats))
	for seat := range before {
		before[seat] = c.isMuted(target.Info, seat)
	}
	c.mu.Lock()
	change()
	c.mu.Unlock()
	var names []string
	for seat, was := range before {
		if seat == target.seat || c.isMuted(target.Info, seat) != was {
			names = append(names, target.Seats[seat].Name)
		}
	}
	c.record(call, state, slog.String("name", strings.Join(names, ", ")))
	return say("%s %s", plain.Subject(names, "is", "are"), state)
}

// carryMute moves the mute of one of X-Moto's players to the name that they are about to take.
func (c *Console) carryMute(was, now accounts.Person) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if was.Key.IsZero() && c.muted[muteKeyOf(was)] {
		delete(c.muted, muteKeyOf(was))
		c.muted[muteKeyOf(now)] = true
	}
}
