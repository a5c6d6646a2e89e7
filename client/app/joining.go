package app

import (
	"slices"
	"time"

	"berm/client/explain"
	"berm/netcode/join"
	"berm/netcode/nat/invite"
	"berm/netcode/session"
	"berm/ui/screen"
	"berm/ui/theme"
)

// rosterWait is how long a newcomer listens for who rides what, before choosing a level.
const rosterWait = 400 * time.Millisecond

// join goes to a game by its address or an invite. Once in, it does what is
// asked for, or else whatever the others are doing.
func (a *app) join(target string, then func(*online)) error {
	visit, err := join.Start(target, join.Options{Session: a.sessionOptions(), Internet: a.prefs.Internet, Data: a.dirs.Data})
	if err != nil {
		return err
	}
	o := a.goOnline(visit.Session)
	o.visit, o.address = visit, target
	if invite.IsCode(target) {
		o.address = "your friend's game"
	}
	var since time.Duration // when it was last not connected
	o.entrance = a.Dialog("connecting", o.connecting)
	o.entrance.Closed = o.leave
	o.entrance.Update = func() {
		if o.company.Status().State != session.Connected {
			since = a.Now
		} else if a.Now-since > rosterWait {
			o.entrance.Closed = nil
			a.Replace(o.entrance, func() { o.arrive(target, then) })
		}
	}
	return nil
}

func (o *online) connecting() screen.Dialog {
	report := o.visit.Report()
	box := screen.Dialog{Title: "Joining", Rows: []screen.Row{screen.Busy{Text: "Connecting to " + o.address}}}
	if report.Stage == join.AwaitingHost {
		if o.noteCode("reply code ready", report.Reply) {
			o.entrance.Focus.On(replyID)
		}
		box.Width, box.Rows = 640, []screen.Row{
			screen.Note{Text: explain.Report(report), Colour: theme.Text}, o.code(replyID, report.Reply), screen.Busy{Text: "Waiting for the host"},
		}
	}
	box.Rows = append(box.Rows, o.CancelButton())
	return box
}

func (o *online) arrive(target string, then func(*online)) {
	if invite.IsCode(target) {
		o.Notices.Add(explain.Report(o.visit.Report()), theme.Good)
	} else {
		recent := o.prefs.RecentServers(o.dirs)
		o.Background(func() func() {
			err := recent.Add(target)
			return func() { o.Complain(err) }
		})
	}
	o.openHub()
	if then != nil {
		then(o)
	} else {
		o.joinIn()
	}
}

// joinIn does what the others are doing, and reports false if that is nothing.
func (o *online) joinIn() bool {
	if slices.ContainsFunc(o.company.Players(), func(p session.Player) bool { return p.Racing }) {
		o.openRace(nil)
		return true
	}
	busiest := o.company.Busiest()
	if busiest.ID != "" {
		o.rideAlong(busiest)
	}
	return busiest.ID != ""
}
