package prefs

import "berm/config"

// Languages returns the codes of the languages that the player wants, the most wanted first: that of the settings, or else the
// system's. System may be nil, and is called only if need be, since on macOS it starts a program.
func Languages(settings *config.Game, system func() []string) []string {
	if settings.Language != "" || system == nil {
		return []string{settings.Language}
	}
	return system()
}
