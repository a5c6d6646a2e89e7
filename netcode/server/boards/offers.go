package boards

import (
	"context"
	"slices"
	"time"

	"berm/game/level"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
)

// How many offers may wait for an admin.
const (
	MaxOffers          = 100
	MaxOffersPerPlayer = 3 // counting all the profiles of an installation together
)

// Offer is a level that waits for an admin.
type Offer struct {
	Number int    `json:"number"`
	Level  string `json:"level"` // its id
	Name   string `json:"name"`
	Player string `json:"player"`
	Ticks  int    `json:"ticks"` // of the run that proves it
}

// prepareOffered makes a stranger's level ready to ride.
func prepareOffered(file []byte) (*world.Track, error) {
	parsed, err := level.Parse(file)
	if err != nil || len(parsed.Script.Files) > 0 || parsed.ID == "" || !action.ValidLevelID(parsed.ID) {
		return nil, refusal(action.OfferUnreadable)
	}
	track, err := world.NewTrack(parsed)
	if err != nil {
		return nil, refusal(action.OfferUnreadable)
	}
	return track, nil
}

// Offer keeps a rider's level for an admin, if the run finishes it. Any bytes are safe.
func (s *Store) Offer(ctx context.Context, who Rider, file, text []byte) *action.Verdict {
	v, _ := s.offer(ctx, who, file, text)
	return v
}

// offer also returns for how long it kept runs waiting.
func (s *Store) offer(ctx context.Context, who Rider, file, text []byte) (*action.Verdict, time.Duration) {
	return s.judge(ctx, who, func(v *action.Verdict) error {
		if len(file) > action.MaxOfferBytes {
			return refusal(action.OfferTooLarge)
		}
		r, err := parse(text, v)
		if err != nil {
			return err
		}
		track, err := prepareOffered(file)
		if err != nil {
			return err
		}
		if track.Ref != r.Level {
			return refusal(action.RunOtherVersion)
		}
		if err := s.checkNew(ctx, track.Ref); err != nil {
			return err
		}
		p, err := prove(ctx, r, track)
		if err != nil {
			return err
		}
		v.Ruling, v.Ticks = action.OfferWaiting, p.ticks
		if err := s.write(ctx, func(t *tx) { t.keepOffer(who, p, file) }); err != nil {
			return err
		}
		s.options.Log.Info("a level is offered", "level", track.Ref.ID, "by", who.Name)
		return nil
	})
}

// checkNew refuses a level that is listed already, or that would hide another. One that the server has but does not list
// may be offered, as a host's own is.
func (s *Store) checkNew(ctx context.Context, ref level.Ref) error {
	own, err := s.own(ctx)
	switch {
	case err != nil:
		return err
	case slices.ContainsFunc(own, func(l action.ServerLevel) bool { return l.Level == ref }):
		return refusal(action.OfferKnown)
	case !s.hasID(ref.ID):
		return nil
	}
	if track, _, err := s.options.Levels.Load(ref); err != nil || track.Ref != ref {
		return refusal(action.OfferIDTaken)
	}
	return nil
}

// keepOffer stores an offer, in place of the rider's waiting one of that id.
func (t *tx) keepOffer(who Rider, p *proof, file []byte) {
	player, l := t.enrol(who), p.level
	if t.number(`SELECT 1 FROM offers WHERE level = ? AND player != ?`, l.Level.ID, player) > 0 {
		t.fail(refusal(action.OfferIDTaken))
	}
	t.exec(`DELETE FROM offers WHERE level = ? AND accepted = 0`, l.Level.ID)
	const waiting = `SELECT count(*) FROM offers JOIN players ON players.id = player WHERE accepted = 0`
	if t.number(waiting) >= MaxOffers || t.number(waiting+` AND key = ?`, who.Key[:]) >= MaxOffersPerPlayer {
		t.fail(refusal(action.OfferTooMany))
	}
	t.exec(`INSERT INTO offers (player, level, version, name, author, ticks, run, file) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
		player, l.Level.ID, l.Level.Version[:], l.Name, l.Author, p.ticks, p.text, file)
}

// Offers lists the levels that wait, oldest first.
func (s *Store) Offers(ctx context.Context) (offers []Offer, err error) {
	fields := func(o *Offer) args { return args{&o.Number, &o.Level, &o.Name, &o.Player, &o.Ticks} }
	err = s.read(ctx, func(t *tx) {
		offers = all(t, fields, `SELECT offers.id, level, offers.name, players.name, ticks
			FROM offers JOIN players ON players.id = player WHERE accepted = 0 ORDER BY offers.id`)
	})
	return offers, err
}

// OfferedFile returns the file of a level that waits.
func (s *Store) OfferedFile(ctx context.Context, number int) (file []byte, err error) {
	err = s.read(ctx, func(t *tx) {
		t.require(t.scan(`SELECT file FROM offers WHERE id = ? AND accepted = 0`, args{number}, &file))
	})
	return file, err
}

// Accept makes an offered level one of the server's own, in place of its older version. Its run opens the board,
// unless that would refuse it.
func (s *Store) Accept(ctx context.Context, number int) (l action.ServerLevel, err error) {
	var maker string
	var fallen *action.Notice
	err = s.write(ctx, func(t *tx) {
		var player action.PlayerID
		var ticks int
		var text []byte
		t.require(t.scan(`SELECT level, version, name, author, player, ticks, run FROM offers WHERE id = ? AND accepted = 0`,
			args{number}, append(levelFields(&l), &player, &ticks, &text)...))
		t.exec(`DELETE FROM offers WHERE level = ? AND accepted = 1`, l.Level.ID)
		t.exec(`UPDATE offers SET accepted = 1 WHERE id = ?`, number)
		r, err := run.Parse(text)
		if err != nil {
			t.fail(err)
			return
		}
		p, err := newProof(l, r, ticks)
		if err != nil {
			t.fail(err)
			return
		}
		t.scan(`SELECT name FROM players WHERE id = ?`, args{player}, &maker)
		if board, _ := t.board(l.Level); t.checkOrigin(board, player, p) == nil {
			fallen = t.enter(player, p, new(action.Verdict))
		}
	})
	if err != nil {
		return l, err
	}
	s.forgetLevels()
	s.notify(action.NewNotice(action.ReasonLevelAccepted, action.Text(l.Name), action.Text(maker)))
	if fallen != nil {
		s.notify(fallen)
	}
	return l, nil
}

// Reject drops an offer.
func (s *Store) Reject(ctx context.Context, number int) error {
	return s.write(ctx, func(t *tx) {
		t.require(t.number(`DELETE FROM offers WHERE id = ? AND accepted = 0 RETURNING id`, number) > 0)
	})
}

// RemoveLevel drops a level that was accepted. Its board stays.
func (s *Store) RemoveLevel(ctx context.Context, id string) error {
	defer s.forgetLevels()
	return s.write(ctx, func(t *tx) {
		t.require(t.number(`DELETE FROM offers WHERE level = ? AND accepted = 1 RETURNING id`, id) > 0)
	})
}
