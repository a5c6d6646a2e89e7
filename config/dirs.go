// Package config holds the settings of both programs, reads and writes them as
// TOML, and knows the user's folders.
package config

import (
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// Version is the release of both programs.
const Version = "0.2.0"

// Dirs are the folders that Berm writes to. They need not exist yet.
type Dirs struct {
	Settings string // the settings files
	Data     string // keys, times, replays, levels, screenshots
}

// UserDirs returns the user's folders, or BERM_HOME for both if it is set.
func UserDirs() Dirs {
	if home := os.Getenv("BERM_HOME"); home != "" {
		return Dirs{Settings: home, Data: home}
	}
	return Dirs{Settings: filepath.Join(xdg.ConfigHome, "berm"), Data: filepath.Join(xdg.DataHome, "berm")}
}

// Levels is the folder of the user's own levels.
func (d Dirs) Levels() string { return filepath.Join(d.Data, "levels") }

// LevelIndex is the file that remembers the names of levels from one start to the next.
func (d Dirs) LevelIndex() string { return filepath.Join(d.Data, "level-index.cache") }

// Downloads is the folder of what came from X-Moto's site.
func (d Dirs) Downloads() string { return filepath.Join(d.Data, "downloads") }

// Replays is the folder of recorded runs.
func (d Dirs) Replays() string { return filepath.Join(d.Data, "replays") }

// Editor is the folder of the editor's backups of unsaved work.
func (d Dirs) Editor() string { return filepath.Join(d.Data, "editor") }

// Inbox is the folder through which a link or a file reaches the game that is already running.
func (d Dirs) Inbox() string { return filepath.Join(d.Data, "inbox") }

// Languages is the folder of the user's own translations.
func (d Dirs) Languages() string { return filepath.Join(d.Data, "languages") }

// Window is the file that remembers the window's size.
func (d Dirs) Window() string { return filepath.Join(d.Data, "window.json") }

// Logs is the folder of the logs that crashes leave.
func (d Dirs) Logs() string { return filepath.Join(d.Data, "logs") }

// Screenshots is the folder of saved pictures.
func (d Dirs) Screenshots() string { return filepath.Join(d.Data, "screenshots") }
