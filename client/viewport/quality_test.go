package viewport

import (
	"testing"
	"time"

	"berm/client/render"
	"berm/config"
)

func TestOnlyAutomaticQualityFollowsTheFrames(t *testing.T) {
	for _, test := range []struct {
		setting           config.Quality
		best, first, last render.Quality
	}{
		{config.QualityAuto, render.High, render.High, render.Low},
		{config.QualityAuto, render.Medium, render.Medium, render.Low},
		{config.QualityHigh, render.High, render.High, render.High},
		{config.QualityHigh, render.Medium, render.Medium, render.Medium},
		{config.QualityLow, render.High, render.Low, render.Low},
	} {
		var s SplitScreen
		s.quality.set(config.Video{Quality: test.setting}, test.best)
		first := s.Quality()
		for range 200 {
			s.TimeFrame(50 * time.Millisecond)
		}
		s.quality.set(config.Video{Quality: test.setting, Zoom: 120}, test.best)
		if first != test.first || s.Quality() != test.last {
			t.Errorf("%+v: began at %v, and ended at %v", test, first, s.Quality())
		}
	}
}
