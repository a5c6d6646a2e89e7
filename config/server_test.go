package config

import (
	"strings"
	"testing"

	"berm/e2e/testkit"
)

func TestAServerFileOfVersion1Loads(t *testing.T) {
	got, err := ServerFile("testdata/berm-server.toml", Dirs{}).Load()
	if err != nil || got.Listen != "127.0.0.1:5000" || got.Name != "Friday night" || got.Password != "open sesame" ||
		got.MaxClients != 1000 || got.PerAddress != 4 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestServerSettingsOutOfRangeNameTheirKey(t *testing.T) {
	for key, spoil := range map[string]func(*Server){
		"name":        func(s *Server) { s.Name = "two\nlines" },
		"max_clients": func(s *Server) { s.MaxClients = MaxClients + 1 },
		"per_address": func(s *Server) { s.PerAddress = 0 },
	} {
		settings := Server{}.Defaults()
		spoil(&settings)
		if err := settings.Validate(); err == nil || !strings.HasPrefix(err.Error(), key+": ") {
			t.Errorf("%s: got %v", key, err)
		}
	}
}

func loadServer(t *testing.T, text string) Server {
	t.Helper()
	settings, err := ServerFile(testkit.TempFile(t, "berm-server.toml", text), Dirs{}).Load()
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func TestAPortAloneIsAnAddress(t *testing.T) {
	for written, want := range map[string]string{
		`4301`: ":4301", `"4301"`: ":4301", `" 4301 "`: ":4301", `":4301"`: ":4301", `"*:4301"`: ":4301",
		`"10.0.0.1"`: "10.0.0.1", `"[::1]:4301"`: "[::1]:4301", `"localhost"`: "localhost", `""`: "",
	} {
		if got := loadServer(t, "listen = "+written).ListenAddress(); got != want {
			t.Errorf("%s: got %q, want %q", written, got, want)
		}
	}
	if host, port := loadServer(t, "admin.web = 8080").Admin.WebAddress(); host != "127.0.0.1" || port != "8080" {
		t.Errorf("the web side is at %s, %s", host, port)
	}
}

func TestAPublicServerRunsOnlyTheGameThatIsAskedFor(t *testing.T) {
	const public = "public.enabled = true\n"
	for text, want := range map[string]Reach{
		"":                                   {Open: true},
		"reach.invite = true":                {Invite: true},
		public:                               {NoGame: true},
		public + "reach.map_port = true":     {NoGame: true, MapPort: true},
		public + "reach.open = true":         {Open: true},
		public + "reach.announce = true":     {Announce: true},
		public + "internet.rendezvous = 'r'": {Invite: true},
	} {
		if got := loadServer(t, text).DedicatedReach(); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}
