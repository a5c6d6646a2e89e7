//go:build e2e && linux

package reach_test

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"berm/config"
	"berm/netcode/host"
)

// programVariable turns the test binary into a player or a hosting game, each
// without its window. They must be processes of their own, for every socket that
// they open to be in their host's namespace.
const programVariable = "BERM_TEST_PROGRAM"

func TestMain(m *testing.M) {
	var err error
	switch os.Getenv(programVariable) {
	case "player":
		err = run(play)
	case "crowd":
		err = run(joinInCrowd)
	case "game":
		err = run(hostGame)
	default:
		// More labs run at once than there are cores, as they mostly wait.
		err = flag.Set("test.parallel", "6")
		if err == nil {
			os.Exit(m.Run())
		}
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
}

func run(program func(context.Context, config.Game) error) error {
	settings, err := config.GameFile("", config.UserDirs()).Load()
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	return program(ctx, settings)
}

// hostGame hosts as the Host screen does. The lines "on" and "off" work its switch for internet play.
func hostGame(ctx context.Context, player config.Game) error {
	settings := config.Server{}.Defaults()
	settings.Name, settings.Internet, settings.Reach = os.Args[1], player.Internet, config.Reach{Announce: true}
	game, err := host.Start(host.Options{Settings: settings, AnyPort: true, Dirs: config.UserDirs(), Log: slog.Default()})
	if err != nil {
		return err
	}
	defer game.Close()
	onEachLine(func(line string) error { return game.Gateway.SetReach(settings.Reach.WithInternet(line == "on")) })
	game.ReportStatus(ctx, os.Stdout)
	return nil
}

func onEachLine(take func(line string) error) {
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			if err := take(lines.Text()); err != nil {
				fmt.Println(err)
			}
		}
	}()
}
