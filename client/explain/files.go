package explain

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"berm/assets/library"
	"berm/config"
	"berm/game/level"
	"berm/game/replay"
	"berm/game/sandbox"
	"berm/game/script"
	"berm/game/xmldoc"
)

// files explains why a level, a replay or the settings cannot be read or saved, or why a level's script has stopped.
func files(err error) string {
	if e, ok := outermost[*library.FileError](err); ok {
		return inFile(e.Path, 0, e.Err)
	}
	if e, ok := outermost[*replay.FileError](err); ok {
		return inFile(e.Path, 0, e.Err)
	}
	if e, ok := outermost[*config.FileError](err); ok {
		return inFile(e.Path, e.Line, e.Err)
	}
	if e, ok := outermost[*config.KeyError](err); ok {
		return fmt.Sprintf("%s: %s.", e.Key, detail(e.Err))
	}
	if e, ok := outermost[*xmldoc.LineError](err); ok {
		return fmt.Sprintf("Line %d: %s.", e.Line, detail(e.Err))
	}
	for _, explain := range []subject{levelFault, levelSearchFault, scriptFault, replayFault, settingsFault} {
		if text := explain(err); text != "" {
			return text
		}
	}
	return ""
}

// detail words the reason inside another, to follow a colon. A parser's own phrase stays as it is.
func detail(err error) string { return strings.TrimSuffix(Phrase(err), ".") }

func inFile(path string, line int, err error) string {
	if line == 0 {
		return fmt.Sprintf("%s: %s.", path, detail(err))
	}
	return fmt.Sprintf("%s: line %d: %s.", path, line, detail(err))
}

// lookUpOutermost is to [lookUp] what [outermost] is to [errors.AsType].
func lookUpOutermost(err error, wordings []wording) string {
	return lookUp(err, slices.DeleteFunc(wordings, func(w wording) bool { return w.reason.Error() != err.Error() }))
}

func levelFault(err error) string {
	if e, ok := outermost[*level.TooNewError](err); ok {
		return fmt.Sprintf("The level needs X-Moto %.20q, and Berm knows levels up to %s.", e.Version, level.NewestFormat)
	}
	if e, ok := outermost[*level.LimitError](err); ok {
		return fmt.Sprintf(levelLimitFormat(e.Part), e.Max)
	}
	return lookUpOutermost(err, []wording{
		{level.ErrTooLarge, fmt.Sprintf("The file is larger than %d MiB.", level.MaxBytes>>20)},
		{level.ErrNotRegular, "It is not a regular file."},
		{level.ErrNoID, "The level has no id."},
		{level.ErrLongID, fmt.Sprintf("The level's id is longer than %d bytes.", level.MaxIDBytes)},
	})
}

func levelLimitFormat(part level.Part) string {
	switch part {
	case level.PartVertices:
		return "The level has more than %d vertices."
	case level.PartBlocks:
		return "The level has more than %d blocks."
	case level.PartEntities:
		return "The level has more than %d entities."
	case level.PartBoxes:
		return "The level has more than %d zone boxes."
	case level.PartLayers:
		return "The level has more than %d layers."
	}
	return "The level has more than %d script files."
}

func levelSearchFault(err error) string {
	if e, ok := outermost[*library.IDError](err); ok {
		if errors.Is(e, library.ErrOtherVersion) {
			return fmt.Sprintf("%q: the level here is another version.", e.ShortID())
		}
		return fmt.Sprintf("%q: there is no such level.", e.ShortID())
	}
	if e, ok := outermost[*library.FetchedError](err); ok {
		return fmt.Sprintf("The level that was sent is unusable: %s.", detail(e.Err))
	}
	if e, ok := outermost[*library.DuplicateError](err); ok {
		return fmt.Sprintf("It is left out because %s has the same id, %q.", e.First, e.ID)
	}
	return lookUpOutermost(err, []wording{{library.ErrNotAskedFor, "It is not the level that was asked for."}})
}

func scriptFault(err error) string {
	if e, ok := outermost[*script.Error](err); ok {
		if at, ok := outermost[*sandbox.PositionError](e.Err); ok {
			return fmt.Sprintf("The level's script failed: %s%s.", at.Where, detail(at.Err))
		}
		return fmt.Sprintf("The level's script failed: %s.", detail(e.Err))
	}
	return lookUpOutermost(err, []wording{
		{sandbox.ErrInstructions, fmt.Sprintf("It runs for too long (over %d instructions at once, or %d a tick).",
			sandbox.MaxInstructions, sandbox.TickInstructions)},
		{sandbox.ErrMemory, fmt.Sprintf("It uses more than %d MiB of memory.", sandbox.MaxMemory>>20)},
		{sandbox.ErrSource, fmt.Sprintf("It is longer than %d MiB.", sandbox.MaxSource>>20)},
	})
}

func replayFault(err error) string {
	if e, ok := outermost[*replay.VersionError](err); ok {
		return fmt.Sprintf("The replay has version %d, and Berm knows 0, 1 and 3.", e.Version)
	}
	if e, ok := outermost[*replay.CompressionError](err); ok {
		return fmt.Sprintf("The replay's compressed data is damaged: %s.", detail(e.Err))
	}
	return lookUpOutermost(err, []wording{
		{replay.ErrNotReplay, "It is not an X-Moto replay."},
		{replay.ErrNoFrames, "The replay has no frames."},
		{replay.ErrTooLarge, fmt.Sprintf("The replay is larger than %d MiB.", replay.MaxBytes>>20)},
		{replay.ErrTooLong, fmt.Sprintf("The replay is longer than %d hours.", replay.MaxHours)},
	})
}

func settingsFault(err error) string {
	if e, ok := outermost[*config.SaveError](err); ok {
		return fmt.Sprintf("Cannot save %s: %s.", e.Path, detail(e.Err))
	}
	if e, ok := outermost[*config.EditError](err); ok {
		return fmt.Sprintf("The settings were not saved: %s.", detail(e.Err))
	}
	if e, ok := outermost[*config.ReadError](err); ok {
		return fmt.Sprintf("Reading the settings: %s.", detail(e.Err))
	}
	if e, ok := outermost[*config.RangeError](err); ok {
		return fmt.Sprintf("%s is not between %s and %s.", e.Value, e.Least, e.Most)
	}
	if e, ok := outermost[*config.NewerError](err); ok {
		return fmt.Sprintf("%d was written by a newer release of Berm.", e.Version)
	}
	if e, ok := outermost[*config.NameError](err); ok {
		return fmt.Sprintf("A name is 1 to %d printable characters, and %q is not.", config.MaxNameLength, e.Name)
	}
	return lookUpOutermost(err, []wording{{config.ErrUnknownKey, "Unknown key."}})
}
