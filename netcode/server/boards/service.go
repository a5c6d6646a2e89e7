package boards

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"berm/game/profile"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/race/referee"
	"berm/netcode/server"
)

// Limits of the queue.
const (
	// An installation has CheckRate checks a second, and CheckBurst at once. One counts again for each checkUnit that it takes,
	// so that nobody keeps more than a quarter of the checker's time.
	CheckRate  = 5
	CheckBurst = 250
	checkUnit  = 50 * time.Millisecond

	MaxWaiting      = 1024     // runs
	MaxWaitingBytes = 64 << 20 // of uploads, whole or not, beyond one part for each client
	// finishGrace is how long a server that stops goes on entering the finishes of a race.
	finishGrace = 2 * time.Second
)

// Service answers a server's clients from a store.
type Service struct {
	store    *Store
	server   *server.Server
	finishes context.Context
	stop     context.CancelFunc
	checks   sync.WaitGroup

	mu         sync.Mutex
	clients    map[*server.Client]*client
	allowances map[identity.Fingerprint]*rate.Limiter
	waiting    int // runs
	held       int // bytes, as MaxWaitingBytes counts them
}

// client is what the service keeps for a connection.
type client struct {
	upload   []byte
	spoiled  error // why parts of the upload were dropped
	checking bool
	file     *action.LevelFile // that it asked for last; only its own reader uses this
}

// Attach gives a server its boards and their commands. Call it before the server serves.
func Attach(s *server.Server, store *Store) (*Service, error) {
	v := &Service{store: store, server: s, clients: map[*server.Client]*client{}, allowances: map[identity.Fingerprint]*rate.Limiter{}}
	if err := s.Commands().Register(store.commands()...); err != nil {
		return nil, err
	}
	v.finishes, v.stop = context.WithCancel(context.Background())
	s.Hooks.Boards, s.Hooks.Finish, store.notify = v.take, v.finish, s.Announce
	return v, nil
}

// Close waits for the checks under way. Call it after the server has closed, and before the store does.
func (v *Service) Close() {
	defer v.stop()
	defer time.AfterFunc(finishGrace, v.stop).Stop()
	v.checks.Wait()
}

func (v *Service) stateOf(c *server.Client) *client {
	v.mu.Lock()
	defer v.mu.Unlock()
	state := v.clients[c]
	if state == nil {
		state = &client{}
		v.clients[c] = state
		context.AfterFunc(c.Context(), func() {
			v.mu.Lock()
			defer v.mu.Unlock()
			v.held -= charge(state.upload)
			state.upload, state.spoiled = nil, context.Canceled
			delete(v.clients, c)
		})
	}
	return state
}

// charge returns what an upload counts towards MaxWaitingBytes. A usual run is free, so that hoarders cannot keep it out.
func charge(upload []byte) int { return max(len(upload)-action.MaxPart, 0) }

// riderAt returns who has a profile at a client. They have no name unless they are in one of its seats.
func riderAt(c *server.Client, id profile.ID) Rider {
	info := c.Info()
	who := Rider{Key: info.Key, Profile: id}
	if at := slices.IndexFunc(info.Wishes, func(seat action.Seat) bool { return seat.Profile == id }); at >= 0 {
		who.Name = info.Wishes[at].Name
	}
	return who
}

// take handles a client's action, on that client's own goroutine.
func (v *Service) take(c *server.Client, a action.Action) {
	ctx, state := c.Context(), v.stateOf(c)
	switch a := a.(type) {
	case *action.Part:
		v.takePart(state, a.Data)
	case *action.Submit:
		v.enqueue(c, state, a, a.Profile, func(who Rider, body []byte) (*action.Verdict, time.Duration) {
			return v.store.submit(ctx, who, body)
		})
	case *action.Offer:
		v.enqueue(c, state, a, a.Profile, func(who Rider, body []byte) (*action.Verdict, time.Duration) {
			size := min(a.FileSize, len(body))
			return v.store.offer(ctx, who, body[:size], body[size:])
		})
	case *action.LevelRequest:
		if state.file == nil || a.Offset == 0 {
			state.file = v.store.handOut(ctx, a.Level)
		}
		c.Send(state.file.Answer(c.ID(), a))
	case action.Numbered:
		answer, err := v.query(ctx, c, a)
		if err != nil {
			answer = v.store.rule(&action.Verdict{}, err)
		}
		reply(c, a, answer)
	}
}

