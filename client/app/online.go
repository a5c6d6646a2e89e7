package app

import (
	"errors"
	"fmt"
	"slices"

	"berm/client/explain"
	"berm/client/input"
	"berm/client/remote"
	"berm/client/seats"
	"berm/client/sound/synth"
	"berm/client/window"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/join"
	"berm/netcode/session"
	"berm/ui/screen"
	"berm/ui/theme"
)

// online is a stay at a server: another's, the one that this machine hosts, or
// a private one for a race at this machine.
type online struct {
	*app
	company *remote.Company
	visit   *join.Client // nil at our own server
	hosted  *hosted      // nil at another's
	address string       // as the player knows it
	private bool         // nobody else can come

	// The stay ends when entrance closes. That is the hub, once there is one.
	entrance, hub *window.Screen

	party seats.Occupied
	conversation
	lastCode string         // the invite or reply code last shown
	trouble  *window.Screen // the dialog about a failed connection
}

// goOnline takes over a session that has just been started. The stay lasts until leave.
func (a *app) goOnline(s *session.Session) *online {
	a.online = &online{app: a, company: remote.New(s, a.levels, a.seats.Palette, a.Start(), a.Log)}
	a.online.introduce()
	return a.online
}

// sessionOptions returns what this machine brings to any server.
func (a *app) sessionOptions() session.Options {
	file := func(ref level.Ref) ([]byte, error) {
		_, data, err := a.levels.Load(ref)
		return data, err
	}
	party := a.seats.Occupied()
	return session.Options{Seats: party.Seats[:party.Count], Key: a.identity(), Password: a.password, LevelFile: file}
}

// identity returns the installation's key. If that cannot be read or stored, one for this run stands in.
func (a *app) identity() *identity.Key {
	if a.key != nil {
		return a.key
	}
	key, err := identity.Load(a.dirs.Data)
	if a.key = key; err != nil {
		a.key = identity.New()
		a.Complain(fmt.Errorf("others will take you for a stranger, since your key is not to be had: %w", err))
	}
	return a.key
}

func (o *online) leave() {
	o.online = nil
	o.seats.Grant(seats.Occupied{}, nil)
	o.company.Close()
	o.Background(func() func() {
		<-o.company.Done()
		if o.hosted != nil {
			o.hosted.Close()
		}
		return nil
	})
}

func (o *online) update() {
	o.introduce()
	o.seats.Grant(o.party, o.company.Own())
	if o.company.Update() {
		o.sound.Play(synth.Message)
		o.announceInMenus()
	}
	if status := o.company.Status(); status.State == session.Failed && !o.Has(o.trouble) {
		o.explainFailure(status.Err)
	}
	if !o.private && o.Has(o.hub) && o.Top().Name != "rebind" {
		o.takeTalkKeys()
	}
}

// introduce tells the server when the seats have changed.
func (o *online) introduce() {
	if p := o.seats.Occupied(); p != o.party {
		o.party = p
		o.company.Introduce(slices.Clone(p.Seats[:p.Count]))
	}
}

// noteCode reports whether a code on screen is new. It logs that, but not the code, which is a secret.
func (o *online) noteCode(message, code string) (isNew bool) {
	if isNew, o.lastCode = code != o.lastCode, code; isNew {
		o.Log.Debug(message)
	}
	return isNew
}

// warning says what is wrong with a connection that has worked.
func (o *online) warning() string {
	status := o.company.Status()
	switch {
	case !o.Has(o.hub):
		return ""
	case o.visit != nil && o.visit.Report().Stage == join.AwaitingHost:
		return fmt.Sprintf("The connection is lost, and the host needs a new code from you. See Connection, under %s.", o.seats.Input.KeyLabel(input.Pause))
	case status.State == session.Lost:
		return "Connection lost. Trying again."
	case status.Stalled:
		return "The server has gone quiet"
	}
	return ""
}

// explainFailure asks what to do about a server that will not have us, or that we should not trust.
func (o *online) explainFailure(err error) {
	o.Log.Debug("join failed", "reason", err)
	if o.stage.InSight() {
		o.Startle()
	}
	giveUp := func() {
		o.Remove(o.trouble)
		o.Remove(o.entrance)
	}
	if errors.Is(err, session.ErrPasswordNeeded) || errors.Is(err, session.ErrPasswordWrong) {
		o.trouble = o.Ask(window.Question{Title: "Password", Help: explain.Error(err), Secret: true, Cancel: giveUp}, func(password string) {
			o.company.SetPassword(password)
			o.company.Reconnect()
		})
		return
	}
	title, text := "No connection", explain.Error(err)
	buttons := screen.Buttons{{ID: "leave", Label: "Leave", Do: giveUp}, {ID: "try-again", Label: "Try again", Do: o.Closing(o.company.Reconnect)}}
	if session.Doubtful(err) {
		title = "Is this the same server?"
		text += "\n\nIts owner may have set it up anew, or somebody may be posing as it. Ask the owner before you go on."
		buttons[1] = screen.Button{ID: "trust", Label: "Trust it and join", Do: o.Closing(o.company.Trust)}
	}
	if refused := o.company.Status().Refused; refused > 0 && refused <= o.party.Count {
		title, buttons[1] = "Go on without "+o.party.Seats[refused-1].Name+"?", screen.Button{ID: "go-on", Label: "Go on", Do: o.Closing(func() {
			o.seats.Input.Toggle(o.party.Indexes[refused-1])
			o.introduce()
			o.company.Reconnect()
		})}
		text += "\n\nThe others at this machine can still ride here."
	}
	o.trouble = o.Dialog("failure", func() screen.Dialog {
		return screen.Dialog{Title: title, Rows: []screen.Row{screen.Note{Text: text, Colour: theme.Text}, buttons}, Cancel: giveUp}
	})
}
