package site

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"berm/assets/library"
	"berm/assets/xmoto"
	"berm/assets/xmoto/lists"
	"berm/game/level"
)

// failuresBeforeCheck is how many files may fail in a row before asking whether the site is still there.
const failuresBeforeCheck = 2 * Parallel

// Count is how far the files of one kind have got.
type Count struct{ Wanted, Saved, Failed int }

// Progress is how far a [Download] has got.
type Progress struct {
	Listed     bool // the lists have come, and the counts are known
	Records    int
	Levels     Count
	ThemeFiles Count
	// NewTheme is set once anything is saved that changes how levels look.
	NewTheme bool
	// Problems are of single files, which cost no other.
	Problems []error
}

// Download gets everything that is new or has changed. What is saved counts as had, so running it again resumes.
type Download struct {
	Client  *Client
	Library *library.Library // has the levels that are here already
	Install *xmoto.Install   // has the theme's files that are

	mu       sync.Mutex
	progress Progress
	failures int // in a row, of a kind that suggests an outage
}

// Progress returns how far Run has got. It may be called from any goroutine.
func (d *Download) Progress() Progress {
	d.mu.Lock()
	defer d.mu.Unlock()
	progress := d.progress
	progress.Problems = slices.Clip(progress.Problems)
	return progress
}

func (d *Download) update(change func(*Progress)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	change(&d.progress)
}

func (d *Download) report(problem error) {
	if problem != nil && !errors.Is(problem, context.Canceled) {
		d.update(func(p *Progress) { p.Problems = append(p.Problems, problem) })
	}
}

// Run downloads until all is done or ctx ends. Its error is what stopped it short: the list of levels, the site or the disk failing.
func (d *Download) Run(ctx context.Context) error {
	listed := d.Client.UpdateLists(ctx)
	if listed.LevelsErr != nil {
		return listed.LevelsErr
	}
	d.report(listed.RecordsErr)
	catalogue, err := d.Library.Wait(ctx)
	if err != nil {
		return err
	}
	var levels []job
	for _, wanted := range Wanted(listed.Levels, catalogue.Entries) {
		levels = append(levels, job{wanted.ID, func(ctx context.Context) error { return d.Client.fetchLevel(ctx, wanted) }})
	}
	theme, err := d.Client.planTheme(ctx, d.Install)
	d.report(err) // Berm's own art stands in for a theme
	d.update(func(p *Progress) {
		p.Listed, p.Records, p.Levels.Wanted, p.ThemeFiles.Wanted = true, listed.Records, len(levels), len(theme.files)
	})
	if err := d.runAll(ctx, levels, &d.progress.Levels); err != nil {
		return err
	}
	err = d.runAll(ctx, theme.files, &d.progress.ThemeFiles)
	if err == nil && theme.changed != nil {
		err = save(d.Client.Folder.path(themeFile), theme.changed)
	}
	d.update(func(p *Progress) { p.NewTheme = p.ThemeFiles.Saved > 0 || theme.changed != nil })
	return err
}

// Wanted returns the listed levels that are not among those here, or have changed, the newest first.
// An id that one of Berm's levels or the player's own has is left alone, since a download would hide theirs.
func Wanted(listed []lists.Level, here []library.Entry) []lists.Level {
	byID := make(map[string]*library.Entry, len(here))
	for i := range here {
		byID[here[i].ID] = &here[i]
	}
	var wanted []lists.Level
	seen := make(map[string]bool, len(listed))
	for _, row := range slices.Backward(listed) { // of two rows with one id, the last counts
		had := byID[row.ID]
		if !seen[row.ID] && (had == nil || had.Sum != row.Sum && had.Origin != library.Builtin && had.Origin != library.Own) {
			wanted = append(wanted, row)
		}
		seen[row.ID] = true
	}
	slices.SortStableFunc(wanted, func(a, b lists.Level) int { return cmp.Compare(b.Created, a.Created) })
	return wanted
}

func (c *Client) fetchLevel(ctx context.Context, listed lists.Level) error {
	data, err := c.fetchListed(ctx, listed.URL, listed.Sum)
	if err != nil {
		return err
	}
	info, err := level.ParseInfo(data)
	if err != nil {
		return err
	}
	if info.ID != listed.ID {
		return ErrOtherLevel
	}
	return c.Folder.saveLevel(listed.ID, data)
}

// fetchListed downloads a level or a theme, and checks it against its list's sum.
func (c *Client) fetchListed(ctx context.Context, url, sum string) ([]byte, error) {
	address, err := c.locate(url)
	if err != nil {
		return nil, err
	}
	data, err := c.packed(ctx, address, level.MaxBytes)
	if err == nil && lists.Sum(data) != sum {
		return nil, ErrWrongSum
	}
	return data, err
}

// A job downloads and saves one file.
type job struct {
	name string
	run  func(context.Context) error
}

// runAll runs jobs a few at a time, and counts them in a part of d.progress.
func (d *Download) runAll(ctx context.Context, jobs []job, count *Count) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(Parallel)
	for _, job := range jobs {
		if running.Err() != nil {
			break
		}
		group.Go(func() error { return d.runOne(running, job, count) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// runOne returns an error only if the other jobs would fail too.
func (d *Download) runOne(ctx context.Context, job job, count *Count) error {
	err := job.run(ctx)
	if err == nil {
		d.update(func(*Progress) { count.Saved, d.failures = count.Saved+1, 0 })
		return nil
	}
	if _, full := errors.AsType[*SaveError](err); full || ctx.Err() != nil {
		return cmp.Or(ctx.Err(), err)
	}
	doubtful := false
	d.update(func(p *Progress) {
		count.Failed++
		p.Problems = append(p.Problems, fileError(job.name, err))
		if suggestsOutage(err) {
			d.failures++
			doubtful = d.failures%failuresBeforeCheck == 0
		}
	})
	if doubtful {
		if _, err := d.Client.plain(ctx, d.Client.at(levelList)+".md5", maxSumBytes); suggestsOutage(err) {
			return err
		}
	}
	return nil
}
