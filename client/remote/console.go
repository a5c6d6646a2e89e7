package remote

import (
	"slices"

	"berm/client/explain"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/ui/theme"
)

// Command sends a line typed into the console, and reports whether it may be kept in a history.
func (g *Game) Command(typed string) (public bool) {
	shown, public := typed, !g.Secret(typed)
	if !public {
		name, _ := command.Split(typed)
		shown = name + " ****"
	}
	g.Console.add(line("> "+shown, theme.Accent))
	if err := g.Session.Console(typed); err != nil {
		g.Console.add(line(explain.Error(g.Translator, err), theme.Bad))
	}
	return public
}

// Secret reports whether a console's line holds a password. X-Moto's server sends no table to tell by.
func (g *Game) Secret(typed string) bool {
	name, arguments := command.Split(typed)
	if arguments == "" {
		return false
	}
	return slices.Contains([]string{"login", "changepassword", "addadmin"}, name) ||
		slices.ContainsFunc(g.Session.Commands(), func(k action.Command) bool { return k.Name == name && k.Secret })
}

// takeAnswer shows the server's answer to a command, and reports whether that was given from the chat or a menu.
func (g *Game) takeAnswer(text string) (inChat bool) {
	g.log.Debug("console", "answer", text)
	g.Console.add(line(text, theme.Text))
	if g.answersForChat == 0 {
		return false
	}
	g.answersForChat--
	g.Tell(text, theme.Note)
	return true
}
