// Findruns searches for the recorded run of each campaign level, or of those whose
// ids are given, and writes it to runs/. It also makes sure that the finish can be
// reached from a standstill at each checkpoint. Run it in assets/campaign, as go
// generate does.
package main

import (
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
		if err := findRun(id); err != nil {
			fmt.Fprintf(os.Stderr, "%s: %v\n", id, err)
			status = 1
		}
	}
	os.Exit(status)
}

func findRun(id string) error {
	track, route, err := routes.Load(id)
	if err != nil {
		return err
	}
	holds, err := solve.Search(route)
	if err != nil {
		return err
	}
	restarts, err := route.Restarts(holds)
	if err != nil {
		return err
	}
	for i, restart := range restarts {
		if _, err := solve.Search(restart); err != nil {
			return fmt.Errorf("from checkpoint %d: %w", i+1, err)
		}
	}
	fmt.Printf("%-24s %.2f s, %d checkpoints\n", id, float64(holds.Ticks())/world.TicksPerSecond, len(restarts))
	found := run.New(track, 0, nil)
	found.Holds = holds
	text, err := found.Encode()
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join("runs", id+".txt"), text, 0o644)
}
