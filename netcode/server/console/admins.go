package console

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"berm/netcode/identity"
	"berm/netcode/protocol/command"
	"berm/netcode/server/accounts"
)

// Admins is the result of lsadmins.
type Admins struct {
	Admins []Admin `json:"admins"`
}

// Admin is an account without its password.
type Admin struct {
	Number int                  `json:"number"`
	Name   string               `json:"name"`
	Key    identity.Fingerprint `json:"key,omitzero"`
}

// Text implements [command.Result].
func (a Admins) Text() string {
	return command.Columns(a.Admins, "No admins", "ADMIN\tNAME\tKEY", func(a Admin) string {
		return fmt.Sprintf("%d\t%s\t%s", a.Number, a.Name, keyText(a.Key))
	})
}

func keyText(key identity.Fingerprint) string {
	if key.IsZero() {
		return "-"
	}
	return key.String()
}

func (c *Console) listAdmins(context.Context, command.Call) (command.Result, error) {
	list := Admins{Admins: []Admin{}}
	for _, a := range c.lists.Admins() {
		list.Admins = append(list.Admins, Admin{Number: a.Number, Name: a.Name, Key: a.Key})
	}
	return list, nil
}

func (c *Console) addAdmin(_ context.Context, call command.Call) (command.Result, error) {
	who := accounts.Person{Name: call.Args[0]}
	switch target, err := c.targetHere(who.Name); {
	case errors.Is(err, command.ErrUsage): // no ID, so a name
	case err != nil:
		return nil, err
	case target.Key.IsZero():
		who = target.person()
	default:
		who = accounts.Person{Name: target.name(), Key: target.Key}
	}
	hash, err := accounts.New(call.Args[1])
	if err != nil {
		return nil, err
	}
	admin, err := c.lists.AddAdmin(who, hash)
	if err != nil {
		return nil, err
	}
	c.record(call, "admin added", slog.String("admin", admin.Name))
	return say("%s is admin %d, and can now log in", admin.Name, admin.Number)
}

func (c *Console) removeAdmin(_ context.Context, call command.Call) (command.Result, error) {
	n, err := number("ADMIN", call.Args[0])
	if err != nil {
		return nil, err
	}
	admin, err := c.lists.RemoveAdmin(n)
	if err != nil {
		return nil, err
	}
	c.record(call, "admin removed", slog.String("admin", admin.Name))
	c.endStaleLogins()
	return say("%s is no longer an admin", admin.Name)
}
