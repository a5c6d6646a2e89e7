package config

import (
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
)

// Limits of the game's settings.
const (
	MaxSeats      = 4
	MaxNameLength = 16 // characters: X-Moto's limit
	MinUIScale    = 60
	MaxUIScale    = 120
	MinZoom       = 40
	MaxZoom       = 200
	MaxVolume     = 100
)

// Game is the settings of the game.
type Game struct {
	Format
	// Language is a code such as fr or pt_BR, or empty for the system's.
	Language string   `toml:"language"`
	Seat1    Seat     `toml:"seat1"`
	Seat2    Seat     `toml:"seat2"`
	Seat3    Seat     `toml:"seat3"`
	Seat4    Seat     `toml:"seat4"`
	Keys     Keys     `toml:"keys"`
	Video    Video    `toml:"video"`
	Ghosts   Ghosts   `toml:"ghosts"`
	Ride     Ride     `toml:"ride"`
	Sound    Sound    `toml:"sound"`
	Levels   Levels   `toml:"levels"`
	Race     Lobby    `toml:"race"`
	Browser  Browser  `toml:"browser"`
	Network  Network  `toml:"network"`
	Internet Internet `toml:"internet"`
}

// Seat is one of the places at this machine.
type Seat struct {
	Name   string   `toml:"name"`   // of the profile that it starts with; empty for whoever sat there last
	Livery int      `toml:"livery"` // that profile's, from 1; 0 for the one that it has
	Keys   Controls `toml:"keys"`
	Pad    Controls `toml:"pad"`
}

// Controls names the key or gamepad button for each of a bike's controls.
type Controls struct {
	Drive     string `toml:"drive"`
	Brake     string `toml:"brake"`
	LeanLeft  string `toml:"lean_left"`
	LeanRight string `toml:"lean_right"`
	Turn      string `toml:"turn"`
}

// Keys names the keys that all seats share.
type Keys struct {
	Retry      string `toml:"retry"`
	Pause      string `toml:"pause"`
	Players    string `toml:"players"`
	Chat       string `toml:"chat"`
	Console    string `toml:"console"`
	Screenshot string `toml:"screenshot"`

	Overview      string `toml:"overview"`
	ZoomIn        string `toml:"zoom_in"`
	ZoomOut       string `toml:"zoom_out"`
	Outlines      string `toml:"outlines"`
	NextLevel     string `toml:"next_level"`
	PreviousLevel string `toml:"previous_level"`
	Guard         string `toml:"guard"`
	Practice      string `toml:"practice"`
	Rewind        string `toml:"rewind"`
	Favourite     string `toml:"favourite"`
	Blacklist     string `toml:"blacklist"`
}

// Video is how the game looks.
type Video struct {
	Fullscreen bool    `toml:"fullscreen"`
	VSync      bool    `toml:"vsync"`
	Quality    Quality `toml:"quality"`
	UIScale    int     `toml:"ui_scale"` // per cent
	Minimap    bool    `toml:"minimap"`
	Ghost      bool    `toml:"ghost"`
	XMotoArt   bool    `toml:"xmoto_art"`  // draw X-Moto's levels with its textures, if it is installed
	Zoom       int     `toml:"zoom"`       // per cent
	FixedZoom  bool    `toml:"fixed_zoom"` // the camera does not pull back with speed
	Outlines   bool    `toml:"outlines"`   // draw only what is solid
}

// Ghosts is which runs ride along in a free ride, beside the player's best.
type Ghosts struct {
	Level  bool `toml:"level"`  // the campaign's run, or the maker's
	Others bool `toml:"others"` // the best of the other players at this machine
	Line   bool `toml:"line"`   // draw the way that the first ghost takes
}

// Ride is how a free ride behaves.
type Ride struct {
	GuardRestart bool `toml:"guard_restart"` // a rider who is not down must hold the retry key
}

// Quality trades looks for speed.
type Quality string

// The qualities.
const (
	QualityAuto Quality = "auto" // the best that holds the display's rate
	QualityLow  Quality = "low"
	QualityHigh Quality = "high"
)

// UnmarshalText reads a quality in any letter case.
func (q *Quality) UnmarshalText(text []byte) error {
	*q = Quality(strings.ToLower(string(text)))
	if *q != QualityAuto && *q != QualityLow && *q != QualityHigh {
		return fmt.Errorf("%q is not %q, %q or %q", text, QualityAuto, QualityLow, QualityHigh)
	}
	return nil
}

