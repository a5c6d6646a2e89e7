//go:build e2e && linux

package reach_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
)

// find runs "berm find" until it prints what is wanted: its second may be too short on a busy machine.
func (in *internet) find(on string, wanted ...string) (table string) {
	in.t.Helper()
	testkit.Eventually(in.t, "berm find prints "+strings.Join(wanted, " and "), func() bool {
		find := in.berm(on, "find")
		if err := find.Wait(); err != nil {
			in.t.Fatal(err)
		}
		table = strings.Join(strings.Fields(find.Output()), " ")
		for _, text := range wanted {
			if !strings.Contains(table, text) {
				return false
			}
		}
		return true
	})
	return table
}

func TestGamesAreFoundOnEachOfTheirNetworksAndNoOther(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.PortRestricted, harness.Open)
	game := in.server("a1", "--announce", "--name", "Zoë's game")
	in.server("a1", "--listen", ":4140", "--name", "Unlisted")
	in.player("a1", "Hanna", "127.0.0.1").Await(`^joined`)
	in.program("a1", "game", "Second").Await(`Port 4130 is taken, so the game is on port 4131\.`)
	locked, settings := in.machine("a2", "server.toml")
	locked.With("BERM_PASSWORD=secret").BermServer("--announce", "--name", "Locked", "--config", settings)

	a1 := in.Addr("a1")
	table := in.find("a2", "Zoë's game "+a1+":4130 1 lab ", "Second "+a1+":4131 0 - ",
		"Locked "+in.Addr("a2")+":4130 0 - ", "ms yes", "ms no")
	if strings.Contains(table, "Unlisted") {
		t.Errorf("a game that is not announced is listed: %s", table)
	}
	in.find("b1", "No games were found")

	// A cable between b1 and a1 is a second network, which comes up while the game runs.
	in.Host("b1").Run("ip", "link", "add", "cable", "type", "veth", "peer", "cable", "netns", strconv.Itoa(game.Pid()))
	for host, address := range map[string]string{"a1": "10.9.0.1/24", "b1": "10.9.0.2/24"} {
		in.Host(host).Run("ip", "addr", "add", address, "dev", "cable")
		in.Host(host).Run("ip", "link", "set", "cable", "up")
	}
	in.find("b1", "Zoë's game 10.9.0.1:4130")

	if err := game.Stop(); err != nil {
		t.Error(err)
	}
	if table := in.find("a2", "Locked", "Second"); strings.Contains(table, "Zoë") {
		t.Errorf("a game that has ended is listed: %s", table)
	}
}

func TestNothingLeavesTheLANWithoutTheSwitch(t *testing.T) {
	t.Parallel()
	in := mappingRouter(t)
	in.server("public", "--public")
	in.settings = fmt.Sprintf("stun = [%q]\nrendezvous = %q\n", public+":4130", public)
	router := in.Host("a")
	router.Run("nft", "add counter inet home out; add rule inet home forward iifname lan counter name out;"+
		"add rule inet home input iifname lan udp dport { 1900, 5351 } ip saddr != 192.168.1.1 counter name out")
	silent := func() bool { return strings.Contains(router.Run("nft", "list counter inet home out"), "packets 0 ") }

	game := in.program("a1", "game", "Quiet")
	in.find("a2", "Quiet")
	home, neighbour := in.player("a1", "Hanna", "127.0.0.1"), in.player("a2", "Nils", in.Addr("a1"))
	playTogether(home, neighbour)
	if !silent() {
		t.Error("the router has seen packets for the internet, or requests to map a port")
	}

	fmt.Fprintln(game.Stdin, "on")
	guest := in.player("b1", "Gus", game.Await(`^invite: (\S+)\n`)[1])
	playTogether(home, guest)
	if silent() || in.mappings() == 0 {
		t.Error("with the switch on, the router sees nothing or maps no port")
	}

	fmt.Fprintln(game.Stdin, "off")
	guest.Await(`its game has ended or left the internet`)
	testkit.Eventually(t, "the mapping is removed", func() bool { return in.mappings() == 0 })
	playTogether(home, neighbour)
}
