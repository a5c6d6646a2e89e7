package download

import (
	"context"
	"errors"
	"fmt"

	"berm/assets/xmoto/site"
	"berm/client/explain"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// problemsShown is how many files that failed are named. The verbose log has them all.
const problemsShown = 3

func (s *Site) content() screen.Dialog {
	progress := s.latest.download.Progress()
	title, first, buttons := s.state(progress)
	rows := []screen.Row{first}
	if progress.Listed {
		rows = append(rows, tallies(progress)...)
		rows = append(rows, problems(progress.Problems)...)
	}
	return screen.Dialog{Title: title, Width: 600, Rows: append(rows, buttons)}
}

// state returns the parts of the dialog that depend on whether, and how, the download has ended.
// The buttons keep their ids, so that the focus stays where it is.
func (s *Site) state(progress site.Progress) (title string, first screen.Row, buttons screen.Buttons) {
	closing := screen.Button{ID: "close", Label: "Close", Do: s.Window.Pop}
	again := screen.Button{ID: "stop-or-resume", Label: "Try again", Icon: paint.IconReplay, Do: s.start}
	switch err := s.latest.err; {
	case s.latest.running():
		closing.Label = "Play meanwhile"
		stop := screen.Button{ID: again.ID, Label: "Stop", Icon: paint.IconPause, Do: s.Stop}
		return "Getting more levels", activity(progress), screen.Buttons{closing, stop}
	case errors.Is(err, context.Canceled):
		again.Label, again.Icon = "Resume", paint.IconPlay
		note := screen.Note{Text: "What has arrived is yours to ride. You can get the rest at any time.", Colour: theme.Text}
		return "The download is stopped", note, screen.Buttons{closing, again}
	case err != nil:
		return "The download has failed", screen.Note{Text: explain.Error(err), Colour: theme.Bad}, screen.Buttons{closing, again}
	}
	buttons = screen.Buttons{closing}
	if len(progress.Problems) > 0 {
		buttons = append(buttons, again)
	}
	if progress.Levels.Wanted == 0 {
		return "Nothing new", screen.Note{Text: "You have every level that the site lists.", Colour: theme.Text}, buttons
	}
	return "The download is done", screen.Note{Text: "The new levels are under Play, in Downloaded.", Colour: theme.Text}, buttons
}

func activity(progress site.Progress) screen.Busy {
	switch levels := progress.Levels; {
	case !progress.Listed:
		return screen.Busy{Text: "Asking the site what is new"}
	case levels.Saved+levels.Failed < levels.Wanted:
		return screen.Busy{Text: "Downloading levels, the newest first"}
	}
	return screen.Busy{Text: "Downloading the levels' pictures and sounds"}
}

func tallies(progress site.Progress) []screen.Row {
	var rows []screen.Row
	add := func(label string, count site.Count) {
		if count.Wanted > 0 {
			rows = append(rows, screen.Meter{
				Name: label, Value: fmt.Sprintf("%d of %d", count.Saved, count.Wanted),
				Fraction: float64(count.Saved+count.Failed) / float64(count.Wanted),
			})
		}
	}
	add("New and changed levels", progress.Levels)
	add("Pictures and sounds", progress.ThemeFiles)
	if progress.Records > 0 {
		rows = append(rows, screen.Fact{Name: "World records", Value: fmt.Sprint(progress.Records)})
	}
	return rows
}

func problems(all []error) []screen.Row {
	if len(all) == 0 {
		return nil
	}
	rows := []screen.Row{screen.Fact{Name: "Files left out", Value: fmt.Sprint(len(all))}}
	for _, problem := range all[:min(len(all), problemsShown)] {
		rows = append(rows, screen.Note{Text: explain.Error(problem)})
	}
	return rows
}
