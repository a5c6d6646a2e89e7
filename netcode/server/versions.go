package server

import (
	"unique"

	"berm/game/level"
)

// version is a level's version in a form that is quick to compare, as is done
// for each frame and viewer. The zero value is an unknown version.
type version = unique.Handle[level.Version]

func versionOf(v level.Version) version {
	if v.IsZero() {
		return version{}
	}
	return unique.Make(v)
}

// packaged is what a room knows of X-Moto's own copy of its level.
type packaged struct {
	asked, pending bool
	version        version // unknown if the server has no such copy
}

// shows reports whether a client in a room is to see another's riders. X-Moto's
// name no version, so all see them, and they are taken to ride X-Moto's own copy.
func (r *room) shows(viewer, rider *Client) bool {
	var unknown version
	switch {
	case viewer.version == rider.version, rider.version == unknown:
		return viewer != rider
	case viewer.version != unknown, r.packaged.pending:
		return false
	}
	return r.packaged.version == unknown || r.packaged.version == rider.version
}

// askPackaged finds out, once for each room, which version X-Moto has. That reads a file, so nobody waits for it.
func (s *Server) askPackaged(r *room, id string) {
	if r.packaged.asked || s.Hooks.PackagedVersion == nil {
		return
	}
	r.packaged.asked, r.packaged.pending = true, true
	go func() {
		found := s.Hooks.PackagedVersion(id)
		s.mu.Lock()
		defer s.mu.Unlock()
		r.packaged.version, r.packaged.pending = versionOf(found), false
	}()
}
