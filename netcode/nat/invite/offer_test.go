package invite

import (
	"reflect"
	"testing"
)

func TestCodesCarryAMappingAndAnOffer(t *testing.T) {
	inv := sampleInvite()
	inv.Mapping = Mapping{Allocation: Counted, Step: 2, Next: 20001}
	if got, err := Parse(inv.String()); err != nil || !reflect.DeepEqual(got, inv) {
		t.Errorf("Parse = %+v, %v", got, err)
	}
	for _, offer := range []Offer{
		{IP: [4]byte{203, 0, 113, 2}, Ports: [OfferPorts]uint16{1, 2, 3}, Mapping: inv.Mapping, Proof: [4]byte{9, 8, 7, 6}},
		// These bytes look like an IPv4 address in IPv6's form, with the default port.
		{Mapping: Mapping{Allocation: 0xff, Step: 0xff, Next: 1}, Proof: [4]byte{0, 0, 0x10, 0x22}},
	} {
		reply := sampleReply()
		reply.Offer = offer
		if got, err := ParseReply(reply.String()); err != nil || !reflect.DeepEqual(got, reply) {
			t.Errorf("ParseReply = %+v, %v", got, err)
		}
		if got := OfferFrom([OfferSize]byte(offer.Bytes())); got != offer || len(offer.Bytes()) != OfferSize {
			t.Errorf("%+v came back as %+v", offer, got)
		}
	}
}
