package compact

import (
	"bytes"
	"math"
	"testing"

	"pgregory.net/rapid"

	"berm/game/frame"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/action/actiontest"
	"berm/netcode/protocol/classic/classictest"
)

func through(t *testing.T, from action.Rider, f frame.Frame) (got frame.Frame) {
	t.Helper()
	if source, rest, ok := parseFrame(&got, AppendFrame(nil, from, &f)); !ok || len(rest) > 0 || source != from {
		t.Fatalf("%+v from %v came back from %v, %t, with %d bytes over", f, from, source, ok, len(rest))
	}
	return got
}

// points returns the centre and the six points around it.
func points(f *frame.Frame) (all [7][2]float64) {
	for i := range all {
		all[i] = [2]float64{float64(f.X), float64(f.Y)}
		if i > 0 {
			all[i][0] += float64(f.Offsets[i-1][0]) * float64(f.SpanX) / offsetSteps
			all[i][1] += float64(f.Offsets[i-1][1]) * float64(f.SpanY) / offsetSteps
		}
	}
	return all
}

func TestPositionsAreGoodToFiveMillimetres(t *testing.T) {
	frames := classictest.Frames(t)
	for seed := range 500 { // and any pose at all, anywhere on a level
		frames = append(frames, rapid.Custom(func(t *rapid.T) frame.Frame {
			f, far, span := actiontest.Frame(t), rapid.Float32Range(-10_000, 10_000), rapid.Float32Range(0, 50)
			f.X, f.Y, f.SpanX, f.SpanY = far.Draw(t, "x"), far.Draw(t, "y"), span.Draw(t, "spanX"), span.Draw(t, "spanY")
			return f
		}).Example(seed))
	}
	for _, f := range frames {
		got := through(t, action.Rider{Client: 9, Seat: 2}, f)
		for i, want := range points(&f) {
			if p := points(&got)[i]; math.Hypot(p[0]-want[0], p[1]-want[1]) > 0.005 {
				t.Fatalf("point %d moved from %v to %v", i, want, p)
			}
		}
		turned := math.Remainder(got.Angles[2].Radians()-f.Angles[2].Radians(), 2*math.Pi)
		if math.Abs(turned) > 0.02 || got.Facing != f.Facing {
			t.Fatalf("the bike turned by %v, or round: %+v", turned, f)
		}
	}
}

func TestPassingAFrameOnLosesNoMore(t *testing.T) {
	for _, f := range classictest.Frames(t) {
		once := through(t, action.Rider{}, f)
		if twice := through(t, action.Rider{}, once); twice != once {
			t.Fatalf("%+v became %+v", once, twice)
		}
	}
}

func TestAnyFiniteFrameFits(t *testing.T) {
	for seed := range 500 {
		through(t, rapid.Custom(actiontest.Rider).Example(seed), rapid.Custom(actiontest.Frame).Example(seed))
	}
}

func TestARecordIsLaidOutAsSpecified(t *testing.T) {
	f := frame.Frame{
		Time: 1, X: 10, Y: 2, SpanX: 358. / 512, SpanY: 563. / 512, Facing: 0,
		Angles:  [3]frame.Angle{frame.NewAngle(0), frame.NewAngle(0), frame.NewAngle(0)},
		Offsets: [6][2]int8{{-127, -63}, {127, -63}, {-18, 69}, {-36, 127}, {-54, 46}, {54, 23}},
	}
	if got, want := AppendFrame(nil, action.Rider{Client: 7}, &f), unhex(t, "91864940090000000008492490924900"); !bytes.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestFramesAllocateNothing(t *testing.T) {
	var d Decoder
	server, client := pairOfSealers()
	p := action.From(7, &action.Frame{Frame: classictest.Frames(t)[0]})
	packet, datagram := make([]byte, 0, 128), make([]byte, 0, 128)
	if n := testing.AllocsPerRun(100, func() {
		packet, _ = Append(packet[:0], p)
		content, _, _ := client.Open(server.Seal(datagram, packet))
		d.Reset(content)
		if _, err := d.Next(); err != nil {
			t.Fatal(err)
		}
	}); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
