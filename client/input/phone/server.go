// Package phone makes phones into gamepads. It serves a page of touch controls under a secret path, and keeps what each phone
// holds down for the game to read.
//
// The page opens a WebSocket at "socket?id=ID", where the id is the phone's own and stays the same when it comes back. It sends the
// names of the buttons that are down, with spaces between them, at each change and several times a second. It gets a [View] as JSON.
package phone

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"eliasnaur.com/font/roboto/robotoblackitalic"
	"golang.org/x/net/netutil"

	"berm/ui/locale"
)

// Port is where the game serves the page, unless that is taken.
const Port = 4140

const (
	// secretLength is 80 bits, and can still be typed.
	secretLength   = 16
	maxConnections = 64
	maxHeader      = 8 << 10 // bytes
	requestTime    = 5 * time.Second
)

//go:embed page
var files embed.FS

// Server serves phones until it is closed. Its methods may be called from any goroutine, and none waits for a phone.
type Server struct {
	http    *http.Server
	tr      *locale.Translator
	secret  string
	buttons []string
	hangUp  context.CancelFunc // on the WebSockets, which an http.Server does not close

	mu     sync.Mutex
	phones []*phone
	lastID int
}

// Serve starts a server with a new secret. Buttons names the bits of a [State]'s Down, of which there are 32.
func Serve(listener net.Listener, tr *locale.Translator, buttons []string) *Server {
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{tr: tr, secret: strings.ToLower(rand.Text()[:secretLength]), buttons: buttons, hangUp: cancel}
	s.http = &http.Server{
		Handler: s.guard(s.routes()), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadTimeout: requestTime, WriteTimeout: 4 * requestTime, MaxHeaderBytes: maxHeader,
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelDebug),
	}
	// Idle connections would use up the few that there are.
	s.http.SetKeepAlivesEnabled(false)
	go func() { _ = s.http.Serve(netutil.LimitListener(listener, maxConnections)) }() // until Close
	return s
}

// URL returns the page's address, secret included, at one of the listener's addresses.
func (s *Server) URL(address netip.AddrPort) string {
	return "http://" + address.String() + "/" + s.secret + "/"
}

// Close closes the listener and every connection.
func (s *Server) Close() error {
	s.hangUp()
	return s.http.Close()
}

func (s *Server) routes() http.Handler {
	page, _ := fs.Sub(files, "page") // fails only for a malformed name
	root, mux := "/"+s.secret, http.NewServeMux()
	mux.Handle("GET "+root+"/", http.StripPrefix(root, http.FileServerFS(page)))
	mux.HandleFunc("GET "+root+"/{$}", s.servePage)
	mux.HandleFunc("GET "+root+"/socket", s.serveSocket)
	mux.HandleFunc("GET "+root+"/display.ttf", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(robotoblackitalic.TTF) // fails only if the phone has gone
	})
	return mux
}

// guard gives nothing to a request without the secret, and keeps the secret from leaving the page.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		offered, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		if subtle.ConstantTimeCompare([]byte(offered), []byte(s.secret)) != 1 {
			text := s.tr.T(`This code does not work. In Berm, choose "Add a phone" and scan the one that it shows.`)
			http.Error(w, text, http.StatusForbidden)
			return
		}
		// Older Safaris do not count a WebSocket as 'self'.
		w.Header().Set("Content-Security-Policy", "default-src 'self'; connect-src 'self' ws:; base-uri 'none'; frame-ancestors 'none'")
		w.Header().Set("Referrer-Policy", "same-origin")
		next.ServeHTTP(w, r)
	})
}
