package config

import (
	"cmp"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits of the server's settings.
const (
	MaxClients          = 10_000
	MaxServerNameLength = 64 // characters
)

// Server is the settings of berm-server, and of the server inside the game.
type Server struct {
	Format
	Listen     Address  `toml:"listen"`
	Name       string   `toml:"name"`
	Password   string   `toml:"password"` // to join; empty for none
	MaxClients int      `toml:"max_clients"`
	PerAddress int      `toml:"per_address"` // clients from one address, other than this machine's own
	Race       Race     `toml:"race"`
	Admin      Admin    `toml:"admin"`
	Reach      Reach    `toml:"reach"`
	Internet   Internet `toml:"internet"`
	Public     Public   `toml:"public"`
}

// ServerFile returns the server's settings file: the named one, or else the usual one.
func ServerFile(named string, dirs Dirs) File[Server] {
	return FileOr[Server](named, filepath.Join(dirs.Settings, "berm-server.toml"))
}

// Defaults returns the settings of a fresh installation.
func (Server) Defaults() Server {
	return Server{
		Format:     Format{Version: formatVersion},
		Listen:     ":4130",
		Name:       "Berm",
		MaxClients: 256,
		PerAddress: 32,
		Admin:      DefaultAdmin(),
		Internet:   DefaultInternet(),
		Public:     DefaultPublic(),
		Race:       DefaultRace(),
	}
}

// Validate checks every range.
func (s Server) Validate() error {
	if !printable(s.Name, MaxServerNameLength) {
		return Invalid("name", "a server's name is 1 to %d printable characters, and %q is not", MaxServerNameLength, s.Name)
	}
	return cmp.Or(
		InRange("max_clients", s.MaxClients, 1, MaxClients),
		InRange("per_address", s.PerAddress, 1, MaxClients),
		s.Admin.Validate(),
		s.Internet.Validate(),
		s.Public.Validate(),
		s.Race.Validate(),
	)
}

// printable reports whether a name is one line of 1 to most characters.
func printable(name string, most int) bool {
	return strings.TrimSpace(name) != "" && utf8.RuneCountInString(name) <= most &&
		utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
}
