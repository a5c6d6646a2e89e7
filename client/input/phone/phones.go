package phone

import (
	"context"
	"errors"
	"slices"
	"time"
)

const (
	// MaxPhones is how many phones a server knows at once.
	MaxPhones = 8
	// QuietTime is how long a phone may say nothing before its buttons are let go.
	QuietTime = 600 * time.Millisecond
)

var (
	errFull     = errors.New("too many phones")               // Untranslated: the page goes by a code
	errReplaced = errors.New("the phone has connected again") // Untranslated: likewise
)

// State is one phone, for one frame.
type State struct {
	ID   int    // from 1. A phone that comes back has the same.
	Down uint32 // a bit for each button
}

// View is what a phone shows.
type View struct {
	// Language makes the page load again when it is not the one that the page is in.
	Language string `json:"language"`
	Seat     int    `json:"seat"` // from 1, or 0 for none
	Name     string `json:"name"`
	Number   int    `json:"number"` // on the rider's bike
	Colour   string `json:"colour"` // as in CSS
	// Riding shows a bike's controls in place of those for the menus.
	Riding bool `json:"riding"`
	// Note tells a phone without a seat what to do.
	Note string `json:"note"`
	// Keys are the extra buttons for a level's script. Those that are not used have no Button.
	Keys [MaxKeys]Key `json:"keys"`
}

// MaxKeys is how many extra buttons a [View] has room for.
const MaxKeys = 16

// Key is an extra button on the page.
type Key struct {
	Button string `json:"button,omitempty"`
	Label  string `json:"label,omitempty"`
}

// phone outlasts its connections. The server's lock guards it.
type phone struct {
	id    int
	token string // by which it is known when it comes back
	link  *connection
	heard time.Time
	view  View

	held    uint32 // now
	pressed uint32 // went down, and has not been read since
	read    uint32 // what was last read as down
}

// connection is one WebSocket of a phone.
type connection struct {
	end     context.CancelCauseFunc
	changed chan struct{} // of the view
}

// Read appends the phones that are not quiet. Call it once a frame: a tap that falls between two calls is down in the second.
func (s *Server) Read(states []State) []State {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.phones {
		if p.link == nil || time.Since(p.heard) > QuietTime {
			p.pressed, p.read = 0, 0
			continue
		}
		// A button that has come up and gone down again is up for one frame, or the second press would not count.
		again := p.pressed & p.read
		p.read, p.pressed = (p.held|p.pressed)&^again, again
		states = append(states, State{p.id, p.read})
	}
	return states
}

// Show has a phone show a view. It costs nothing while the view stays the same.
func (s *Server) Show(id int, view View) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.phones {
		if p.id != id || p.view == view || p.link == nil {
			continue
		}
		p.view = view
		select {
		case p.link.changed <- struct{}{}:
		default: // it has yet to send the last, and will send this instead
		}
	}
}

// connect gives a connection to the phone with a token, in place of any that it had.
func (s *Server) connect(token string, link *connection) (*phone, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at := slices.IndexFunc(s.phones, func(p *phone) bool { return p.token == token })
	if at < 0 {
		if !s.makeRoom() {
			return nil, errFull
		}
		s.lastID++
		at, s.phones = len(s.phones), append(s.phones, &phone{id: s.lastID, token: token})
	}
	p := s.phones[at]
	if p.link != nil {
		p.link.end(errReplaced)
	}
	p.link, p.held = link, 0
	return p, nil
}

// makeRoom forgets a phone that has gone, if there are too many: one without a seat if it can.
func (s *Server) makeRoom() bool {
	for _, seated := range []bool{false, true} {
		at := slices.IndexFunc(s.phones, func(p *phone) bool { return p.link == nil && seated == (p.view.Seat > 0) })
		if at >= 0 && len(s.phones) == MaxPhones {
			s.phones = slices.Delete(s.phones, at, at+1)
		}
	}
	return len(s.phones) < MaxPhones
}

func (s *Server) disconnect(p *phone, link *connection) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.link == link {
		p.link = nil
	}
}

// hold notes what a phone has down, unless a newer connection speaks for it.
func (s *Server) hold(p *phone, link *connection, held uint32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p.link == link {
		p.pressed |= held &^ p.held
		p.held, p.heard = held, time.Now()
	}
}

func (s *Server) viewOf(p *phone) View {
	s.mu.Lock()
	defer s.mu.Unlock()
	return p.view
}
