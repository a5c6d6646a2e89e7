package punch

import (
	"crypto/hmac"
	"net/netip"

	"berm/netcode/internal/ipscope"
	"berm/netcode/nat/invite"
)

// Where ordinary punching fails, the sides swap offers and take turns. The client opens holes in its own router with packets
// that die on the way (holes.go), and the host then looks for them with packets that do not (probes.go). The client may wait
// in that state for minutes, so the same steps serve a call and a reply code.

// probeable reports whether probes may go to an address. They never go into anybody's own network.
func probeable(ip netip.Addr) bool { return ip.Is4() && ipscope.Public(ip) }

// proof ties an offer to the invite, the attempt and a side, so that nobody in between can aim the probes elsewhere.
func (p Plan) proof(side Role, offer invite.Offer) [4]byte {
	offer.Proof = [4]byte{}
	return [4]byte(p.Secret.Derive("offer " + string(side) + " " + string(p.Attempt[:]) + string(offer.Bytes())))
}

func (p Plan) sign(offer invite.Offer) invite.Offer {
	offer.Proof = p.proof(p.Role, offer)
	return offer
}

// trusts reports whether the other side's offer may be acted on.
func (p Plan) trusts(offer invite.Offer) bool {
	proof := p.proof(p.Role.other(), offer)
	return hmac.Equal(proof[:], offer.Proof[:]) && probeable(netip.AddrFrom4(offer.IP)) && offer.Ports[0] != 0
}
