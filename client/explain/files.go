package explain

import (
	"errors"
	"slices"
	"strings"

	"berm/assets/library"
	"berm/config"
	"berm/game/level"
	"berm/game/plain"
	"berm/game/replay"
	"berm/game/sandbox"
	"berm/game/script"
	"berm/game/xmldoc"
	"berm/ui/locale"
)

// files explains why a level, a replay or the settings cannot be read or saved, or why a level's script has stopped.
func files(tr *locale.Translator, err error) string {
	if e, ok := outermost[*library.FileError](err); ok {
		return inFile(tr, e.Path, 0, e.Err)
	}
	if e, ok := outermost[*replay.FileError](err); ok {
		return inFile(tr, e.Path, 0, e.Err)
	}
	if e, ok := outermost[*config.FileError](err); ok {
		return inFile(tr, e.Path, e.Line, e.Err)
	}
	if e, ok := outermost[*config.KeyError](err); ok {
		return tr.T("what, and its fault|%s: %s.", e.Key, detail(tr, e.Err))
	}
	if e, ok := outermost[*xmldoc.LineError](err); ok {
		return tr.T("Line %d: %s.", e.Line, detail(tr, e.Err))
	}
	for _, explain := range []subject{levelFault, levelSearchFault, scriptFault, replayFault, settingsFault, storage} {
		if text := explain(tr, err); text != "" {
			return text
		}
	}
	return ""
}

// detail words the reason inside another, to follow a colon. A parser's own phrase stays as it is.
func detail(tr *locale.Translator, err error) string { return strings.TrimSuffix(Phrase(tr, err), ".") }

func inFile(tr *locale.Translator, path string, line int, err error) string {
	if line == 0 {
		return tr.T("what, and its fault|%s: %s.", path, detail(tr, err))
	}
	return tr.T("%s: line %d: %s.", path, line, detail(tr, err))
}

// lookUpOutermost is to [lookUp] what [outermost] is to [errors.AsType].
func lookUpOutermost(err error, wordings []wording) string {
	return lookUp(err, slices.DeleteFunc(wordings, func(w wording) bool { return w.reason.Error() != err.Error() }))
}

func levelFault(tr *locale.Translator, err error) string {
	if e, ok := outermost[*level.TooNewError](err); ok {
		return tr.T("The level needs X-Moto %q, and Berm knows levels up to %s.", plain.Cut(e.Version, 20), level.NewestFormat)
	}
	if e, ok := outermost[*level.LimitError](err); ok {
		return tr.T(levelLimitFormat(e.Part), e.Max)
	}
	return lookUpOutermost(err, []wording{
		{level.ErrTooLarge, tr.T("The file is larger than %d MiB.", level.MaxBytes>>20)},
		{level.ErrNotRegular, tr.T("It is not a regular file.")},
		{level.ErrNoID, tr.T("The level has no id.")},
		{level.ErrLongID, tr.T("The level's id is longer than %d bytes.", level.MaxIDBytes)},
	})
}

func levelLimitFormat(part level.Part) locale.Text {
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

func levelSearchFault(tr *locale.Translator, err error) string {
	if e, ok := outermost[*library.IDError](err); ok {
		if errors.Is(e, library.ErrOtherVersion) {
			return tr.T("%q: the level here is another version.", e.ShortID())
		}
		return tr.T("%q: there is no such level.", e.ShortID())
	}
	if e, ok := outermost[*library.FetchedError](err); ok {
		return tr.T("The level that was sent is unusable: %s.", detail(tr, e.Err))
	}
	if e, ok := outermost[*library.DuplicateError](err); ok {
		return tr.T("It is left out because %s has the same id, %q.", e.First, e.ID)
	}
	return lookUpOutermost(err, []wording{{library.ErrNotAskedFor, tr.T("It is not the level that was asked for.")}})
}

func scriptFault(tr *locale.Translator, err error) string {
	if e, ok := outermost[*script.Error](err); ok {
		if at, ok := outermost[*sandbox.PositionError](e.Err); ok {
			return tr.T("The level's script failed: %s.", at.Where+detail(tr, at.Err))
		}
		return tr.T("The level's script failed: %s.", detail(tr, e.Err))
	}
	return lookUpOutermost(err, []wording{
		{sandbox.ErrInstructions, tr.T("It runs for too long (over %d instructions at once, or %d a tick).",
			sandbox.MaxInstructions, sandbox.TickInstructions)},
		{sandbox.ErrMemory, tr.T("It uses more than %d MiB of memory.", sandbox.MaxMemory>>20)},
		{sandbox.ErrSource, tr.T("It is longer than %d MiB.", sandbox.MaxSource>>20)},
	})
}

func replayFault(tr *locale.Translator, err error) string {
	if e, ok := outermost[*replay.VersionError](err); ok {
		return tr.T("The replay has version %d, and Berm knows 0, 1 and 3.", e.Version)
	}
	if e, ok := outermost[*replay.CompressionError](err); ok {
		return tr.T("The replay's compressed data is damaged: %s.", detail(tr, e.Err))
	}
	return lookUpOutermost(err, []wording{
		{replay.ErrNotReplay, tr.T("It is not an X-Moto replay.")},
		{replay.ErrNoFrames, tr.T("The replay has no frames.")},
		{replay.ErrTooLarge, tr.T("The replay is larger than %d MiB.", replay.MaxBytes>>20)},
		{replay.ErrTooLong, tr.T("The replay is longer than %d hours.", replay.MaxHours)},
	})
}

func settingsFault(tr *locale.Translator, err error) string {
	if e, ok := outermost[*config.SaveError](err); ok {
		return tr.T("Cannot save %s: %s.", e.Path, detail(tr, e.Err))
	}
	if e, ok := outermost[*config.EditError](err); ok {
		return tr.T("The settings were not saved: %s.", detail(tr, e.Err))
	}
	if e, ok := outermost[*config.ReadError](err); ok {
		return tr.T("Reading the settings: %s.", detail(tr, e.Err))
	}
	if e, ok := outermost[*config.RangeError](err); ok {
		return tr.T("%s is not between %s and %s.", e.Value, e.Least, e.Most)
	}
	if e, ok := outermost[*config.FormError](err); ok {
		return tr.T("%q is not of the form %s.", e.Value, e.Form)
	}
	if e, ok := outermost[*config.NewerError](err); ok {
		return tr.T("%d was written by a newer release of Berm.", e.Version)
	}
	if e, ok := outermost[*config.NameError](err); ok {
		return tr.T("A name is 1 to %d printable characters, and %q is not.", config.MaxNameLength, e.Name)
	}
	return lookUpOutermost(err, []wording{{config.ErrUnknownKey, tr.T("Unknown key.")}})
}
