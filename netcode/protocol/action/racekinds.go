package action

// The actions of races between Berm programs.
const (
	KindRaceEnter Kind = iota + 64
	KindRaceLevels
	KindRaceReady
	KindRaceVote
	KindRacePlan
	KindRaceStart
	KindRaceLoaded
	KindRaceState
	KindRaceInput
	KindRaceProgress
	KindRaceCorrection
	KindRaceMode
	KindRacePause
)

// Kind implements [Action].
func (*RaceEnter) Kind() Kind { return KindRaceEnter }

// Kind implements [Action].
func (*RaceLevels) Kind() Kind { return KindRaceLevels }

// Kind implements [Action].
func (*RaceReady) Kind() Kind { return KindRaceReady }

// Kind implements [Action].
func (*RaceVote) Kind() Kind { return KindRaceVote }

// Kind implements [Action].
func (*RacePlan) Kind() Kind { return KindRacePlan }

// Kind implements [Action].
func (*RaceStart) Kind() Kind { return KindRaceStart }

// Kind implements [Action].
func (*RaceLoaded) Kind() Kind { return KindRaceLoaded }

// Kind implements [Action].
func (*RaceState) Kind() Kind { return KindRaceState }

// Kind implements [Action].
func (*RaceInput) Kind() Kind { return KindRaceInput }

// Kind implements [Action].
func (*RaceProgress) Kind() Kind { return KindRaceProgress }

// Kind implements [Action].
func (*RaceCorrection) Kind() Kind { return KindRaceCorrection }

// Kind implements [Action].
func (*RaceMode) Kind() Kind { return KindRaceMode }

// Kind implements [Action].
func (*RacePause) Kind() Kind { return KindRacePause }
