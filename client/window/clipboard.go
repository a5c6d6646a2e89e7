package window

import (
	"log/slog"

	"berm/client/explain"
	"berm/client/window/desktop"
	"berm/ui/hud"
	"berm/ui/locale"
	"berm/ui/theme"
)

// clipboard is the system's clipboard, with its failures shown to the player.
type clipboard struct {
	tr      *locale.Translator
	notices *hud.Notices
	log     *slog.Logger
}

func (c clipboard) Read() string {
	text, err := desktop.Paste()
	if err != nil {
		c.notices.Add(c.tr.T("Could not paste: %s", explain.Phrase(c.tr, err)), theme.Bad)
	}
	return text
}

func (c clipboard) Write(text string) {
	if err := desktop.Copy(text); err != nil {
		c.notices.Add(c.tr.T("Could not copy: %s", explain.Phrase(c.tr, err)), theme.Bad)
		return
	}
	c.log.Debug("copied")
	c.notices.Add(c.tr.T("Copied"), theme.Good)
}
