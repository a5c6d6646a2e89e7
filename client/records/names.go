package records

import (
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"berm/config"
)

// seatName matches what release 0.1 called the players who had not named themselves, and wrote into its settings.
var seatName = regexp.MustCompile(`^Player [1-4]$`)

func isSeatName(name string) bool { return seatName.MatchString(name) }

// Expected returns who a seat starts with: the player that its settings name, or else whoever last sat
// there. If there is no such profile yet, it returns false and the name to give one, which is empty if any will do.
func (p *Profiles) Expected(seat int, settings *config.Seat) (Profile, bool) {
	if settings.Name == "" {
		return p.LastIn(seat)
	}
	if named, ok := p.Named(settings.Name); ok {
		return named, true
	}
	if isSeatName(settings.Name) {
		return p.LastIn(seat)
	}
	return Profile{Name: strings.TrimSpace(settings.Name)}, false
}

// InventName returns a name that no profile has, and that another installation is unlikely to have made up.
//
// Untranslated: a name is seen by players of every language.
func (p *Profiles) InventName() string {
	adjectives := strings.Fields("Dusty Muddy Swift Bold Rusty Lucky Rowdy Nimble Plucky Zippy " +
		"Gritty Sandy Stormy Sunny Wild Sly Brave Jolly Turbo Frosty")
	animals := strings.Fields("Fox Otter Hare Lynx Badger Gecko Ibex Moose Falcon Coyote " +
		"Bison Marmot Puma Raven Stoat Wombat Yak Zebra Heron Viper")
	for tries := 0; ; tries++ {
		name := adjectives[rand.N(len(adjectives))] + " " + animals[rand.N(len(animals))]
		if tries > len(adjectives) {
			name = "Rider " + strconv.Itoa(tries)
		}
		if _, taken := p.Named(name); !taken {
			return name
		}
	}
}
