package library

import (
	"iter"
	"runtime"
	"sync"
)

// inParallel does some work on each file, on all processors, and yields the results in the files' order.
// It runs only a little ahead of the caller, so results do not pile up.
func inParallel[R any](files []File, work func(File) R) iter.Seq[R] {
	return func(yield func(R) bool) {
		const aheadEach = 8 // so that one large file does not leave the other processors idle
		workers := runtime.GOMAXPROCS(0)
		results := make([]chan R, workers*aheadEach) // a ring
		for i := range results {
			results[i] = make(chan R, 1)
		}
		jobs := make(chan int, len(results))
		var working sync.WaitGroup
		defer working.Wait()
		defer close(jobs)
		for range workers {
			working.Go(func() {
				for job := range jobs {
					results[job%len(results)] <- work(files[job])
				}
			})
		}
		started := 0
		for next := range files {
			for ; started < min(next+len(results), len(files)); started++ {
				jobs <- started
			}
			if !yield(<-results[next%len(results)]) {
				return
			}
		}
	}
}
