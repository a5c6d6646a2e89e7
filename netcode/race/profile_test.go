package race_test

import (
	"fmt"
	"testing"
	"time"

	"berm/netcode/protocol/action"
	"berm/netcode/race/racetest"
	"berm/netcode/race/referee"
)

// sit changes who is in a player's seats. Each rides a little later than the seat before.
func (p *testClient) sit(seats ...action.Seat) {
	p.pilots = nil
	for i := range seats {
		p.pilots = append(p.pilots, after(40*i))
	}
	p.Enter(seats)
}

func renamed(seat action.Seat, name string) action.Seat {
	seat.Name = name
	return seat
}

// round races one round, and returns the table of its results.
func (r *simulation) round(players ...*testClient) string {
	r.t.Helper()
	r.start(players...)
	players[0].reach(action.Results)
	return players[0].table()
}

func TestPointsFollowTheProfile(t *testing.T) {
	type seats = []action.Seat
	ann, amy, guest, other := racetest.Seat("ann"), racetest.Seat("amy"), action.Seat{Name: "guest"}, action.Seat{Name: "other"}
	for name, c := range map[string]struct {
		rounds []seats
		want   string
	}{
		"the first seat leaves":  {[]seats{{ann, amy}, {amy}}, "1 amy 43, 0 ann 25"},
		"they change seats":      {[]seats{{ann, amy}, {amy, ann}}, "1 amy 43, 2 ann 43"},
		"one leaves and returns": {[]seats{{ann, amy}, {amy}, {amy, ann}}, "1 amy 68, 2 ann 43"},
		"they swap names":        {[]seats{{ann, amy}, {renamed(ann, "amy"), renamed(amy, "ann")}}, "1 amy 50, 2 ann 36"},
		"another takes the name": {[]seats{{ann}, {renamed(amy, "ann")}}, "1 ann 25, 0 ann 25"},
		"guests change seats":    {[]seats{{guest, other}, {other, guest}}, "1 other 43, 2 guest 43"},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
				p, table := r.join("machine", after(0)), ""
				for _, seated := range c.rounds {
					p.sit(seated...)
					table = r.round(p)
				}
				equal(r, "the last results", table, c.want)
			})
		})
	}
}

func TestWhoHasLeftTheirSeatIsInTheStandingsButNotInTheNextCup(t *testing.T) {
	play(t, racetest.Strips("a"), action.RacePlan{Rounds: 2}, func(r *simulation) {
		ann, bob := r.join("ann", after(0), after(100)), r.join("bob", after(20))
		equal(r, "the first round", r.round(ann, bob), "1 ann 25, 2 bob 18, 3 ann2 15")
		ann.sit(racetest.Seat("ann2"))
		ann.pilots[0] = after(100)
		r.round(ann, bob)
		ann.reach(action.Standings)
		equal(r, "the standings", bob.table(), "1 bob 43, 2 ann2 33, 3 ann 25")
		equal(r, "ann", fmt.Sprint(ann.entrant("ann").Away, ann.entrant("ann").Own), "true false")
		ann.reach(action.Lobby)
		equal(r, "the lobby", ann.table(), "1 bob 43, 2 ann2 33")
	})
}

func TestPointsFollowAProfileToAnotherWindowButNotToAnotherInstallation(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann, bob := r.join("ann", after(0), after(40)), r.join("bob", after(200))
		r.round(bob, ann)
		ann.drop(true)
		ann.frozen = true
		again := r.add(referee.ClientInfo{Name: "ann"}, r.levels, nil)
		again.sit(renamed(racetest.Seat("ann2"), "amy"))
		bob.sit(renamed(racetest.Seat("ann"), "copy"))
		bob.pilots[0] = after(200)
		equal(r, "the results", r.round(bob, again), "1 amy 43, 2 copy 18, 0 ann 25, 0 bob 15")
	})
}

func TestOneProfileAtTwoWindowsIsNotPaidTwice(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		first, second := r.join("ann", after(0)), r.add(referee.ClientInfo{Name: "ann"}, r.levels, nil)
		second.sit(renamed(racetest.Seat("ann"), "ann (2)"))
		second.pilots[0] = after(40)
		r.round(first, second)
		equal(r, "the results", r.round(first, second), "1 ann 50, 2 ann (2) 36")
	})
}

func TestANewNameShowsAtOnce(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann := r.join("ann", after(0))
		r.round(ann)
		ann.sit(renamed(racetest.Seat("ann"), "Annie"))
		r.wait(time.Second)
		equal(r, "the results", ann.table(), "1 Annie 25")
	})
}

func TestEachProfileHasOneVote(t *testing.T) {
	play(t, racetest.Strips("a", "b", "c"), action.RacePlan{Levels: []string{"a", "b", "c"}, Vote: true}, func(r *simulation) {
		home, bob := r.join("ann", after(0), after(0), after(0)), r.join("bob", after(0))
		ballot := func(when, want string) {
			r.t.Helper()
			r.wait(time.Second)
			equal(r, "the ballot "+when, fmt.Sprint(bob.view.Candidates), want)
		}
		home.Vote(0, "b")
		home.Vote(1, "c")
		home.Vote(2, "c")
		home.Vote(3, "a") // an empty seat
		bob.Vote(0, "b")
		ballot("at first", "[{a 0} {b 2} {c 2}]")

		home.sit(renamed(racetest.Seat("ann3"), "amy"), racetest.Seat("ann2"))
		ballot("once the first seat has left", "[{a 0} {b 1} {c 2}]")
		equal(r, "the votes shown", fmt.Sprint(home.view.Votes[:3]), "[c c ]")

		home.drop(true)
		ballot("while they are away", "[{a 0} {b 1} {c 0}]")
		home.connect()
		twin := r.add(referee.ClientInfo{Name: "ann"}, r.levels, nil)
		twin.sit(racetest.Seat("ann2"))
		twin.Vote(0, "c")
		ballot("once they are back, and one is at a second window too", "[{a 0} {b 1} {c 2}]")
		r.start(home, bob, twin)
		equal(r, "the winner", bob.view.Level.ID, "c")
	})
}

func TestSeatsThatKeepChangingDoNotOverfillACup(t *testing.T) {
	play(t, racetest.Strips("a"), rotation(), func(r *simulation) {
		ann := r.join("ann", after(0))
		r.round(ann)
		for i := range action.MaxEntrants {
			ann.sit(racetest.Seats(fmt.Sprint("new", i, "-"), action.MaxSeats)...)
			ann.Vote(0, "a")
		}
		ann.sit(racetest.Seat("ann"))
		equal(r, "the results", r.round(ann), "1 ann 50")
	})
}
