package download

import (
	"context"
	"errors"
	"fmt"

	"berm/assets/xmoto/site"
	"berm/client/explain"
	"berm/ui/locale"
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
		rows = append(rows, tallies(s.Window.Translator, progress)...)
		rows = append(rows, problems(s.Window.Translator, progress.Problems)...)
	}
	return screen.Dialog{Title: title, Width: 600, Rows: append(rows, buttons)}
}

// state returns the parts of the dialog that depend on whether, and how, the download has ended.
// The buttons keep their ids, so that the focus stays where it is.
func (s *Site) state(progress site.Progress) (title string, first screen.Row, buttons screen.Buttons) {
	closing := screen.Button{ID: "close", Label: s.Window.T("Close"), Do: s.Window.Pop}
	again := screen.Button{ID: "stop-or-resume", Label: s.Window.T("Try again"), Icon: paint.IconReplay, Do: s.start}
	switch err := s.latest.err; {
	case s.latest.running():
		closing.Label = s.Window.T("Play meanwhile")
		stop := screen.Button{ID: again.ID, Label: s.Window.T("Stop"), Icon: paint.IconPause, Do: s.Stop}
		return s.Window.T("Getting more levels"), activity(s.Window.Translator, progress), screen.Buttons{closing, stop}
	case errors.Is(err, context.Canceled):
		again.Label, again.Icon = s.Window.T("a download|Resume"), paint.IconPlay
		note := screen.Note{Text: s.Window.T("What has arrived is yours to ride. You can get the rest at any time."), Colour: theme.Text}
		return s.Window.T("The download is stopped"), note, screen.Buttons{closing, again}
	case err != nil:
		return s.Window.T("The download has failed"), screen.Note{
			Text: explain.Error(s.Window.Translator, err), Colour: theme.Bad,
		}, screen.Buttons{closing, again}
	}
	buttons = screen.Buttons{closing}
	if len(progress.Problems) > 0 {
		buttons = append(buttons, again)
	}
	if progress.Levels.Wanted == 0 {
		return s.Window.T("Nothing new"), screen.Note{Text: s.Window.T("You have every level that the site lists."), Colour: theme.Text}, buttons
	}
	return s.Window.T("The download is done"), screen.Note{
		Text: s.Window.T("The new levels are under Play, in Downloaded."), Colour: theme.Text,
	}, buttons
}

func activity(tr *locale.Translator, progress site.Progress) screen.Busy {
	switch levels := progress.Levels; {
	case !progress.Listed:
		return screen.Busy{Text: tr.T("Asking the site what is new")}
	case levels.Saved+levels.Failed < levels.Wanted:
		return screen.Busy{Text: tr.T("Downloading levels, the newest first")}
	}
	return screen.Busy{Text: tr.T("Downloading the levels' pictures and sounds")}
}

func tallies(tr *locale.Translator, progress site.Progress) []screen.Row {
	var rows []screen.Row
	add := func(label string, count site.Count) {
		if count.Wanted > 0 {
			rows = append(rows, screen.Meter{
				Name: label, Value: tr.T("%d of %d", count.Saved, count.Wanted),
				Fraction: float64(count.Saved+count.Failed) / float64(count.Wanted),
			})
		}
	}
	add(tr.T("New and changed levels"), progress.Levels)
	add(tr.T("Pictures and sounds"), progress.ThemeFiles)
	if progress.Records > 0 {
		rows = append(rows, screen.Fact{Name: tr.T("World records"), Value: fmt.Sprint(progress.Records)})
	}
	return rows
}

func problems(tr *locale.Translator, all []error) []screen.Row {
	if len(all) == 0 {
		return nil
	}
	rows := []screen.Row{screen.Fact{Name: tr.T("Files left out"), Value: fmt.Sprint(len(all))}}
	for _, problem := range all[:min(len(all), problemsShown)] {
		rows = append(rows, screen.Note{Text: explain.Error(tr, problem)})
	}
	return rows
}
