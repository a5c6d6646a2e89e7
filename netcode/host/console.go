package host

import (
	"reflect"
	"slices"

	"berm/config"
	"berm/netcode/server/console"
)

func (g *Game) consoleOptions(options Options) console.Options {
	made := console.Options{
		Folder: options.Dirs.Data, Settings: options.Settings.Admin, Log: g.log,
		Scores: g.scores, LevelName: options.LevelName,
	}
	if options.Reread != nil {
		made.Reload = func() (config.Admin, []string, error) {
			settings, err := options.Reread()
			if err == nil {
				err = g.reconfigure(settings)
			}
			return settings.Admin, needRestart(options.Settings, settings), err
		}
	}
	return made
}

func (g *Game) scores() (scores []console.Score) {
	for _, entrant := range g.Server.Entrants() {
		scores = append(scores, console.Score{Client: entrant.Rider.Client, Name: entrant.Name, Points: entrant.Points})
	}
	return scores
}

// reconfigure applies what can change while players are connected. Only its first step can fail on valid settings.
func (g *Game) reconfigure(settings config.Server) error {
	if err := g.Gateway.SetReach(settings.Reach); err != nil {
		return err
	}
	return g.Server.Reconfigure(settings)
}

// needRestart returns the keys that differ from those at the start, and are read only then.
func needRestart(first, now config.Server) (keys []string) {
	for key, same := range map[string]bool{
		"listen":            first.Listen == now.Listen,
		"admin.web":         first.Admin.Web == now.Admin.Web,
		"admin.web_hosts":   slices.Equal(first.Admin.WebHosts, now.Admin.WebHosts),
		"race.own_folder":   first.Race.OwnFolder == now.Race.OwnFolder,
		"race.xmoto_folder": first.Race.XMotoFolder == now.Race.XMotoFolder,
		"internet":          reflect.DeepEqual(first.Internet, now.Internet),
		"public":            first.Public == now.Public,
	} {
		if !same {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}
