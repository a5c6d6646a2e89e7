package join

import (
	"slices"

	"berm/netcode/link"
	"berm/netcode/nat/invite"
)

// Destination is where a link, an invite or an address leads. It is for showing to a player before anything is sent there.
type Destination struct {
	Target     string   // the invite or the address, for joining
	Invited    bool     // Target is an invite
	Hosts      []string // every machine that joining would call as the game's host
	Rendezvous string   // the server that it would ask for an introduction, if any
}

// Locate reads a link, an invite or an address, without using the network.
func Locate(text string) (Destination, error) {
	target, err := invite.FromURL(text)
	if err != nil {
		return Destination{}, err
	}
	if !invite.IsCode(target) {
		address, err := link.WithPort(target)
		return Destination{Target: target, Hosts: []string{address}}, err
	}
	inv, err := invite.Parse(target)
	to := Destination{Target: target, Invited: true, Rendezvous: inv.Rendezvous}
	for _, address := range slices.Concat(inv.Punch, inv.Direct) {
		if host := address.Addr().String(); !slices.Contains(to.Hosts, host) {
			to.Hosts = append(to.Hosts, host)
		}
	}
	return to, err
}
