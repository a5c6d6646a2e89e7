package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"berm/assets/library"
	"berm/assets/xmoto/site"
	"berm/client/explain"
	"berm/client/levels"
	"berm/config"
	"berm/ui/locale"
)

// downloadLevels is "berm levels --download". Giving that command is consent for the once.
func downloadLevels(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return errors.New("--download takes no files; the setting levels.site says where it downloads from")
	}
	dirs := config.UserDirs()
	settings, err := config.GameFile(command.Flag("config").Value.String(), dirs).Load()
	if err != nil {
		return err
	}
	client, err := levels.SiteClient(settings.Levels, dirs)
	if err != nil {
		return err
	}
	defer client.Close()
	sources, err := levels.Sources(settings.Levels, dirs)
	if err != nil {
		command.PrintErrln("berm:", err)
	}
	defer sources.Install.Close()
	sources.Lists = nil // they are about to be replaced
	known := library.Open(sources)
	defer known.Close()

	download := &site.Download{Client: client, Library: known, Install: sources.Install}
	err = runWithProgress(command, download)
	progress := download.Progress()
	for _, problem := range progress.Problems {
		command.PrintErrln("berm:", explain.Phrase(locale.English(), problem))
	}
	if progress.Listed {
		fmt.Fprintln(command.OutOrStdout(), describeProgress(progress))
	}
	switch {
	case command.Context().Err() != nil:
		return errors.New("the download was stopped; run the command again to resume it")
	case err != nil:
		return errors.New(explain.Phrase(locale.English(), err))
	case len(progress.Problems) > 0:
		return fmt.Errorf("files left out: %d", len(progress.Problems))
	}
	return nil
}

func runWithProgress(command *cobra.Command, download *site.Download) error {
	ended := make(chan error)
	go func() { ended <- download.Run(command.Context()) }()
	for ticks := time.Tick(5 * time.Second); ; {
		select {
		case err := <-ended:
			return err
		case <-ticks:
			if progress := download.Progress(); progress.Listed {
				command.PrintErrln(describeProgress(progress))
			}
		}
	}
}

func describeProgress(p site.Progress) string {
	return fmt.Sprintf("New and changed levels: %d of %d. Pictures and sounds: %d of %d. World records: %d.",
		p.Levels.Saved, p.Levels.Wanted, p.ThemeFiles.Saved, p.ThemeFiles.Wanted, p.Records)
}
