package app

import (
	"golang.org/x/text/language"

	"berm/client/prefs"
)

// applyLanguage speaks the language of the settings, if that has changed.
func (a *App) applyLanguage() {
	if a.language != nil && *a.language == a.Prefs.Language {
		return
	}
	a.language = new(a.Prefs.Language)
	w, wanted := a.Window, prefs.Languages(&a.Prefs.Game, a.systemLanguages)
	w.Complain(w.Choose(a.dirs.Languages(), wanted...))
	w.Log.Debug("language", "tag", w.Language())
	// A Japanese player gets English menus, but their chat still needs the Japanese forms of Han characters.
	tags := []language.Tag{w.Language()}
	for _, code := range wanted {
		tags = append(tags, language.Make(code))
	}
	w.UI.Canvas.SetLanguage(tags...)
}