func reply(c *server.Client, question, answer action.Numbered) {
	*answer.Tag() = *question.Tag()
	c.Send(answer)
}

func (v *Service) query(ctx context.Context, c *server.Client, question action.Numbered) (action.Numbered, error) {
	switch q := question.(type) {
	case *action.BoardQuery:
		return v.store.BoardFor(ctx, riderAt(c, q.Profile), q.Level, q.Skip, q.Count)
	case *action.RankingQuery:
		return v.store.RankingFor(ctx, riderAt(c, q.Profile), q.Skip, q.Count)
	case *action.LevelsQuery:
		return v.store.OwnLevels(ctx, q.Skip, action.MaxRows)
	case *action.RunQuery:
		text, _, err := v.store.RunText(ctx, q.Run)
		if errors.Is(err, ErrNotFound) {
			return nil, refusal(action.RunGone)
		}
		for part := range slices.Chunk(text, action.MaxPart) {
			c.Send(&action.Part{Data: part})
		}
		return &action.RunFile{}, err
	}
	return nil, refusal(action.BoardsOff)
}

func (v *Service) takePart(state *client, data []byte) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if state.spoiled != nil {
		return
	}
	v.held -= charge(state.upload)
	state.upload = append(state.upload, data...)
	switch {
	case len(state.upload) > action.MaxOfferBytes+action.MaxRunBytes:
		state.upload, state.spoiled = nil, refusal(action.RunTooLong)
	case v.held+charge(state.upload) > MaxWaitingBytes:
		state.upload, state.spoiled = nil, refusal(action.BoardsBusy)
	}
	v.held += charge(state.upload)
}

// enqueue has a client's upload checked. A client has one check at a time, so that none can fill the queue.
func (v *Service) enqueue(c *server.Client, state *client, question action.Numbered, id profile.ID,
	check func(Rider, []byte) (*action.Verdict, time.Duration),
) {
	who := riderAt(c, id)
	v.mu.Lock()
	defer v.mu.Unlock()
	body, err := state.upload, state.spoiled
	state.upload, state.spoiled = nil, nil
	if err == nil && (state.checking || v.waiting >= MaxWaiting) {
		err = refusal(action.BoardsBusy)
	}
	if err != nil {
		v.held -= charge(body)
		reply(c, question, v.store.rule(&action.Verdict{Profile: id}, err))
		return
	}
	state.checking = true
	v.waiting++
	allowance := v.allowance(who.Key)
	v.checks.Go(func() {
		verdict, took := &action.Verdict{Ruling: action.BoardsBusy, Profile: id}, time.Duration(0)
		if allowance.Wait(c.Context()) == nil {
			verdict, took = check(who, body)
			allowance.ReserveN(time.Now(), min(int(took/checkUnit), CheckBurst))
		}
		v.mu.Lock()
		state.checking, v.waiting, v.held = false, v.waiting-1, v.held-charge(body)
		v.mu.Unlock()
		reply(c, question, verdict)
	})
}

// allowance returns an installation's limiter, which outlasts its connections until it has filled up again.
func (v *Service) allowance(key identity.Fingerprint) *rate.Limiter {
	if v.allowances[key] == nil {
		for other, limiter := range v.allowances {
			if limiter.Tokens() >= CheckBurst && len(v.allowances) > MaxWaiting {
				delete(v.allowances, other)
			}
		}
		v.allowances[key] = rate.NewLimiter(CheckRate, CheckBurst)
	}
	return v.allowances[key]
}

// finish queues a finish of a race. The referee does not wait for it, and it counts even if the rider leaves at once.
func (v *Service) finish(f referee.Finish) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.waiting >= 2*MaxWaiting { // races have room of their own
		v.store.options.Log.Warn("too many runs are waiting, so a finish is not entered", "name", f.Seat.Name)
		return
	}
	v.waiting++
	v.checks.Go(func() {
		who, c := Rider{Key: f.Key, Profile: f.Seat.Profile, Name: f.Seat.Name}, v.server.Client(f.Client)
		if c != nil && !riderAt(c, who.Profile).isGuest() {
			who = riderAt(c, who.Profile) // the name that they wished for, not one that stands in for it today
		}
		verdict := v.store.enterLive(v.finishes, who, f.Run, f.Track, f.Ticks)
		v.mu.Lock()
		v.waiting--
		v.mu.Unlock()
		if c != nil {
			c.Send(verdict)
		}
	})
}
