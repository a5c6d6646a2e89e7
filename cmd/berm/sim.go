package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"berm/assets/library"
	"berm/config"
	"berm/game/bike"
	"berm/game/replay"
	"berm/game/trace"
	"berm/game/world"
)

func newSimCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "sim LEVEL INPUTS.csv",
		Short: "Ride a level from a file of inputs, and print the trace",
		Long: "Rides LEVEL, a file or an id, without a window, and prints the bike's state after each tick as CSV.\n" +
			"INPUTS.csv has the header " + trace.InputsHeader + " and a row for each tick from 1.",
		Args: cobra.ExactArgs(2),
	}
	var options simOptions
	command.Flags().BoolVar(&options.hashOnly, "hash", false, "print only a hash of the whole run, to compare machines")
	command.Flags().StringVar(&options.record, "record", "", "also save the run as a replay in `FILE`")
	command.RunE = func(command *cobra.Command, args []string) error {
		loaded, err := loadLevel(command, args[0])
		if err != nil {
			return err
		}
		inputs, err := readInputs(args[1])
		if err != nil {
			return err
		}
		return simulate(command.OutOrStdout(), loaded, inputs, options)
	}
	return command
}

type simOptions struct {
	hashOnly bool
	record   string // a file, or empty
}

func simulate(out io.Writer, loaded *library.Loaded, inputs []bike.Controls, options simOptions) error {
	var report trace.Report = trace.NewWriter(out)
	if options.hashOnly {
		report = trace.NewHash(out)
	}
	var recorder *replay.Recorder
	failure := trace.Run(loaded.Track, inputs, func(tick int, w *world.World) {
		report.Observe(tick, w)
		if recorder != nil {
			recorder.Record()
		} else if options.record != "" {
			recorder = replay.NewRecorder(w, 0, "Berm")
		}
	})
	err := report.Flush()
	if failure != nil {
		return loaded.Problem(failure)
	}
	if err != nil || recorder == nil {
		return err
	}
	recording, err := recorder.Replay()
	if err != nil {
		return err
	}
	recording.Run = trace.AsRun(loaded.Track, inputs)
	return config.WriteFile(options.record, recording.Encode())
}

func loadLevel(command *cobra.Command, idOrPath string) (*library.Loaded, error) {
	return withLibrary(command, func(levels *library.Library) (*library.Loaded, error) {
		entry, err := levels.Resolve(command.Context(), idOrPath)
		if err != nil {
			return nil, err
		}
		return entry.Load()
	})
}

// withLibrary opens the levels for as long as it takes to load one.
func withLibrary(command *cobra.Command, load func(*library.Library) (*library.Loaded, error)) (*library.Loaded, error) {
	sources, err := levelSources(command, func(err error) { command.PrintErrln("berm:", err) })
	if err != nil {
		return nil, err
	}
	defer sources.Install.Close()
	levels := library.Open(sources)
	defer levels.Close()
	return load(levels)
}

func readInputs(path string) ([]bike.Controls, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	inputs, err := trace.ReadInputs(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return inputs, nil
}
