package phone

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"golang.org/x/time/rate"
)

const (
	maxToken   = 64  // bytes
	maxMessage = 512 // bytes
	// messageRate is how many messages a second are read from a phone. Ten fingers send fewer.
	messageRate = 200
	// silenceTime is how long a connection may be silent before it is closed.
	silenceTime = 5 * time.Second
	// repeatTime is how often a view is sent again, which tells the page that its connection works.
	repeatTime = time.Second
)

// Why a connection is closed, for the page to tell its player.
const (
	StatusFull     websocket.StatusCode = 4000
	StatusReplaced websocket.StatusCode = 4001
)

var errUnknownButton = errors.New("no such button") // Untranslated: Berm's page never causes it.

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	token := r.URL.Query().Get("id")
	if token == "" || len(token) > maxToken {
		http.Error(w, "The phone's id is missing or too long.", http.StatusBadRequest) // Untranslated: only other programs get it.
		return
	}
	socket, err := websocket.Accept(w, r, nil) // which refuses a page of another site
	if err != nil {
		return
	}
	defer socket.CloseNow() //nolint:errcheck // nothing is left to do about it
	socket.SetReadLimit(maxMessage)

	ctx, end := context.WithCancelCause(r.Context())
	link := &connection{end: end, changed: make(chan struct{}, 1)}
	defer end(nil)
	p, err := s.connect(token, link)
	if err != nil {
		_ = socket.Close(StatusFull, err.Error())
		return
	}
	// Ending a read's context would drop the connection before the reason is sent, so reading has the request's.
	go func() { end(s.readButtons(r.Context(), socket, p, link)) }()
	s.sendViews(ctx, socket, p, link)
	s.disconnect(p, link)

	switch cause := context.Cause(ctx); {
	case errors.Is(cause, errReplaced):
		_ = socket.Close(StatusReplaced, cause.Error())
	case errors.Is(cause, errUnknownButton):
		_ = socket.Close(websocket.StatusPolicyViolation, cause.Error())
	}
}

// readButtons takes in a phone's messages until its connection ends, and returns why.
func (s *Server) readButtons(ctx context.Context, socket *websocket.Conn, p *phone, link *connection) error {
	pace := rate.NewLimiter(messageRate, messageRate)
	for {
		if err := pace.Wait(ctx); err != nil {
			return err
		}
		limited, cancel := context.WithTimeout(ctx, silenceTime)
		_, message, err := socket.Read(limited)
		cancel()
		if err != nil {
			return err
		}
		held, err := s.parseButtons(string(message))
		if err != nil {
			return err
		}
		s.hold(p, link, held)
	}
}

func (s *Server) parseButtons(message string) (held uint32, err error) {
	for name := range strings.FieldsSeq(message) {
		bit := slices.Index(s.buttons, name)
		if bit < 0 {
			return 0, errUnknownButton
		}
		held |= 1 << bit
	}
	return held, nil
}

// sendViews keeps a phone's page up to date until ctx ends, or the phone takes no more.
func (s *Server) sendViews(ctx context.Context, socket *websocket.Conn, p *phone, link *connection) {
	for {
		limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), silenceTime)
		err := wsjson.Write(limited, socket, s.viewOf(p))
		cancel()
		if err != nil {
			return
		}
		select {
		case <-link.changed:
		case <-time.After(repeatTime):
		case <-ctx.Done():
			return
		}
	}
}
