package explain

import (
	"errors"

	"berm/client/app/crashlog"
	"berm/client/sound"
	"berm/ui/locale"
)

// Silence says why there is no sound.
func Silence(tr *locale.Translator, problem error) string {
	if errors.Is(problem, sound.ErrUnplugged) {
		return tr.T("No speakers or headphones are connected. Sound will return with them.")
	}
	return tr.T("There is no sound, because no sound device works. Check yours, and then start Berm again.")
}

// EarlierFailure says that the game ended badly last time, and where its log is.
func EarlierFailure(tr *locale.Translator, report crashlog.Report) string {
	if report.Refused() {
		return tr.T("Berm could not start last time: %s", report.Error) + "\n" + LogPlace(tr, report.Path)
	}
	return tr.T("Berm crashed last time") + "\n" + LogPlace(tr, report.Path)
}

// LogPlace says where a log is.
func LogPlace(tr *locale.Translator, path string) string { return tr.T("The log is in %s", path) }
