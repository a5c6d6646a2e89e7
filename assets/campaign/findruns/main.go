// Findruns finds the recorded run of each of Berm's levels that has none for its present version,
// or of those whose ids are given, and writes it to runs/. Run it in assets/campaign, as go generate does.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/game/run"
	"berm/game/solve"
	"berm/game/world"
)

func main() {
	ids := os.Args[1:]
	if len(ids) == 0 {
		ids = campaign.All()
	}
	status := 0
	for _, id := range ids {
		if err := findRun(id, len(os.Args) == 1); err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", id, err)
			status = 1
		}
	}
	os.Exit(status)
}

func findRun(id string, onlyIfStale bool) error {
	track, route, err := routes.Load(id)
	if err != nil {
		return err
	}
	if _, err := campaign.Ghost(track); onlyIfStale && err == nil {
		return nil
	}
	find := solve.Search
	if route.NeedsPatience() {
		find = quickestAttempt
	}
	holds, err := find(route)
	if err != nil {
		return err
	}
	fmt.Printf("%-24s %.2f s\n", id, float64(holds.Ticks())/world.TicksPerSecond)
	found := run.New(track, 0, nil)
	found.Holds = holds
	text, err := found.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join("runs", id+".txt"), text, 0o644)
}

// quickestAttempt returns the best of many attempts by a simulated rider with quick reactions.
func quickestAttempt(route *solve.Route) (best run.Holds, err error) {
	const attempts = 40
	for seed := range uint64(attempts) {
		holds, err := solve.Novice{Reaction: 10, Pace: 9, Seed: seed}.Record(route)
		if err != nil {
			return nil, err
		}
		if holds != nil && (best == nil || holds.Ticks() < best.Ticks()) {
			best = holds
		}
	}
	if best == nil {
		return nil, errors.New("no attempt finished")
	}
	return best, nil
}
