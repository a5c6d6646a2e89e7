// Package score holds the two ways of winning points in a cup.
package score

import "berm/netcode/protocol/action"

// Account is one rider's points.
type Account struct {
	Points int // in the cup
	Gained int // in the round; negative after a lost stake
}

func (a *Account) add(points int) {
	a.Points += points
	a.Gained += points
}

// Feat is something that a rider does during a round.
type Feat uint8

// The feats.
const (
	Strawberry Feat = iota
	Somersault
	Finish
)

// Result is how a rider ended a round.
type Result struct {
	Account *Account
	Place   int // from 1; 0 if it did not finish
}

// Rules keeps the score of one cup.
type Rules interface {
	// Begin starts a round on a level with so many strawberries.
	Begin(riders []*Account, strawberries int)
	// Reward is told each feat, and how many riders were alive at the time.
	Reward(rider *Account, feat Feat, alive int)
	// End settles the round.
	End(results []Result)
	// Forfeit is told of a rider who has gone for good.
	Forfeit(rider *Account)
}

// New returns a rule set at the start of a cup.
func New(rules action.Rules) Rules {
	if rules == action.ForPot {
		return &pot{bank: Account{Points: firstBank}}
	}
	return places{}
}

// places pays the finishers by their place, and nothing else.
type places struct{}

func (places) Begin([]*Account, int)      {}
func (places) Reward(*Account, Feat, int) {}
func (places) Forfeit(*Account)           {}

func (places) End(results []Result) {
	prizes := [...]int{0, 25, 18, 15, 12, 10, 8, 6, 4, 2, 1} // the last for every later place too
	for _, r := range results {
		r.Account.add(prizes[min(r.Place, len(prizes)-1)])
	}
}
