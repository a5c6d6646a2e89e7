package hud

import (
	"slices"
	"testing"

	"berm/ui/paint"
)

func TestACrowdsLabelsStayInTheirRoom(t *testing.T) {
	room := paint.Rect{Y: 70, W: 600, H: 280}
	for y := room.Y; y < room.Bottom()-19; y += 7 {
		var placed labels
		for range 60 {
			placed.place(paint.Rect{X: 200, Y: y, W: 60, H: 19}, room, maxStacked)
		}
		boxes := placed.boxes[:placed.count]
		if len(boxes) != maxStacked {
			t.Fatalf("%d labels are stacked at %v", len(boxes), y)
		}
		for i, box := range boxes {
			if box.Y < room.Y || box.Bottom() > room.Bottom() || slices.ContainsFunc(boxes[:i], box.Overlaps) {
				t.Fatalf("the labels at %v are %v", y, boxes)
			}
		}
	}
}

func TestKeysGoAboveTheChatOnlyWhereItLies(t *testing.T) {
	chat := paint.Rect{X: 10, Y: 650, W: 400, H: 60}
	third, fourth := paint.Rect{Y: 360, W: 640, H: 350}, paint.Rect{X: 640, Y: 360, W: 640, H: 350}
	if room := above(third, []paint.Rect{chat, {}}); room.Overlaps(chat) || room.H < 280 {
		t.Errorf("the third seat has %v", room)
	}
	if room := above(fourth, []paint.Rect{chat, {}}); room != fourth {
		t.Errorf("the fourth seat has %v", room)
	}
}
