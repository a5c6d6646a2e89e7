package follow

import (
	"time"

	"berm/client/input"
	"berm/game/level"
	"berm/netcode/session"
	"berm/ui/hud"
	"berm/ui/theme"
)

// How long a guest has to say that they stay behind. A new version of their level is less of a move.
const (
	noticeTime        = 5 * time.Second
	versionNoticeTime = 3 * time.Second
)

// place is where a player is. The zero value is the menus.
type place struct {
	racing bool
	level  level.Ref // zero in a race, whose levels are the server's business
}

func placeOf(p session.Player) place {
	if p.Racing {
		return place{racing: true}
	}
	return place{level: p.Level}
}

// party is what a guest knows of its host's moves.
type party struct {
	known       bool // the host has been seen
	host        place
	left, total time.Duration // of the notice; left is 0 while there is none
}

// Update takes this machine along when the host moves, after a notice. Call it in every frame, once the game has been joined.
func (f *Follower) Update() {
	host, hosted := f.host()
	if !hosted {
		return
	}
	f.noteMove(placeOf(host))
	if f.isAt(f.party.host) {
		f.party.left = 0
	}
	// A round is ridden to its end, and a line is typed to its end.
	racing := f.Game.Racer.Entered() && f.Runner.Screen != nil && f.Runner.Screen.Steering
	if f.party.left == 0 || racing {
		return
	}
	if f.Seats.Input.Hit(input.Pause) {
		f.Window.Devices.Swallow()
		f.stay(host)
		return
	}
	if !f.Window.UI.Feedback.Editing {
		f.party.left = max(f.party.left-f.Window.Elapsed, 0)
	}
	if f.party.left > 0 {
		f.showNotice(host)
		return
	}
	f.CloseList()
	f.goTo(f.party.host)
}

// host returns the player who leads: the one in whose game the server runs. Only the server can say who that is.
func (f *Follower) host() (host session.Player, found bool) {
	if f.Game.Hosted != nil {
		return host, false
	}
	return f.Game.Session.Host()
}

// noteMove starts or ends the notice. Where the host is at first is no move: the guest has landed there, or chosen not to.
func (f *Follower) noteMove(to place) {
	p := &f.party
	moved := p.known && to != p.host
	onlyVersion := p.left > 0 && to.level.ID != "" && to.level.ID == p.host.level.ID
	p.known, p.host = true, to
	if !moved || onlyVersion { // a host who keeps saving must not put the move off for ever
		return
	}
	switch {
	case to == place{}:
		p.left = 0
		return
	case f.isOtherVersion(to):
		p.total = versionNoticeTime
	default:
		p.total = noticeTime
	}
	p.left = p.total
	f.Window.Log.Debug("host moved", "racing", to.racing, "level", to.level.ID)
}

func (f *Follower) isOtherVersion(p place) bool {
	return !p.racing && !f.Game.Racer.Entered() && p.level.ID == f.Game.Level().ID
}

func (f *Follower) isAt(p place) bool {
	return p.racing == f.Game.Racer.Entered() && (p.racing || p.level.Matches(f.Game.Level()))
}

func (f *Follower) goTo(p place) {
	if p.racing {
		f.Race()
	} else {
		f.rideLevel(p.level)
	}
}

func (f *Follower) stay(host session.Player) {
	f.party.left = 0
	f.Window.Notices.Add(f.Window.T("You stay behind. To follow later, choose %s in the list of players.", host.Name), theme.Note)
}

func (f *Follower) showNotice(host session.Player) {
	p := f.party
	seconds := int((p.left + time.Second - 1) / time.Second)
	text := f.Window.T("%s has gone to %s. You follow in %d.", host.Name, f.Levels.Index.Name(p.host.level.ID), seconds)
	if p.host.racing {
		text = f.Window.T("%s has called a race. You join it in %d.", host.Name, seconds)
	} else if f.isOtherVersion(p.host) {
		text = f.Window.T("%s has changed this level. You get the new version in %d.", host.Name, seconds)
	}
	f.Window.Notices.Offer(hud.Offer{
		Text: text, Left: float64(p.left) / float64(p.total),
		Key: f.Seats.Input.KeyLabel(input.Pause) + " / " + input.PadPause.String(), Label: f.Window.T("Stay here"), Do: func() { f.stay(host) },
	})
}
