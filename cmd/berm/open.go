package main

import (
	"errors"
	"fmt"
	"net/url"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"berm/client/app"
	"berm/client/window/inbox"
	"berm/config"
	"berm/netcode/nat/invite"
)

// newOpenCommand is what the desktop runs, as "berm open -- ITEM". After the two dashes nothing counts as a flag or a command,
// even if a quote in a link makes Windows cut it into several arguments.
func newOpenCommand() *cobra.Command {
	var window windowFlags
	command := &cobra.Command{
		Use:   "open [LINK|FILE]",
		Short: "Open a berm: link, a level or a replay, in the running game if there is one",
		RunE:  func(command *cobra.Command, args []string) error { return open(command, &window, args) },
	}
	window.addTo(command)
	return command
}

func open(command *cobra.Command, window *windowFlags, args []string) error {
	if len(args) == 0 {
		return window.run(command, app.Options{})
	}
	if len(args) > 1 {
		return errors.New("only one link, level or replay can be opened at a time")
	}
	item, err := itemToOpen(args[0])
	if err != nil {
		return err
	}
	if inbox.Inbox(config.UserDirs().Inbox()).Send(command.Context(), item) {
		return nil
	}
	return window.run(command, app.Options{Open: item})
}

// openBareLink is "berm LINK", as a browser runs it once it has been shown where Berm is. With no two dashes before
// the link, its flags may be the link's own work, so only those that change nothing but the window are allowed.
func openBareLink(root *cobra.Command, window *windowFlags, args []string) (err error) {
	root.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name != "size" && flag.Name != "verbose" {
			err = fmt.Errorf("a link only joins, so --%s cannot go with it", flag.Name)
		}
	})
	if err != nil {
		return err
	}
	return open(root, window, args)
}

// itemToOpen returns a link as it is, and a file as a path that holds in another program's working folder too.
func itemToOpen(arg string) (string, error) {
	if invite.IsURL(arg) {
		return arg, nil
	}
	if file, err := url.Parse(arg); err == nil && file.Scheme == "file" { // as Linux's file managers may give it
		arg = file.Path
	}
	if !app.CanOpen(arg) {
		return "", fmt.Errorf("%q is not a berm: link, a level (.lvl) or a replay (.rpl)", arg)
	}
	return filepath.Abs(arg)
}
