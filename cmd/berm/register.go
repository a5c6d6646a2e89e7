package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"berm/assets/dist/register"
)

func newRegisterCommand() *cobra.Command {
	var remove bool
	command := &cobra.Command{
		Use:   "register",
		Short: "Have this copy of Berm open your berm: links, levels and replays",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			done, change := "Berm now opens berm: links, levels and replays. Do this again if you move it.", registerThisProgram
			if remove {
				done, change = "Berm no longer opens berm: links, levels and replays.", register.Remove
			}
			if err := change(); err != nil {
				return err
			}
			fmt.Fprintln(command.OutOrStdout(), done)
			return nil
		},
	}
	command.Flags().BoolVar(&remove, "remove", false, "undo it")
	return command
}

func registerThisProgram() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	return register.Add(program)
}
