package app_test

import (
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/campaign"
	"berm/client/app"
	"berm/client/app/apptest"
	"berm/e2e/testkit"
	"berm/ui/locale"
)

func TestSettingsChangeTheLanguageOfARideThatIsUnderWay(t *testing.T) {
	first := campaign.Levels()[0]
	apptest.Play(t, app.Options{Level: first}, func(m *apptest.Machine) {
		m.On("ride")
		m.Until("the list of levels", func() bool { return m.App.Levels.Index.Name(first) == "Driving Test" })
		m.Tap(ebiten.KeyEscape)
		m.Choose("settings")
		m.Choose("language")
		m.Choose("language.ru")
		if saved := m.Saved().Language; saved != "ru" {
			t.Errorf("the settings have the language %q", saved)
		}
		m.Tap(ebiten.KeyEscape, ebiten.KeyEscape)
		name := m.App.Window.Content(locale.LevelContext, "Driving Test")
		m.Until("the level's name in Russian", func() bool { return m.App.Runner.Frame.Targets[0].Display.Intro.Title == name })
		display := m.App.Runner.Frame.Targets[0]
		hint := m.App.Window.Tutorial(display.Scene.Messages[0].Text)
		for _, text := range []string{name, hint, display.Display.Hints[0].Meaning} {
			if !strings.ContainsAny(text, "аеиоуяГ") {
				t.Errorf("%q is not in Russian", text)
			}
		}
	})
}

func TestTheSystemsLanguageIsSpokenUnlessTheSettingsNameOne(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux keeps the language in the environment")
	}
	t.Setenv("LC_ALL", "de_AT.UTF-8")
	t.Setenv("LANGUAGE", "")
	for setting, want := range map[string]string{"": "de", "en": "en", "pt_PT": "pt-BR", "fi": "en"} {
		options := app.Options{Dirs: apptest.NewHome(t, "language = '"+setting+"'\n"), SystemLanguage: true}
		apptest.Play(t, options, func(m *apptest.Machine) {
			if got := m.App.Window.Language().String(); got != want {
				t.Errorf("with the setting %q the game speaks %s, want %s", setting, got, want)
			}
		})
	}
}

func TestABrokenTranslationIsReported(t *testing.T) {
	home := apptest.NewHome(t, "language = 'fi'\n")
	testkit.Write(t, filepath.Join(home.Languages(), "fi.po"), "Hei!")
	apptest.Play(t, app.Options{Dirs: home}, func(m *apptest.Machine) { m.Logs("the translation fi.po cannot be used") })
}
