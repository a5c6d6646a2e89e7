package score

const (
	firstBank  = 10_000
	stakeShare = 10 // a stake is a tenth of one's points
)

// pot is X-Moto's game: everybody stakes points, and feats win them.
type pot struct {
	bank          Account
	stakes        map[*Account]int // of the riders; the bank put in the rest
	first, left   int              // the pot at the round's start, and now
	perStrawberry int
}

func (p *pot) Begin(riders []*Account, strawberries int) {
	p.stakes, p.left = map[*Account]int{}, 0
	p.collect(&p.bank)
	for _, rider := range riders {
		p.stakes[rider] = p.collect(rider)
	}
	p.first, p.perStrawberry = p.left, p.left/(strawberries+1)
}

func (p *pot) collect(from *Account) int {
	stake := min(max(from.Points/stakeShare, 1), from.Points)
	from.add(-stake)
	p.left += stake
	return stake
}

func (p *pot) Reward(rider *Account, feat Feat, alive int) {
	if alive < 2 {
		return
	}
	prize := min([...]int{Strawberry: p.perStrawberry, Somersault: 1, Finish: p.left}[feat], p.left)
	rider.add(prize)
	p.left -= prize
}

// End shares out what is left by the stakes. The bank takes its own share, the
// leavers' and what rounding leaves over.
func (p *pot) End([]Result) {
	banked := p.left
	for rider, stake := range p.stakes {
		share := p.left * stake / max(p.first, 1)
		rider.add(share)
		banked -= share
	}
	p.bank.add(banked)
	p.stakes, p.left = nil, 0
}

func (p *pot) Forfeit(rider *Account) {
	p.bank.add(rider.Points)
	rider.add(-rider.Points)
	delete(p.stakes, rider)
}
