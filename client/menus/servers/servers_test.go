package servers_test

import (
	"errors"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/menus/servers"
	"berm/config"
	"berm/netcode/host"
	"berm/netcode/nat/invite"
	"berm/ui/screen"
)

// open opens a Join screen that joins nothing, and returns where it was last asked to go.
func open(m *apptest.Machine) (list *servers.List, picked *string) {
	a, picked := m.App, new(string)
	list = &servers.List{
		Window: a.Window, Prefs: a.Prefs, Seats: a.Seats, Levels: a.Levels, Network: m.Network, Recent: a.Prefs.RecentServers(m.Dirs),
		Paste: a.Paste,
		Join: func(target string) error {
			*picked = target
			return nil
		},
	}
	list.Open()
	m.Frame()
	return list, picked
}

func serve(m *apptest.Machine, name, password string, nearby bool) *apptest.Server {
	settings := config.Server{}.Defaults()
	settings.Name, settings.Password, settings.Reach = name, password, config.Reach{Announce: nearby}
	return m.Network.Serve(host.Options{Settings: settings})
}

func TestNearbyGamesComeFirstAndNoneIsListedTwice(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		const gone = "192.0.2.200:4130"
		far, near := serve(m, "Far", "sesame", false), serve(m, "Near", "", true)
		m.App.Prefs.Change(func(g *config.Game) { g.Network.Favourites = []string{far.Address, near.Address} })
		if err := m.App.Prefs.RecentServers(m.Dirs).Add(gone); err != nil {
			t.Fatal(err)
		}
		list, _ := open(m)
		want := []screen.Game{
			{Name: "Near", Address: near.Address, Players: "0", Nearby: true, Favourite: true},
			{Name: "Far", Address: far.Address, Players: "0", Locked: true, Favourite: true},
			{Name: gone, Address: gone, Level: "No answer"},
		}
		if got := list.Games(); !slices.Equal(got, want) {
			t.Errorf("the list is %+v, want %+v", got, want)
		}
	})
}

func TestTheSelectedGameStaysSelectedAsOthersComeAndGo(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		first, second := serve(m, "First", "", true), serve(m, "Second", "", true)
		first.Cut()
		_, picked := open(m)
		first.Restore()
		m.Frame()
		m.Tap(ebiten.KeyEnter)
		if *picked != second.Address {
			t.Errorf("Enter joins %q, want %q", *picked, second.Address)
		}
	})
}

func TestAGameThatAppearsDoesNotInterruptTyping(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		_, picked := open(m)
		m.TabTo("address")
		m.Type(" friend.")
		serve(m, "Near", "", true)
		m.Enter("example ")
		if *picked != "friend.example" {
			t.Errorf("Enter joins %q", *picked)
		}
	})
}

func TestAFavouriteIsSavedAndListedWhenTheNetworkCannotBeSearched(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		near := serve(m, "Near", "", true)
		open(m)
		m.Tap(ebiten.KeyF2, ebiten.KeyEscape)
		if saved := m.Saved().Network.Favourites; !slices.Equal(saved, []string{near.Address}) {
			t.Errorf("the favourites are %q", saved)
		}
		m.Network.SearchErr = errors.New("no multicast")
		list, _ := open(m)
		if games := list.Games(); len(games) != 1 || games[0].Nearby || !games[0].Favourite {
			t.Errorf("the list is %+v", games)
		}
	})
}

func TestAMistypedAddressIsExplainedAndJoinsNothing(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		m.Join("friend.example:99999")
		m.Logs(`title="That cannot be joined"`)
		m.Choose("ok")
		if m.Screen() != "join" || m.App.Online != nil {
			t.Errorf("the message led to the screen %s", m.Screen())
		}
	})
}

func TestAnInviteOnTheClipboardIsOfferedAndNothingElseIs(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		near := serve(m, "Near", "", true)
		host := []netip.AddrPort{netip.MustParseAddrPort("203.0.113.7:4130")}
		code := invite.Invite{Expires: time.Now().Add(time.Hour), Direct: host}.String()
		_, picked := open(m)
		for copied, want := range map[string]string{
			code: code, invite.URL(code): code, invite.URL("example.org"): "example.org",
			code[:40]: near.Address, "example.org": near.Address, "": near.Address,
		} {
			m.Devices.Focused = false
			m.Frame()
			m.Clipboard.Write(copied)
			m.Devices.Focused = true
			m.Pass(time.Second)
			m.Tap(ebiten.KeyF2, ebiten.KeyEnter)
			if *picked != want || slices.Contains(m.App.Prefs.Network.Favourites, code) {
				t.Errorf("with %q copied, Enter joins %q, and the favourites are %q", copied, *picked, m.App.Prefs.Network.Favourites)
			}
		}
	})
}

func TestALinkCanBeTypedInPlaceOfAnAddress(t *testing.T) {
	apptest.Play(t, app.Options{}, func(m *apptest.Machine) {
		far := serve(m, "Far", "", false)
		m.Join(invite.URL(far.Address))
		m.On("game")
		m.Until("the address is remembered", func() bool {
			recent, _ := m.App.Prefs.RecentServers(m.Dirs).List()
			return slices.Equal(recent, []string{far.Address})
		})
	})
}
