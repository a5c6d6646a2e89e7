// Package web is a server's HTTP side: its commands and boards as JSON, a health check,
// metrics, and one page for people.
package web

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"eliasnaur.com/font/roboto/robotoblackitalic"
	"eliasnaur.com/font/roboto/robotobold"
	"eliasnaur.com/font/roboto/robotoregular"
	"golang.org/x/net/netutil"

	"berm/config"
	"berm/netcode/link"
	"berm/netcode/server/boards"
	"berm/netcode/server/console"
)

// Limits of the web side.
const (
	MaxConnections = 256
	MaxRequest     = 64 << 10 // bytes of a request's header, and of its body
	ReadTime       = 5 * time.Second
	// ChatWait is how long a request for chat waits for a line.
	ChatWait = 25 * time.Second
	// BoardsWait is how long a request may take of the boards, with its wait for a turn.
	BoardsWait = 20 * time.Second
)

//go:embed page
var files embed.FS

// Site is what the web side shows.
type Site struct {
	Console *console.Console
	Boards  *boards.Store // nil if the server keeps none
	Log     *slog.Logger  // nil for none
	// Invited reports whether a text is the server's invite. It is nil unless the game is only for the invited.
	Invited func(text string) bool
}

func (s Site) log() *slog.Logger { return cmp.Or(s.Log, slog.New(slog.DiscardHandler)) }

// Server is a listening web side.
type Server struct {
	http     *http.Server
	listener net.Listener
}

// Start serves a site at the address in its settings. The owner's token is
// in a file in the data folder, and is made the first time.
func Start(site Site, settings config.Admin, folder string) (*Server, error) {
	log := site.log()
	token, path, err := loadToken(folder)
	if err != nil {
		return nil, err
	}
	host, port := settings.WebAddress()
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fmt.Errorf("starting the web side: %w", err)
	}
	s := &Server{listener: listener, http: &http.Server{
		Handler:     Handler(site, token, slices.Concat(settings.WebHosts, []string{host})),
		ReadTimeout: ReadTime, WriteTimeout: ChatWait + ReadTime, MaxHeaderBytes: MaxRequest,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}}
	log.Info("web side", "url", s.URL(), "token_file", path)
	if !link.AddrPort(listener.Addr()).Addr().IsLoopback() {
		log.Warn("the web side is open to other machines, and tokens travel in clear: put a proxy with TLS in front")
	}
	go func() { _ = s.http.Serve(netutil.LimitListener(listener, MaxConnections)) }() // until Close
	return s, nil
}

// URL returns the address of the page.
func (s *Server) URL() string { return "http://" + s.listener.Addr().String() + "/" }

// Close ends all connections.
func (s *Server) Close() error { return s.http.Close() }

// Handler returns the whole web side. It answers under the given DNS names,
// localhost and any IP address.
func Handler(site Site, ownerToken string, hosts []string) http.Handler {
	a := &api{Site: site, tokens: newTokens(ownerToken), worker: newWorker()}
	page, _ := fs.Sub(files, "page") // fails only for a malformed name
	mux := http.NewServeMux()
	mux.HandleFunc("POST /api/commands/{name}", a.command)
	mux.HandleFunc("POST /api/enter", a.enter)
	mux.HandleFunc("GET /api/status", a.status)
	mux.HandleFunc("GET /api/chat", a.chat)
	mux.HandleFunc("GET /api/boards", a.fromBoards(a.boards))
	mux.HandleFunc("GET /api/levels", a.fromBoards(a.ownLevels))
	mux.HandleFunc("GET /api/board", a.fromBoards(a.board))
	mux.HandleFunc("GET /api/outline", a.fromBoards(a.outline))
	mux.HandleFunc("GET /api/ranking", a.fromBoards(a.ranking))
	mux.HandleFunc("GET /api/players/{id}", a.fromBoards(a.player))
	mux.HandleFunc("GET /api/replays/{id}", a.fromBoards(a.replay))
	mux.Handle("GET /metrics", metrics(site.Console))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		site.Console.Stats() // which would hang, if the server did
		fmt.Fprintln(w, "ok")
	})
	mux.Handle("GET /regular.ttf", font(robotoregular.TTF))
	mux.Handle("GET /bold.ttf", font(robotobold.TTF))
	mux.Handle("GET /display.ttf", font(robotoblackitalic.TTF))
	mux.Handle("GET /{$}", http.FileServerFS(page))
	mux.Handle("GET /{file}", http.FileServerFS(page))
	return guard(hosts, mux)
}

// font serves one of the game's typefaces.
type font []byte

func (f font) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Cache-Control", "max-age=86400")
	_, _ = w.Write(f) // fails only if the browser has gone
}

// guard keeps other sites, which the same browser has open, away from the server.
func guard(hosts []string, next http.Handler) http.Handler {
	crossSite := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy",
			"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		if !ours(hosts, r.Host) {
			reply(w, http.StatusMisdirectedRequest, failure{Error: "this server answers under a DNS name only if admin.web_hosts lists it"})
		} else if err := crossSite.Check(r); err != nil {
			reply(w, http.StatusForbidden, failure{Error: err.Error()})
		} else {
			next.ServeHTTP(w, r)
		}
	})
}

// ours reports whether a request was meant for this server. A stranger can
// point a DNS name at it, and a browser would then let their page read the answers.
func ours(hosts []string, header string) bool {
	name := strings.TrimSuffix((&url.URL{Host: header}).Hostname(), ".")
	same := func(host string) bool { return strings.EqualFold(host, name) }
	_, err := netip.ParseAddr(name)
	return err == nil || same("localhost") || slices.ContainsFunc(hosts, same)
}

type failure struct {
	Error      string `json:"error"`
	LoginEnded string `json:"login_ended,omitempty"` // why the token that was given does not count
}

func reply[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the caller has gone
}
