package console

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"

	"berm/config"
	"berm/game/plain"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
)

// commands is the whole console. Numbers are public: a new command takes the next.
func (c *Console) commands() []command.Command {
	const admin = command.Admin
	return []command.Command{
		{Number: 1001, Name: "banner", Help: "show the server's greeting", Run: c.banner},
		{Number: 1002, Name: "login", Usage: "PASSWORD...", Secret: true, Help: "log in as an admin", Run: c.login},
		{Number: 1003, Name: "logout", Role: admin, Help: "log out", Run: c.logout},
		{
			Number: 1004, Name: "changepassword", Role: admin, Usage: "PASSWORD...", Secret: true,
			Help: "change your password", Run: c.changePassword,
		},
		{Number: 1005, Name: "lsplayers", Role: admin, Help: "list the players", Run: c.listPlayers},
		{Number: 1006, Name: "lsscores", Role: admin, Help: "list the racers' points", Run: c.listScores},
		{Number: 1007, Name: "lsbans", Role: admin, Help: "list the bans", Run: c.listBans},
		{Number: 1008, Name: "ban", Role: admin, Usage: "ID profile|machine|ip [DAYS]", Help: "ban for 30 days unless given", Run: c.ban},
		{Number: 1009, Name: "unban", Role: admin, Usage: "BAN", Help: "lift a ban", Run: c.unban},
		{Number: 1010, Name: "lsadmins", Role: admin, Help: "list the admins", Run: c.listAdmins},
		{
			Number: 1011, Name: "addadmin", Role: admin, Usage: "ID|NAME PASSWORD...", Secret: true,
			Help: "make a player an admin", Run: c.addAdmin,
		},
		{Number: 1012, Name: "rmadmin", Role: admin, Usage: "ADMIN", Help: "remove an admin", Run: c.removeAdmin},
		{Number: 1013, Name: "reloadrules", Role: admin, Help: "reread the settings, admins and bans", Run: c.reload},
		{Number: 1014, Name: "ping", Role: admin, Usage: "all|ID", Help: "show the round trip to players", Run: c.ping},
		{Number: 1015, Name: "stats", Role: admin, Help: "show uptime and traffic", Run: c.stats},
		{Number: 1016, Name: "msg", Role: admin, Usage: "TEXT...", Help: "send everybody a notice", Run: c.notify},
		{Number: 1017, Name: "kick", Role: admin, Usage: "ID [REASON...]", Help: "disconnect a player", Run: c.kick},
		{Number: 1018, Name: "mute", Role: admin, Usage: "ID [machine]", Help: "keep a player out of the chat", Run: c.mute},
		{Number: 1019, Name: "unmute", Role: admin, Usage: "ID", Help: "let a player chat again", Run: c.unmute},
		{Number: 1020, Name: "lsleft", Role: admin, Help: "list those who left lately, who can still be banned", Run: c.listLeft},
	}
}

func (c *Console) banner(context.Context, command.Call) (command.Result, error) {
	if text := c.settings.Load().Banner; text != "" {
		return say("%s", plain.Text(text))
	}
	return say("%s, on Berm %s. Type help for the commands.", c.server.Settings().Name, config.Version)
}

func (c *Console) reload(_ context.Context, call command.Call) (command.Result, error) {
	if err := c.lists.Reload(); err != nil {
		return nil, err
	}
	c.endStaleLogins()
	removed := c.enforceBans(nil)
	if c.options.Reload == nil {
		return nil, errors.New("the admins and bans were reread, but this server has no settings file" + removed)
	}
	settings, waiting, err := c.options.Reload()
	if err != nil {
		return nil, fmt.Errorf("the settings stay as they were: %w%s", err, removed)
	}
	c.settings.Store(&settings)
	c.record(call, "settings reread")
	if len(waiting) > 0 {
		return say("The settings were reread. These change at the next start: %s%s", strings.Join(waiting, ", "), removed)
	}
	return say("The settings were reread%s", removed)
}

func (c *Console) notify(_ context.Context, call command.Call) (command.Result, error) {
	text := plain.Text(call.Args[0])
	c.server.Say(text)
	c.chat.add(ChatLine{Client: action.Server, Name: c.nameOf(call.Caller), Text: text})
	c.record(call, "notice", slog.String("text", text))
	return say("Sent")
}

func say(format string, args ...any) (command.Result, error) {
	return command.Message{Message: fmt.Sprintf(format, args...)}, nil
}

// number reads an argument that counts something, or names it by its number.
func number(parameter, text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%w: %s is a number", command.ErrUsage, parameter)
	}
	return int(n), nil
}
