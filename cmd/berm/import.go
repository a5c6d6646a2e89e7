package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/spf13/cobra"

	"berm/client/explain"
	"berm/client/input"
	"berm/client/levels"
	"berm/client/prefs"
	"berm/client/records"
	"berm/client/records/importer"
	"berm/config"
	"berm/ui/locale"
)

func newImportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import [PATH]",
		Short: "Take over X-Moto's players, with their times",
		Long: "Takes over every profile of X-Moto's database, xm.db, and lists what each has as tab-separated text.\n" +
			"PATH is that file or its folder; without it, Berm looks in the usual places. Importing again adds only what is new.",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if err := runImport(command, cmp.Or(args...)); err != nil {
				return errors.New(explain.Phrase(locale.English(), err))
			}
			return nil
		},
	}
}

func runImport(command *cobra.Command, path string) error {
	dirs := config.UserDirs()
	settings, err := prefs.Open(config.GameFile(command.Flag("config").Value.String(), dirs))
	if err != nil {
		return err
	}
	sources, err := levels.Sources(settings.Levels, dirs)
	if err != nil {
		command.PrintErrln("berm:", err)
	}
	defer sources.Install.Close()
	path = cmp.Or(path, sources.Install.DatabasePath())
	if path == "" {
		return errors.New("no xm.db was found in the usual places; name it, as in: berm import PATH")
	}
	source, err := importer.Read(command.Context(), path, dirs)
	if err != nil {
		return err
	}
	players, targets, err := openTargets(source, dirs)
	if err != nil {
		return err
	}
	results, err := source.Copy(command.Context(), sources.Install, targets)
	if err != nil {
		return err
	}
	// Without a window the keyboard's layout is not known, so characters are where a US keyboard has them.
	changes := source.Settings(settings.Game, &input.Labels{Layout: func(ebiten.Key) string { return "" }})
	if changes.Keys() > 0 || changes.Language != "" {
		settings.Change(changes.Apply)
	}
	return cmp.Or(writeImported(command.OutOrStdout(), players, results), settings.Flush())
}

// openTargets also gives the first seat to whoever played X-Moto last, unless somebody with a name has it.
func openTargets(source *importer.Source, dirs config.Dirs) ([]records.Profile, []importer.Target, error) {
	profiles, err := records.OpenProfiles(dirs)
	if err != nil {
		return nil, nil, err
	}
	players, err := source.Match(profiles)
	if err != nil {
		return nil, nil, err
	}
	var targets []importer.Target
	for _, player := range players {
		book, bookErr := records.Open(dirs, player)
		history, historyErr := records.OpenHistory(dirs, player)
		if err := cmp.Or(bookErr, historyErr); err != nil {
			return nil, nil, err
		}
		targets = append(targets, importer.Target{Book: book, History: history})
	}
	if first, seated := profiles.LastIn(0); len(players) > 0 && (!seated || first.Unnamed) {
		err = profiles.Remember(0, players[source.Latest()].ID)
	}
	return players, targets, err
}

func writeImported(out io.Writer, players []records.Profile, results []importer.Result) error {
	table := "player\ttimes\tnew\tghosts\ttries\tfavourites\tblacklisted\n"
	for i, r := range results {
		table += fmt.Sprintf("%s\t%d\t%d\t%d\t%d\t%d\t%d\n",
			players[i].Name, r.Times, r.Improved, r.Ghosts, r.Tries, r.Favourites, r.Blacklisted)
	}
	_, err := io.WriteString(out, table)
	return err
}
