package livery_test

import (
	"slices"
	"testing"

	"berm/assets/art"
	"berm/client/viewport/livery"
	"berm/netcode/protocol/action"
)

func TestTheNetworkKnowsEveryLivery(t *testing.T) {
	if n := len(livery.NewPalette().Names); n != action.Liveries {
		t.Errorf("the art has %d liveries, and the network %d", n, action.Liveries)
	}
	for i, painted := range art.Liveries() {
		if got := livery.Index(i).Number(); got != painted.Number {
			t.Errorf("%s is listed as %d, and painted as %d", painted.Name, got, painted.Number)
		}
	}
}

func TestNobodyIsAssignedWhatASeatHereWears(t *testing.T) {
	palette, own := livery.NewPalette(), []action.Seat{{Livery: 0}, {Livery: 1}, {Livery: 4}, {Livery: 9}}
	for client := range action.ID(30) {
		got := palette.Assign(action.Rider{Client: client}, own)
		if slices.Contains(own, action.Seat{Livery: uint8(got)}) {
			t.Errorf("client %d is assigned livery %d", client, got)
		}
	}
}
