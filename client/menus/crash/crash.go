// Package crash tells the player that the game ended badly last time, and where its log is.
package crash

import (
	"path/filepath"

	"berm/client/app/crashlog"
	"berm/client/explain"
	"berm/client/window"
	"berm/client/window/desktop"
	"berm/ui/screen"
	"berm/ui/theme"
)

// Tell opens a dialog. It shows only a notice if the player is on the way into a ride, which a dialog
// would hold up, or if the game merely refused to start, as it does for a mistyped level.
func Tell(w *window.Window, report crashlog.Report, hurried bool) {
	w.Log.Debug("earlier failure", "log", report.Path)
	if hurried || report.Refused() {
		w.Notices.Add(explain.EarlierFailure(w.Translator, report), theme.Warn)
		return
	}
	w.Dialog("crash", func() screen.Dialog {
		advice := w.T("Sorry. Your saved times and settings are safe. If you report the crash, please send this log with it.")
		rows := []screen.Row{screen.Note{Text: advice, Colour: theme.Text}}
		if report.Error != "" {
			rows = append(rows, screen.Note{Text: report.Error, Colour: theme.Warn})
		}
		return screen.Dialog{Title: w.T("Berm crashed last time"), Rows: append(rows,
			screen.Note{Text: report.Path},
			screen.Buttons{
				{ID: "ok", Label: w.T("OK"), Do: w.Pop},
				{ID: "folder", Label: w.T("Open the folder"), Do: func() { w.Complain(desktop.OpenFolder(filepath.Dir(report.Path))) }},
				{ID: "copy", Label: w.T("Copy the path"), Do: func() { w.UI.Clipboard.Write(report.Path) }},
			},
		)}
	})
}
