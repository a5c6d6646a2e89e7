package viewport

import (
	"time"

	"berm/client/render"
	"berm/client/render/governor"
	"berm/config"
)

// quality decides the quality of drawing from the player's setting and, if that is automatic, from the time that frames take.
type quality struct {
	video    config.Video
	best     render.Quality // on this driver
	governor governor.Governor
}

// set applies the settings. What has been learnt of the machine holds until one changes that bears on it.
func (q *quality) set(video config.Video, best render.Quality) {
	old := q.video
	if best != q.best || video.Quality != old.Quality || video.VSync != old.VSync || video.Fullscreen != old.Fullscreen {
		q.governor = governor.New(int(render.Low-best), video.VSync)
	}
	q.video, q.best = video, best
}

func (q *quality) current() render.Quality {
	switch q.video.Quality {
	case config.QualityLow:
		return render.Low
	case config.QualityHigh:
		return q.best
	}
	return q.best + render.Quality(q.governor.Step())
}

// Quality returns the quality that the viewports are drawn at.
func (s *SplitScreen) Quality() render.Quality { return s.quality.current() }

// TimeFrame takes the time between two frames of a level in motion, which automatic quality goes by.
func (s *SplitScreen) TimeFrame(took time.Duration) { s.quality.governor.Observe(took) }
