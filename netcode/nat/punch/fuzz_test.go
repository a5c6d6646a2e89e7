package punch

import (
	"testing"

	"berm/netcode/nat/invite"
)

// FuzzOffer has the holder of an invite offer anything. Whatever it says of its router, the holes and probes stay within their
// numbers, and go to no private address.
func FuzzOffer(f *testing.F) {
	for _, allocation := range []invite.Allocation{invite.Kept, invite.Random, invite.Counted} {
		mapping := invite.Mapping{Allocation: allocation, Step: 2, Next: 65000}
		offer := invite.Offer{IP: [4]byte{203, 0, 113, 1}, Ports: [invite.OfferPorts]uint16{4130}, Mapping: mapping}
		f.Add(offer.Bytes(), uint8(invite.Counted), uint16(1024))
	}
	f.Fuzz(func(t *testing.T, data []byte, allocation uint8, next uint16) {
		if len(data) != invite.OfferSize {
			return
		}
		host, own := Plan{Role: Host}, invite.Mapping{Allocation: invite.Allocation(allocation % 3), Step: 1, Next: next}
		offer := Plan{Role: Host.other()}.sign(invite.OfferFrom([invite.OfferSize]byte(data)))
		if !host.trusts(offer) {
			return
		}
		if ip := offer.Addr(0).Addr(); ip.IsPrivate() || !ip.IsGlobalUnicast() {
			t.Errorf("%v would be probed", ip)
		}
		holes, probes := holePorts(own, offer.Mapping, offer.Ports[0]), probePorts(own, offer)
		if len(holes) > manyHoles || len(probes) > maxProbes {
			t.Errorf("there are %d holes and %d probes", len(holes), len(probes))
		}
	})
}
