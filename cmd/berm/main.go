// Berm is a motocross game for one to four players at a machine and any number
// over a network.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"berm/config"
)

func subcommands() []*cobra.Command {
	return []*cobra.Command{
		// One line for each, in alphabetical order.
		newBoardCommand(),
		newEditCommand(),
		newFindCommand(),
		newImportCommand(),
		newLevelsCommand(),
		newNetcheckCommand(),
		newOpenCommand(),
		newRegisterCommand(),
		newReplayCommand(),
		newSimCommand(),
		newTimesCommand(),
		newVerifyCommand(),
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{Use: "berm", Short: "A motocross game that plays with X-Moto"}
	root.Version, root.SilenceErrors, root.SilenceUsage = config.Version, true, true
	root.CompletionOptions.DisableDefaultCmd = true
	root.PersistentFlags().String("config", "", "read the settings from `FILE`")
	addPlay(root)
	for _, command := range subcommands() {
		command.Version = config.Version
		root.AddCommand(command)
	}
	return root
}

func main() {
	attachConsole()
	cobra.MousetrapHelpText = "" // starting the game from Explorer is the usual way
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := newRootCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		complain(err)
		os.Exit(1)
	}
}
