package browser

import (
	"math"
	"math/rand/v2"
	"slices"

	"berm/config"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// quickLevels is how many levels a quick start draws.
const quickLevels = 100

// suits reports whether a quick start may draw a level. One that has no rating suits only while any will do.
func suits(r *row, wanted config.Browser) bool {
	within := func(rating float64, least, most int) bool {
		rounded := int(math.Round(rating))
		return least <= 1 && most >= config.MaxRating || least <= rounded && rounded <= most
	}
	return !r.Blacklisted && !r.Listing.Poor && within(r.Listing.Quality, wanted.MinQuality, wanted.MaxQuality) &&
		within(r.Listing.Difficulty, wanted.MinDifficulty, wanted.MaxDifficulty)
}

func (f *finder) suitable(wanted config.Browser) (rows []*row) {
	for i := range f.rows {
		if suits(&f.rows[i], wanted) {
			rows = append(rows, &f.rows[i])
		}
	}
	return rows
}

// draw returns the ids of some of the rows, by chance. The unfinished ones come first.
func draw(rows []*row) []string {
	var unfinished, finished []string
	for _, at := range rand.Perm(len(rows)) {
		if r := rows[at]; r.Best.Finished() {
			finished = append(finished, r.ID)
		} else {
			unfinished = append(unfinished, r.ID)
		}
	}
	return slices.Concat(unfinished, finished)[:min(len(rows), quickLevels)]
}

// openQuickStart asks for the ratings, and then rides levels that have them, one after another.
func (b *Browser) openQuickStart() {
	w, prefs := b.gallery.Window, b.gallery.Prefs
	set := func(edit func(*config.Browser, int)) func(int) {
		return func(chosen int) { prefs.Change(func(g *config.Game) { edit(&g.Browser, chosen+1) }) }
	}
	qualities := []string{w.T("1: the worst"), w.T("2: fair"), w.T("3: good"), w.T("4: very good"), w.T("5: the best")}
	difficulties := []string{w.T("1: very easy"), w.T("2: easy"), w.T("3: medium"), w.T("4: hard"), w.T("5: very hard")}
	dialog := w.Dialog("quick-start", func() screen.Dialog {
		wanted := prefs.Browser
		suitable := b.finder.suitable(wanted)
		start := screen.Button{ID: "start", Label: w.T("Start"), Icon: paint.IconPlay, Do: w.Closing(func() { b.quickStart(suitable) })}
		buttons := append(screen.Buttons{start}, w.CancelButton()...)
		note := screen.Note{Text: w.T("Levels to draw from: %d", len(suitable)), Colour: theme.Accent}
		if len(suitable) == 0 {
			note, buttons = screen.Note{Text: w.T("No level has these ratings."), Colour: theme.Warn}, w.CancelButton()
		}
		return screen.Dialog{Title: w.T("Quick start"), Rows: []screen.Row{
			screen.Note{Text: w.T("Ride levels in a random order, the unfinished ones first. The ratings are those of X-Moto's players.")},
			screen.Choice{
				ID: "min-quality", Label: w.T("Quality from"), Options: qualities, Chosen: wanted.MinQuality - 1,
				Set: set(func(s *config.Browser, to int) { s.MinQuality, s.MaxQuality = to, max(s.MaxQuality, to) }),
			},
			screen.Choice{
				ID: "max-quality", Label: w.T("Quality up to"), Options: qualities, Chosen: wanted.MaxQuality - 1,
				Set: set(func(s *config.Browser, to int) { s.MinQuality, s.MaxQuality = min(s.MinQuality, to), to }),
			},
			screen.Choice{
				ID: "min-difficulty", Label: w.T("Difficulty from"), Options: difficulties, Chosen: wanted.MinDifficulty - 1,
				Set: set(func(s *config.Browser, to int) { s.MinDifficulty, s.MaxDifficulty = to, max(s.MaxDifficulty, to) }),
			},
			screen.Choice{
				ID: "max-difficulty", Label: w.T("Difficulty up to"), Options: difficulties, Chosen: wanted.MaxDifficulty - 1,
				Set: set(func(s *config.Browser, to int) { s.MinDifficulty, s.MaxDifficulty = min(s.MinDifficulty, to), to }),
			},
			note, buttons,
		}}
	})
	dialog.Focus.On("start")
}

// quickStart makes a pack of the levels that it draws, so that the next level is the next of those.
func (b *Browser) quickStart(suitable []*row) {
	if locked := b.purpose.Locked; locked != nil {
		suitable = slices.DeleteFunc(slices.Clone(suitable), func(r *row) bool { return locked(r.ID) })
	}
	if len(suitable) == 0 {
		return
	}
	f := b.finder
	f.quick, f.table.Sort, f.shuffled = draw(suitable), screen.Sort{}, nil
	f.makePacks()
	b.show(choice{pack: quickPack})
	b.showGrid()
	b.purpose.Pick(f.index.Entry(f.quick[0]))
}
