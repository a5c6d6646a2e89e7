package session

import (
	"context"
	"slices"
	"time"

	"berm/netcode/protocol/action"
)

// answerTime is how long a server may take over a question. A run can wait behind many others.
const answerTime = 2 * time.Minute

// Pending is an answer on its way. It fails with [ErrOffline] if there is no connection or that ends,
// with [ErrNoAnswer], or with a [RefusedError].
type Pending[T any] struct {
	done   chan struct{}
	answer T
	err    error
}

// Done reports whether the answer has come, or never will.
func (p *Pending[T]) Done() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Result returns the answer. It waits unless [Pending.Done].
func (p *Pending[T]) Result() (T, error) {
	<-p.done
	return p.answer, p.err
}

// Wait is like [Pending.Result], but gives up when the context ends.
func (p *Pending[T]) Wait(ctx context.Context) (answer T, err error) {
	select {
	case <-p.done:
		return p.answer, p.err
	case <-ctx.Done():
		return answer, context.Cause(ctx)
	}
}

// queue has questions asked one at a time, in order.
type queue struct {
	last chan struct{} // closed when the newest is answered; nil before the first
}

// enqueue does some work on the present connection, after what is in a queue.
func enqueue[T any](s *Session, q *queue, work func(*connection) (T, error)) *Pending[T] {
	p := &Pending[T]{done: make(chan struct{})}
	s.mu.Lock()
	defer s.mu.Unlock()
	c, before := s.current, q.last
	q.last = p.done
	go func() {
		defer close(p.done)
		if before != nil {
			<-before
		}
		switch {
		case c == nil || c.conn.Context().Err() != nil:
			p.err = ErrOffline
		case !c.conn.Can(action.KindSubmit):
			p.err = RefusedError{action.BoardsOff}
		default:
			p.answer, p.err = work(c)
		}
	}()
	return p
}

// questions are those of a connection that await their answers.
type questions struct {
	last    uint32
	waiting map[uint32]chan action.Numbered
	parts   []byte // of the next RunFile
}

// runFile is a [action.RunFile] with its parts.
type runFile struct {
	*action.RunFile
	text []byte
}

// ask sends a question after the parts of its body, and waits for the answer.
func ask[A action.Numbered](c *connection, question action.Numbered, body []byte) (none A, err error) {
	s, q, answers := c.session, &c.questions, make(chan action.Numbered, 1)
	s.mu.Lock()
	if q.waiting == nil {
		q.waiting = map[uint32]chan action.Numbered{}
	}
	q.last++
	number := q.last
	question.Tag().Number, q.waiting[number] = number, answers
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(q.waiting, number)
	}()

	for part := range slices.Chunk(body, action.MaxPart) {
		// Pings share the stream, and on a slow line must not wait for all of the body.
		for c.conn.Queued() > action.MaxPart && c.conn.Context().Err() == nil {
			time.Sleep(5 * time.Millisecond)
		}
		_ = c.conn.Send(action.Packet{Action: &action.Part{Data: part}}) // it fits
	}
	if err := c.conn.Send(action.Packet{Action: question}); err != nil {
		return none, err
	}
	select {
	case answer := <-answers:
		if wanted, ok := answer.(A); ok {
			return wanted, nil
		}
		if verdict, ok := answer.(*action.Verdict); ok {
			return none, RefusedError{verdict.Ruling}
		}
		return none, ErrNoAnswer
	case <-time.After(answerTime):
		return none, ErrNoAnswer
	case <-c.conn.Context().Done():
		return none, ErrOffline
	}
}

func (q *questions) takePart(part *action.Part) {
	if len(q.parts) <= action.MaxRunBytes {
		q.parts = append(q.parts, part.Data...)
	}
}

// takeAnswer hands an answer to whoever waits for it.
func (q *questions) takeAnswer(answer action.Numbered) {
	if file, ok := answer.(*action.RunFile); ok {
		answer, q.parts = &runFile{file, q.parts}, nil
	}
	select {
	case q.waiting[answer.Tag().Number] <- answer:
	default:
	}
}