// Sound is the volumes, each in per cent.
type Sound struct {
	Master  int `toml:"master"`
	Effects int `toml:"effects"`
	Engine  int `toml:"engine"`
	Music   int `toml:"music"`
}

// Levels is where levels come from. An empty folder means the usual one.
type Levels struct {
	XMotoFolder     string   `toml:"xmoto_folder"`
	XMotoUserFolder string   `toml:"xmoto_user_folder"`
	Site            string   `toml:"site"`     // the address of X-Moto's
	UseSite         bool     `toml:"use_site"` // the player has agreed to
	OwnFolder       string   `toml:"own_folder"`
	Favourites      []string `toml:"favourites"` // level ids, for every player
}

// DefaultSite is X-Moto's web site.
const DefaultSite = "https://xmoto.org"

func (l Levels) validate() error {
	if site, err := url.Parse(l.Site); err != nil || site.Host == "" || site.Scheme != "http" && site.Scheme != "https" {
		return Invalid("levels.site", "%w", &FormError{l.Site, DefaultSite})
	}
	return nil
}

// Network is what the Host and Join screens remember.
type Network struct {
	GameName   string   `toml:"game_name"` // empty: named after the first seat
	Port       int      `toml:"port"`
	Recent     []string `toml:"recent"` // only read, to take over the list of release 0.1.1
	Favourites []string `toml:"favourites"`
}

// GameFile returns the game's settings file: the named one, or else the usual one.
func GameFile(named string, dirs Dirs) File[Game] {
	return FileOr[Game](named, filepath.Join(dirs.Settings, "berm.toml"))
}

// Defaults returns the settings of a fresh installation.
func (Game) Defaults() Game {
	game := Game{
		Format: Format{Version: formatVersion},
		Keys: Keys{
			Retry: "Enter", Pause: "Escape", Players: "Tab",
			Chat: "Ctrl+C", Console: "F1", Screenshot: "F12",
			Overview: "F5", ZoomIn: "Equal", ZoomOut: "Minus", Outlines: "F9", NextLevel: "PageUp", PreviousLevel: "PageDown",
			Guard: "F6", Practice: "F7", Rewind: "Backspace", Favourite: "F3", Blacklist: "Ctrl+B",
		},
		Video:    Video{VSync: true, Quality: QualityAuto, UIScale: 100, Minimap: true, Ghost: true, XMotoArt: true, Zoom: 100},
		Sound:    Sound{Master: 80, Effects: 100, Engine: 70, Music: 60},
		Levels:   Levels{Site: DefaultSite},
		Race:     defaultLobby(),
		Browser:  Browser{MinQuality: 1, MaxQuality: MaxRating, MinDifficulty: 1, MaxDifficulty: MaxRating},
		Network:  Network{Port: 4130},
		Internet: DefaultInternet(),
	}
	keys := [MaxSeats]Controls{
		{"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space"},
		{"A", "Q", "Z", "E", "W"},
		{"R", "F", "T", "Y", "V"},
		{"U", "J", "I", "O", "K"},
	}
	for i, seat := range game.Seats() {
		*seat = Seat{Keys: keys[i], Pad: Controls{"RT", "LT", "StickLeft", "StickRight", "A"}}
	}
	return game
}

// Seats returns the four seats in order.
func (g *Game) Seats() [MaxSeats]*Seat {
	return [...]*Seat{&g.Seat1, &g.Seat2, &g.Seat3, &g.Seat4}
}

// Validate checks every range.
func (g Game) Validate() error {
	for i, seat := range g.Seats() {
		if err := CheckName(seat.Name); err != nil && seat.Name != "" {
			return Invalid(fmt.Sprintf("seat%d.name", i+1), "%w", err)
		}
	}
	return cmp.Or(
		InRange("video.ui_scale", g.Video.UIScale, MinUIScale, MaxUIScale),
		InRange("video.zoom", g.Video.Zoom, MinZoom, MaxZoom),
		InRange("sound.master", g.Sound.Master, 0, MaxVolume),
		InRange("sound.effects", g.Sound.Effects, 0, MaxVolume),
		InRange("sound.engine", g.Sound.Engine, 0, MaxVolume),
		InRange("sound.music", g.Sound.Music, 0, MaxVolume),
		InRange("network.port", g.Network.Port, 1, 65535),
		g.Levels.validate(),
		g.Browser.Validate(),
		g.Race.Validate(),
		g.Internet.Validate(),
	)
}

// CheckName says why a player cannot have this name.
func CheckName(name string) error {
	if !printable(name, MaxNameLength) {
		return &NameError{Name: name}
	}
	return nil
}
