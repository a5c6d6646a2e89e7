package main

import (
	"errors"
	"fmt"
	"image"
	"log/slog"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"berm/client/app"
	"berm/client/window"
	"berm/config"
	"berm/netcode/nat/invite"
)

// windowFlags are the flags of every command that opens the window.
type windowFlags struct {
	size    string
	verbose bool
}

func (w *windowFlags) addTo(command *cobra.Command) {
	command.Flags().StringVar(&w.size, "size", "", "open the window at `WIDTHxHEIGHT`, not as it was last left")
	command.Flags().BoolVar(&w.verbose, "verbose", false, "log what the game does to standard error")
}

// parseSize returns no size if none was asked for.
func (w *windowFlags) parseSize() (size image.Point, err error) {
	if w.size == "" {
		return size, nil
	}
	if _, err := fmt.Sscanf(w.size+"\n", "%dx%d\n", &size.X, &size.Y); err != nil {
		return size, fmt.Errorf("--size %q is not WIDTHxHEIGHT, such as 1280x720", w.size)
	}
	if size.X < window.MinWidth || size.Y < window.MinHeight || max(size.X, size.Y) > window.MaxSide {
		return size, fmt.Errorf("--size is at least %dx%d, and at most %d a side", window.MinWidth, window.MinHeight, window.MaxSide)
	}
	return size, nil
}

func (w *windowFlags) run(command *cobra.Command, options app.Options) error {
	size, err := w.parseSize()
	if err != nil {
		return err
	}
	level := slog.LevelWarn
	if w.verbose {
		level = slog.LevelDebug
	}
	options.Size, options.Log = size, slog.New(slog.NewTextHandler(command.ErrOrStderr(), &slog.HandlerOptions{Level: level}))
	options.Dirs, options.Config = config.UserDirs(), command.Flag("config").Value.String()
	options.Password = os.Getenv("BERM_PASSWORD")
	return runWithCrashLog(command, options)
}

// takeFile reads the root command's argument, which is a level or a replay.
func takeFile(root *cobra.Command, args []string, options *app.Options) error {
	if len(args) == 0 {
		return nil
	}
	switch {
	case !app.CanOpen(args[0]):
		problem := fmt.Sprintf("%q is not a command, a level (.lvl) or a replay (.rpl)", args[0])
		root.SuggestionsMinimumDistance = 2
		if near := root.SuggestionsFor(args[0]); len(near) > 0 {
			problem += fmt.Sprintf(". Did you mean %q?", near[0])
		}
		return errors.New(problem)
	case len(args) > 1 || options.Level != "":
		return errors.New("only one level or replay can be opened at a time")
	case !app.IsReplay(args[0]):
		options.Level = args[0]
	case options.Host || options.Join != "" || options.Race:
		return errors.New("a replay cannot be hosted, raced or taken to a game")
	default:
		options.Replay = args[0]
	}
	return nil
}

// addPlay makes the game what the root command runs.
func addPlay(root *cobra.Command) {
	var options app.Options
	var window windowFlags
	flags := root.Flags()
	flags.StringVar(&options.Name, "name", "", "give the first seat to the player called `NAME`, who is made if need be")
	flags.IntVar(&options.Players, "players", 0, "give `N` seats, 1 to 4, to the keyboard")
	flags.StringVar(&options.Level, "level", "", "ride a level at once, by its `ID or FILE`")
	flags.BoolVar(&options.Host, "host", false, "host a game on this network at once")
	flags.StringVar(&options.Join, "join", "", "join a game at once, by its `ADDRESS or INVITE`")
	flags.BoolVar(&options.Race, "race", false, "race, instead of riding freely")
	window.addTo(root)
	root.MarkFlagsMutuallyExclusive("host", "join")
	root.Use += " [FILE|LINK]"
	root.Long = root.Short + ". FILE is a level (.lvl) to ride, or a replay (.rpl) to play. LINK is a berm: link to join by."
	root.Args = cobra.ArbitraryArgs // so that a file is not taken for a command
	root.RunE = func(command *cobra.Command, args []string) error {
		if slices.ContainsFunc(args, invite.IsURL) {
			return openBareLink(command, &window, args)
		}
		if err := takeFile(command, args, &options); err != nil {
			return err
		}
		if flags.Changed("players") && (options.Players < 1 || options.Players > config.MaxSeats) {
			return fmt.Errorf("--players is 1 to %d, not %d", config.MaxSeats, options.Players)
		}
		if err := config.CheckName(options.Name); flags.Changed("name") && err != nil {
			return fmt.Errorf("--name: %w", err)
		}
		return window.run(command, options)
	}
}
