// Package routes loads a campaign level together with the way through it, for the
// search and the tests that ride it. The game itself has no use for routes.
package routes

import (
	"embed"
	"strings"

	"berm/assets/levels"
	"berm/game/level"
	"berm/game/solve"
	"berm/game/world"
)

//go:embed *.txt
var files embed.FS

// Load returns the track and the route of the campaign level with an id.
func Load(id string) (*world.Track, *solve.Route, error) {
	data, err := level.ReadFile(levels.FS(), id+".lvl")
	if err != nil {
		return nil, nil, err
	}
	l, err := level.Parse(data)
	if err != nil {
		return nil, nil, err
	}
	track, err := world.NewTrack(l)
	if err != nil {
		return nil, nil, err
	}
	waypoints, err := files.ReadFile(id + ".txt")
	if err != nil {
		return nil, nil, err
	}
	route, err := solve.NewRoute(track, strings.Fields(string(waypoints)))
	return track, route, err
}
