package records

import "berm/game/level"

const (
	serversName    = "servers.json"
	serversVersion = 1
)

// serversFile is one player's servers.json.
type serversFile struct {
	Version int `json:"version"`
	// Servers is by the fingerprint of each one's key, since its address may change, or be an invite.
	Servers map[string]serverEntry `json:"servers,omitempty"`
}

type serverEntry struct {
	Agreed *bool `json:"send_best_runs,omitempty"` // nil until the player has answered
	// Sent is the best time that the server has judged, by level and version. So a run that an admin has removed stays removed.
	Sent map[string]int `json:"sent,omitempty"`
}

func sentKey(on level.Ref) string { return on.ID + " " + on.Version.String() }

func (h *History) editServer(server string, change func(*serverEntry)) {
	h.servers.edit(func(f *serversFile) {
		entry := f.Servers[server]
		change(&entry)
		put(&f.Servers, server, entry)
	})
}

// SendsBestRuns reports whether the player lets a server have their best runs, and whether they have ever said.
func (h *History) SendsBestRuns(server string) (agreed, decided bool) {
	h.servers.view(func(f *serversFile) {
		answer := f.Servers[server].Agreed
		agreed, decided = answer != nil && *answer, answer != nil
	})
	return agreed, decided
}

// SetSendsBestRuns notes the player's answer for a server.
func (h *History) SetSendsBestRuns(server string, agreed bool) {
	h.editServer(server, func(e *serverEntry) { e.Agreed = &agreed })
}

// Sent reports whether a server has judged a run of the player's that is at least as quick as a time.
func (h *History) Sent(server string, best Time) (sent bool) {
	h.servers.view(func(f *serversFile) {
		ticks, ok := f.Servers[server].Sent[sentKey(best.Ref())]
		sent = ok && ticks <= best.Ticks
	})
	return sent
}

// NoteSent notes that a server has judged a run, whether it took it or not.
func (h *History) NoteSent(server string, on level.Ref, ticks int) {
	h.editServer(server, func(e *serverEntry) {
		if old, ok := e.Sent[sentKey(on)]; !ok || ticks < old {
			put(&e.Sent, sentKey(on), ticks)
		}
	})
}
