package web

import (
	"fmt"
	"testing"

	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/server/console"
	"berm/netcode/server/console/consoletest"
)

// BenchmarkStatus measures what an open page costs its server every two seconds.
func BenchmarkStatus(b *testing.B) {
	for _, clients := range []int{256, 2560} {
		b.Run(fmt.Sprint(clients, " clients"), func(b *testing.B) {
			game := consoletest.Start(b, console.Options{})
			settings := game.Game.Settings()
			settings.MaxClients = clients
			if err := game.Game.Reconfigure(settings); err != nil {
				b.Fatal(err)
			}
			for i := range clients {
				game.Join(fmt.Sprint("Rider ", i), "127.0.0.1", nil).Send(&action.PlayingLevel{
					Level: level.Ref{ID: fmt.Sprint("level ", i/8)},
				})
			}
			s := site{game, Handler(Site{Console: game.Console}, owner, nil)}
			for b.Loop() {
				b.ReportMetric(float64(s.send(testRequest{target: "GET /api/status", token: owner}).Body.Len()), "bytes")
			}
		})
	}
}
