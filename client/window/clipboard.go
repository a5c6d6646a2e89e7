package window

import (
	"log/slog"

	"berm/client/desktop"
	"berm/ui/hud"
	"berm/ui/theme"
)

// clipboard is the system's clipboard, with its failures shown to the player.
type clipboard struct {
	notices *hud.Notices
	log     *slog.Logger
}

func (c clipboard) Read() string {
	text, err := desktop.Paste()
	if err != nil {
		c.notices.Add("Could not paste: "+err.Error(), theme.Bad)
	}
	return text
}

func (c clipboard) Write(text string) {
	if err := desktop.Copy(text); err != nil {
		c.notices.Add("Could not copy: "+err.Error(), theme.Bad)
		return
	}
	c.log.Debug("copied")
	c.notices.Add("Copied", theme.Good)
}
