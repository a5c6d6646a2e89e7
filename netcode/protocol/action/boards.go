package action

import (
	"berm/game/level"
	"berm/game/profile"
	"berm/game/world"
)

// Limits of the boards.
const (
	MaxRunBytes   = 1 << 20 // as text
	MaxRunTicks   = 30 * 60 * world.TicksPerSecond
	MaxOfferBytes = 2 << 20 // of an offered level's file
	MaxPart       = 32 << 10
	MaxRows       = 100 // of a board, the ranking or the list of levels, in one answer
	MaxTitle      = 48  // characters of a level's name or author
)

// RunID is a server's number for a run on its boards, from 1.
type RunID int64

// PlayerID is a server's number for a player on its boards, from 1.
type PlayerID int64

// Exchange ties an answer to its question. A [Verdict] that nobody has asked for has the number 0.
type Exchange struct{ Number uint32 }

// Tag returns the number's place, for code that handles all questions or answers alike.
func (e *Exchange) Tag() *Exchange { return e }

// Numbered is a question about the boards, or its answer.
type Numbered interface {
	Action
	Tag() *Exchange
}

// Part is a piece of the bytes that belong to its sender's next [Submit], [Offer] or [RunFile].
type Part struct{ Data []byte }

// Submit asks for a [Verdict] on the run whose text has come in parts.
type Submit struct {
	Exchange
	Profile profile.ID // of one of the client's seats
}

// Offer is like [Submit] for a level's file, followed by the run that proves it.
type Offer struct {
	Exchange
	Profile  profile.ID
	FileSize int
}

// Ruling is what became of a run or an offered level. The numbers go on the wire.
type Ruling uint8

// The rulings. Those from RunMalformed on are refusals.
const (
	RunEntered   Ruling = iota // it is the player's best
	RunNotFaster               // it is good, and the player has this time or a better one there
	OfferWaiting               // for an admin

	RunMalformed       // it is not the text of a run
	RunTooLong         // past MaxRunBytes or MaxRunTicks
	RunUnknownLevel    // the server has no level of that id
	RunOtherVersion    // nor that version of it
	RunOtherSimulation // the two programs ride differently
	RunUnfinished      // the server's ride did not reach the finish, as happens to a changed run
	RunAssisted        // by a respawn, or by strawberries that rivals took
	RunCopied          // it is another player's
	RunRemoved         // by an admin
	RunTooSlow         // riding it took the server too long
	RunGuest           // the profile is in none of the client's seats
	BoardsBusy         // too much is waiting; it may be tried again later
	BoardsFailed       // the server could not read or write its storage
	BoardsOff          // the server keeps no boards
	OfferTooLarge      // past MaxOfferBytes
	OfferUnreadable    // it is no level, or needs files beside it
	OfferIDTaken       // the server has a level of that id from somebody else
	OfferKnown         // the server has this very version
	OfferTooMany       // of the player's or of everybody's are waiting
	RunGone            // there is no such run to download
)

// Refused reports whether nothing came of the question.
func (r Ruling) Refused() bool { return r >= RunMalformed }

// Verdict answers a [Submit] or an [Offer], and any other question that is refused. It also follows a finish in a race.
type Verdict struct {
	Exchange
	Ruling  Ruling
	Profile profile.ID
	Level   level.Ref // zero if the run could not be read
	Ticks   int       // the time of the server's own ride
	// Once the run is found good, Best is the player's entry, and Above the one before it, or zero for the record.
	Best, Above Entry
	Total       int // entries on the board
}

// Entry is a player's best run on a board. The zero value is none.
type Entry struct {
	Place  int // from 1; of two equal times the earlier is ahead
	Run    RunID
	Player PlayerID
	Name   string
	Ticks  int
	Date   int64 // in seconds since 1970
	Live   bool  // the server rode it as it happened, in a race
}

// BoardQuery asks for a [Board].
type BoardQuery struct {
	Exchange
	Level       level.Ref  // without a version, the server's usual copy
	Profile     profile.ID // whose place to add; zero for nobody's
	Skip, Count int        // Count is at most MaxRows
}

// Board is a part of one level's board.
type Board struct {
	Exchange
	Level   level.Ref
	Known   bool // the server has this version, and so takes runs on it
	Total   int
	Entries []Entry
	// Own is the asker's entry, between its neighbours.
	Above, Own, Below Entry
}

// RunQuery asks for a [RunFile].
type RunQuery struct {
	Exchange
	Run RunID
}

// RunFile says that the parts before it are a run's text.
type RunFile struct{ Exchange }

// RankingQuery asks for a [Ranking].
type RankingQuery struct {
	Exchange
	Profile     profile.ID
	Skip, Count int
}

// Ranking is a part of the ranking over all levels.
type Ranking struct {
	Exchange
	Total     int
	Standings []Standing
	Own       Standing
}

// Standing is a player's row in the ranking. The zero value is none.
type Standing struct {
	Place   int
	Player  PlayerID
	Name    string
	Points  int
	Records int // boards that the player leads
	Levels  int // boards that the player is on
}

// LevelsQuery asks for [Levels].
type LevelsQuery struct {
	Exchange
	Skip int
}

// Levels is up to [MaxRows] of the server's own levels.
type Levels struct {
	Exchange
	Total  int
	Levels []ServerLevel
	Week   ServerLevel // the level of the week; zero for none
}

// ServerLevel is a level that a server hands out.
type ServerLevel struct {
	Level        level.Ref
	Name, Author string
	Riders       int   // on its board
	Record       Entry // zero for none
}

// The actions of the boards.
const (
	KindPart Kind = iota + 96
	KindSubmit
	KindOffer
	KindVerdict
	KindBoardQuery
	KindBoard
	KindRunQuery
	KindRunFile
	KindRankingQuery
	KindRanking
	KindLevelsQuery
	KindLevels
)

// Kind implements [Action].
func (*Part) Kind() Kind { return KindPart }

// Kind implements [Action].
func (*Submit) Kind() Kind { return KindSubmit }

// Kind implements [Action].
func (*Offer) Kind() Kind { return KindOffer }

// Kind implements [Action].
func (*Verdict) Kind() Kind { return KindVerdict }

// Kind implements [Action].
func (*BoardQuery) Kind() Kind { return KindBoardQuery }

// Kind implements [Action].
func (*Board) Kind() Kind { return KindBoard }

// Kind implements [Action].
func (*RunQuery) Kind() Kind { return KindRunQuery }

// Kind implements [Action].
func (*RunFile) Kind() Kind { return KindRunFile }

// Kind implements [Action].
func (*RankingQuery) Kind() Kind { return KindRankingQuery }

// Kind implements [Action].
func (*Ranking) Kind() Kind { return KindRanking }

// Kind implements [Action].
func (*LevelsQuery) Kind() Kind { return KindLevelsQuery }

// Kind implements [Action].
func (*Levels) Kind() Kind { return KindLevels }
