package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"berm/config"
	"berm/netcode/identity"
	"berm/netcode/server/accounts"
)

func newAdminCommand(dirs config.Dirs) *cobra.Command {
	return &cobra.Command{
		Use: "admin NAME", Short: "Make a player an admin, or give an admin a new password", Args: cobra.ExactArgs(1),
		Long: "Make a player an admin, or give an admin a new password. The password is read from standard input.\n" +
			"A server that is running takes the change at the next login.",
		RunE: func(_ *cobra.Command, args []string) error {
			lists, err := accounts.Open(dirs.Data)
			if err != nil {
				return err
			}
			typed, err := readPassword()
			if err != nil {
				return err
			}
			hash, err := accounts.New(typed)
			if err != nil {
				return err
			}
			who := accounts.Person{Name: args[0]}
			admin, known := lists.AdminFor(who)
			if known {
				admin, err = lists.SetPassword(admin, hash, identity.Fingerprint{})
			} else {
				admin, err = lists.AddAdmin(who, hash)
			}
			if err == nil {
				fmt.Printf("%s is admin %d, and logs in with that password.\n", admin.Name, admin.Number)
			}
			return err
		},
	}
}

// readPassword reads a line, which a terminal does not show.
func readPassword() (string, error) {
	stdin := int(os.Stdin.Fd())
	if !term.IsTerminal(stdin) {
		line, err := bufio.NewReader(io.LimitReader(os.Stdin, 1<<12)).ReadString('\n')
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return strings.TrimPrefix(line, "\ufeff"), err
	}
	// In raw mode Ctrl+C is a key that ends the reading, so the terminal is always restored.
	state, err := term.MakeRaw(stdin)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(stdin, state) }()
	line, err := term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{os.Stdin, os.Stderr}, "").ReadPassword("Password: ")
	if err != nil {
		return "", errors.New("no password was given")
	}
	return line, nil
}
