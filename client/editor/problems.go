package editor

import (
	"slices"

	"berm/client/explain"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/game/plain"
	"berm/ui/locale"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// problem is something wrong with the level.
type problem struct {
	text string
	pos  *geom.Vec // nil if it is nowhere in particular
	id   string    // of the item that it is in, if any
}

// findProblems makes the checks of "berm levels --check".
func findProblems(tr *locale.Translator, b *build) []problem {
	loaded, err := b.load()
	if err != nil {
		return []problem{{text: plain.Line(explain.Error(tr, err))}}
	}
	warnings, err := loaded.Check()
	var problems []problem
	if err != nil {
		problems = append(problems, problem{text: plain.Line(explain.Error(tr, err))})
	}
	for _, w := range warnings {
		problems = append(problems, problem{describe(tr, w), w.Pos, w.ID})
	}
	return problems
}

// describe words the mistakes that can be made with the editor's tools. The others are in the file's XML, and are told in its terms.
func describe(tr *locale.Translator, w level.Warning) string {
	switch w.Kind {
	case level.NoFinish:
		return tr.T("The level has no finish. Place one with Things.")
	case level.NoStart:
		return tr.T("The level has no start. Place one with Things.")
	case level.BadStart:
		return tr.T("The bike starts in the ground, or outside the level.")
	case level.Unreachable:
		return tr.T("No rider can touch this: it is in the ground, or outside the level.")
	}
	return plain.Line(tr.T("Line %d: %s.", w.Line, w))
}

func (e *Editor) openProblems() {
	const most = 40
	w, problems := e.Window, e.builds.problems
	rows := []screen.Row{}
	for i, p := range problems[:min(len(problems), most)] {
		rows = append(rows, screen.Note{Text: p.text, Colour: theme.Text})
		if p.pos != nil {
			rows = append(rows, screen.Button{ID: widget.ID("show").Nth(i), Label: w.T("Show me"), Do: w.Closing(func() { e.showProblem(p) })})
		}
	}
	switch {
	case len(problems) == 0:
		rows = append(rows, screen.Note{Text: w.T("The checks have found nothing wrong."), Colour: theme.Good})
	case len(problems) > most:
		rows = append(rows, screen.Note{Text: w.N("There is %d more.", "There are %d more.", len(problems)-most)})
	}
	rows = append(rows, screen.Buttons{{ID: "ok", Label: w.T("OK"), Do: w.Pop}})
	w.Dialog("problems", func() screen.Dialog { return screen.Dialog{Title: w.T("Problems"), Width: 620, Rows: rows} })
}

func (e *Editor) showProblem(p problem) {
	e.view.centre, e.view.zoom = *p.pos, max(e.view.zoom, usualZoom)
	items := e.Doc().Items()
	if i := slices.IndexFunc(items, func(item *edit.Item) bool { return item.ID() == p.id }); i >= 0 {
		e.use(selectTool)
		e.tools.Choose(items[i].Key)
	}
}
