package main

import (
	"github.com/spf13/cobra"

	"berm/assets/library"
	"berm/client/records"

	"berm/config"
)

func newTimesCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "times",
		Short: "List a player's best times",
		Long:  "Lists a player's best times as tab-separated text. A time on an older version of its level has current=no.",
		Args:  cobra.NoArgs,
	}
	name := command.Flags().String("name", "", "list the times of the player called `NAME`, not those of the first seat")
	all := command.Flags().Bool("all", false, "also list the levels that are not finished yet")
	command.RunE = func(command *cobra.Command, _ []string) error {
		warn := func(err error) { command.PrintErrln("berm:", err) }
		book, err := openBook(command, *name, warn)
		if err != nil {
			return err
		}
		sources, err := levelSources(command, warn)
		if err != nil {
			return err
		}
		defer sources.Install.Close()
		levels := library.Open(sources)
		defer levels.Close()
		return records.WriteTimes(command.Context(), command.OutOrStdout(), book, levels, *all)
	}
	return command
}

// openBook returns the times of the player with a name, or of the first seat's if that is empty.
func openBook(command *cobra.Command, name string, warn func(error)) (*records.Book, error) {
	dirs := config.UserDirs()
	settings, err := config.GameFile(command.Flag("config").Value.String(), dirs).Load()
	if err != nil {
		return nil, err
	}
	profiles, err := records.OpenProfiles(dirs)
	if err != nil {
		warn(err)
	}
	player, known := profiles.Expected(0, &settings.Seat1)
	if name != "" {
		player, known = profiles.Named(name)
	}
	if !known {
		if name != "" {
			command.PrintErrf("berm: no player here is called %q\n", name)
		}
		return records.NewGuestBook(), nil
	}
	book, err := records.Open(dirs, player)
	if err != nil {
		warn(err)
	}
	return book, nil
}
