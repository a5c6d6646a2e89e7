package messages

import (
	"io/fs"
	"regexp"
	"strings"

	"berm/assets/art"
	"berm/assets/campaign"
	"berm/assets/levels"
	"berm/game/level"
	"berm/game/level/edit"
	"berm/ui/locale"
)

var (
	// shownByScript matches the sentence that a script of Berm's hands to Game.Message, or to its own function hint.
	shownByScript = regexp.MustCompile(`(?:Game\.Message|hint)\((?:\w+, )?"(.*)"\)`)
	keyInScript   = regexp.MustCompile(`" \.\. key\("\w+"\) \.\. "`)
)

// readContent takes the messages that are data in Berm's levels and art.
func (v *Inventory) readContent() error {
	add := func(file, context string, texts ...string) {
		for _, text := range texts {
			v.add(file, locale.Text(context+"|"+text), "")
		}
	}
	for _, livery := range art.Liveries() {
		add("assets/art/livery.go", locale.ColourContext, livery.Name)
	}
	for _, world := range edit.Worlds() {
		add("game/level/edit", locale.LevelContext, world.Name)
	}
	for _, world := range append(campaign.Worlds(), campaign.Sprints()) {
		add("assets/campaign/worlds.go", locale.LevelContext, world.Pack, world.Name, world.Lesson)
		for _, id := range world.Levels {
			data, err := fs.ReadFile(levels.FS(), id+".lvl")
			if err != nil {
				return err
			}
			parsed, err := level.Parse(data)
			if err != nil {
				return err
			}
			file := "assets/levels/" + id + ".lvl"
			add(file, locale.LevelContext, parsed.Name, parsed.Description)
			for line := range strings.Lines(string(data)) {
				if match := shownByScript.FindStringSubmatch(line); match != nil {
					add(file, locale.TutorialContext, keyInScript.ReplaceAllLiteralString(match[1], "%s"))
				}
			}
		}
	}
	return nil
}
