package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"berm/assets/library"
	"berm/game/level"
	"berm/game/plain"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
)

func newVerifyCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "verify FILE",
		Short: "Ride a recorded run's controls again, and print the time that they give",
		Long: "Rides the controls in FILE, a replay or the text of a run, without a window, and prints\n" +
			"level=ID finished=yes|no time=SECONDS. It fails if a replay claims anything else.",
		Args: cobra.ExactArgs(1),
	}
	levelName := command.Flags().String("level", "", "ride on this `LEVEL`, a file or an id, and do not search for the run's own")
	command.RunE = func(command *cobra.Command, args []string) error {
		data, err := replay.ReadBytes(args[0])
		if err != nil {
			return err
		}
		line, err := verify(command, data, *levelName)
		if err != nil {
			return fmt.Errorf("%s: %w", args[0], err)
		}
		_, err = fmt.Fprintln(command.OutOrStdout(), line)
		return err
	}
	return command
}

// verifier is a run, or a replay that holds one.
type verifier interface {
	Verify(context.Context, *world.Track) (run.Outcome, error)
}

// verify returns the line to print for a file.
func verify(command *cobra.Command, data []byte, levelName string) (string, error) {
	file, controls, err := parseRecording(data)
	if err != nil {
		return "", err
	}
	loaded, err := loadLevelOfRun(command, controls.Level, levelName)
	if err != nil {
		return "", err
	}
	outcome, err := file.Verify(command.Context(), loaded.Track)
	line := fmt.Sprintf("level=%s %s", plain.Line(loaded.Track.Ref.ID), outcome)
	if errors.Is(err, replay.ErrFalseClaim) {
		return "", fmt.Errorf("%w: they give %s", err, line)
	}
	return line, err
}

func parseRecording(data []byte) (verifier, *run.Run, error) {
	if run.IsText(data) {
		controls, err := run.Parse(data)
		return controls, controls, err
	}
	recording, err := replay.Parse(data)
	if err != nil {
		return nil, nil, err
	}
	controls, err := recording.Controls()
	return recording, controls, err
}

func loadLevelOfRun(command *cobra.Command, ref level.Ref, levelName string) (*library.Loaded, error) {
	if levelName != "" {
		return loadLevel(command, levelName)
	}
	if ref.ID == "" {
		return nil, errors.New("the run does not name its level: do so with --level")
	}
	loaded, err := withLibrary(command, func(levels *library.Library) (*library.Loaded, error) {
		return levels.LoadRef(command.Context(), ref)
	})
	if errors.Is(err, library.ErrUnknown) || errors.Is(err, library.ErrOtherVersion) {
		err = fmt.Errorf("%w; --level names the file that the run was made on", err)
	}
	return loaded, err
}
