package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/client/levels"
	"berm/config"
)

func newLevelsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "levels [FILE|FOLDER...]",
		Short: "List levels, and check that they run",
		Long: "Lists the levels of the given files and folders, or else all that Berm knows, as tab-separated text.\n" +
			"A file may also be X-Moto's package, xmoto.bin. A broken level is reported and gets no row.",
	}
	check := command.Flags().Bool("check", false, fmt.Sprintf("also warn of mistakes, and run each level for %d ticks", library.CheckTicks))
	download := command.Flags().Bool("download", false, "get new and changed levels, and the world records, from X-Moto's site")
	command.MarkFlagsMutuallyExclusive("check", "download")
	command.RunE = func(command *cobra.Command, paths []string) error {
		if *download {
			return downloadLevels(command, paths)
		}
		problems := 0
		report := func(err error) {
			problems++
			command.PrintErrln("berm:", err)
		}
		sources, err := levelSources(command, report)
		if err != nil {
			return err
		}
		defer sources.Install.Close()

		var files []library.File
		if len(paths) == 0 {
			files, err = knownFiles(command.Context(), sources, report)
			if err != nil {
				return err
			}
		}
		for _, path := range paths {
			if !strings.EqualFold(filepath.Base(path), xmoto.PackName) {
				files = append(files, sources.FilesAt(path)...)
				continue
			}
			install, err := xmoto.Find(path)
			if err != nil {
				report(err) // and list the levels before the damage
			}
			defer install.Close()
			files = append(files, library.PackagedFiles(install)...)
		}
		table := library.Table{Out: command.OutOrStdout(), Problem: report, Check: *check}
		table.Warn = func(line string) { command.PrintErrln(line) }
		if err := table.Write(command.Context(), files); err != nil || problems == 0 {
			return err
		}
		return fmt.Errorf("files with problems: %d", problems)
	}
	return command
}

func knownFiles(ctx context.Context, sources library.Sources, report func(error)) (files []library.File, err error) {
	known := library.Open(sources)
	defer known.Close()
	catalogue, err := known.Wait(ctx)
	for _, problem := range catalogue.Problems {
		report(problem)
	}
	for _, entry := range catalogue.Entries {
		files = append(files, entry.File)
	}
	return files, err
}

// levelSources returns where the settings say that levels are. A problem with
// the installation goes to report, and leaves the other sources usable.
func levelSources(command *cobra.Command, report func(error)) (library.Sources, error) {
	dirs := config.UserDirs()
	settings, err := config.GameFile(command.Flag("config").Value.String(), dirs).Load()
	if err != nil {
		return library.Sources{}, err
	}
	sources, err := levels.Sources(settings.Levels, dirs)
	if err != nil {
		report(err)
	}
	return sources, nil
}
