package console

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/server/accounts"
)

// How many days a ban lasts.
const (
	DefaultBanDays = 30
	MaxBanDays     = 36_500
)

// Bans is the result of lsbans.
type Bans struct {
	Bans []accounts.Ban `json:"bans"`
}

// Text implements [command.Result].
func (b Bans) Text() string {
	return command.Columns(b.Bans, "No bans", "BAN\tNAME\tOF\tUNTIL\tBY", func(b accounts.Ban) string {
		of := string(b.Of)
		if b.Of == accounts.OfAddress {
			of = b.Address.String()
		}
		return fmt.Sprintf("%d\t%s\t%s\t%s\t%s", b.Number, b.Name, of, until(b), b.By)
	})
}

func until(ban accounts.Ban) string { return ban.Until.UTC().Format(action.TimeLayout) }

func (c *Console) listBans(context.Context, command.Call) (command.Result, error) {
	return Bans{append([]accounts.Ban{}, c.lists.Bans()...)}, nil
}

func (c *Console) ban(_ context.Context, call command.Call) (command.Result, error) {
	target, err := c.targetNotHost(call.Args[0])
	if err != nil {
		return nil, err
	}
	days := DefaultBanDays
	if len(call.Args) > 2 {
		days, err = number("DAYS", call.Args[2])
		if err != nil || days < 1 || days > MaxBanDays {
			return nil, fmt.Errorf("%w: DAYS is a number from 1 to %d", command.ErrUsage, MaxBanDays)
		}
	}
	ban, err := banOf(target, accounts.Scope(strings.ToLower(call.Args[1])))
	if err != nil {
		return nil, err
	}
	ban.By, ban.Until = c.nameOf(call.Caller), time.Now().UTC().AddDate(0, 0, days).Truncate(time.Second)
	ban, err = c.lists.AddBan(ban)
	if err != nil {
		return nil, err
	}
	c.record(call, "banned", slog.Int("ban", ban.Number), slog.String("name", ban.Name), slog.Int("days", days))
	return say("Ban %d: %s is banned until %s%s", ban.Number, target.name(), until(ban), c.enforceBans(target.client))
}

// banOf returns a ban of a player, with no end or author yet.
func banOf(t target, scope accounts.Scope) (accounts.Ban, error) {
	ban := accounts.Ban{Of: scope, Name: t.name(), Key: t.Key}
	if t.Key.IsZero() {
		ban.Name = t.person().Name // the one that they will come back with
	}
	switch scope {
	case accounts.OfProfile:
		ban.Profile = t.person().Profile
	case accounts.OfMachine:
		if t.Key.IsZero() {
			return ban, fmt.Errorf("%s plays with X-Moto, which does not tell one machine from another: ban the profile or the ip",
				t.name())
		}
	case accounts.OfAddress:
		if t.Path == link.Relayed {
			return ban, fmt.Errorf("%s comes through a relay, which hides their address: ban the profile or the machine", t.name())
		}
		ban.Address = t.Address
	default:
		return ban, fmt.Errorf("%w: say profile, machine or ip after the ID", command.ErrUsage)
	}
	return ban, nil
}

func (c *Console) unban(_ context.Context, call command.Call) (command.Result, error) {
	n, err := number("BAN", call.Args[0])
	if err != nil {
		return nil, err
	}
	ban, err := c.lists.RemoveBan(n)
	if err != nil {
		return nil, err
	}
	c.record(call, "ban lifted", slog.Int("ban", ban.Number), slog.String("name", ban.Name))
	return say("Ban %d, of %s, is lifted", ban.Number, ban.Name)
}
