package replay

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"berm/e2e/testkit"
	"berm/game/bike"
	"berm/game/event"
	"berm/game/frame"
	"berm/game/geom"
	"berm/game/world"
	wt "berm/game/worldtest"
)

// testLevel has a strawberry that costs 10 s, a teleport, a shuttle and a flower.
func testLevel() string {
	return wt.Box("lift", 0, 20, `dynamic="true"`) + wt.Entity("s", "Strawberry", 5, 0.5) + wt.Entity("f",
		"EndOfLevel", 60, 0.5) + wt.Script(`
		Game.SetDynamicBlockTranslation("lift", 3, 1, 170, 0, 0)
		s = {Touch = function() Game.AddPenaltyTime(10) Game.Message("ouch") Game.SetDynamicBlockSelfRotation("lift", 90, 0, 0) end}
		function Tick() if Game.GetTime() == 0.5 then Game.SetPlayerPosition(2, 0, 1) end return true end`)
}

type moment struct {
	scene world.Scene
	pose  bike.Pose
}

// record rides to the end, and returns the replay and the world at each clock time.
func record(t testing.TB, elements string) (*Replay, map[int]*moment) {
	w := wt.Start(t, elements, world.Options{})
	recorder, history := NewRecorder(w, 0, "Zoë"), map[int]*moment{}
	for tick := 0; !w.Over() && tick < 3000; tick++ {
		wt.Ride(t, w, 1, bike.Controls{Drive: 0.3 + float32(tick%2)/100})
		recorder.Record()
		history[w.Scene.Clock] = &moment{pose: w.Riders[0].Pose()}
		w.Scene.CopyTo(&history[w.Scene.Clock].scene)
	}
	r, err := recorder.Replay()
	if err != nil {
		t.Fatal(err)
	}
	parsed, err := Parse(r.Encode())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(r, parsed, cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(Replay{})); diff != "" {
		t.Fatal(diff)
	}
	return parsed, history
}

func view(s *world.Scene) string {
	return fmt.Sprint(s.Clock, s.Block(0), s.Gone(0), s.Strawberries, s.Messages)
}

func TestPlaybackShowsWhatHappened(t *testing.T) {
	r, history := record(t, testLevel())
	p := NewPlayback(r, history[1].scene.Track())
	for !p.Over() {
		p.Step()
		then := history[p.Scene.Clock]
		if view(&p.Scene) != view(&then.scene) {
			t.Fatalf("\n got %s\nwant %s", view(&p.Scene), view(&then.scene))
		}
		pose := p.Pose(float64(p.Scene.Clock))
		if off := pose.Head().Sub(then.pose.Head()).Len(); off > 0.08 && (p.Scene.Clock < 50 || p.Scene.Clock > 52) {
			t.Fatalf("at %d the head is %.2f off", p.Scene.Clock, off)
		}
	}
	if last := p.Scene.Events[len(p.Scene.Events)-1]; last.Kind != event.Finish || r.Time != p.Scene.Clock || len(p.Splits) != 1 {
		t.Errorf("it ends with %+v; the time is %d and the splits are %v", last, r.Time, p.Splits)
	}
	if x := p.Pose(51).Frame.Pos.X; x > 0.5 {
		t.Errorf("the bike slid to %.2f on its way through a teleport", x)
	}
}

func TestSeekInBothDirections(t *testing.T) {
	r, history := record(t, testLevel())
	p := NewPlayback(r, history[1].scene.Track())
	penalty := p.Splits[0]
	for _, seek := range [][2]int{
		{1 << 30, r.End()}, {20, 20}, {penalty + 1200, penalty + 1200}, {penalty + 500, penalty - 1},
		{penalty + 500, penalty + 1000}, {1, 1},
	} {
		p.Seek(seek[0])
		if view(&p.Scene) != view(&history[seek[1]].scene) || len(p.Scene.Events) > 0 {
			t.Errorf("seeking %d:\n got %s\nwant %s", seek[0], view(&p.Scene), view(&history[seek[1]].scene))
		}
	}
}

func TestPhysicsBlocksAreTracked(t *testing.T) {
	r, history := record(t, wt.Box("crate", 8, 2, `physics="true"`))
	if r.Encode()[0] != versionTracks || len(r.Frames) <= framesPerChunk || r.Finished {
		t.Fatalf("version %d with %d frames: %s", r.Encode()[0], len(r.Frames), r.Summary())
	}
	for p := NewPlayback(r, history[1].scene.Track()); !p.Over(); {
		p.Step()
		if got, want := p.Scene.Block(0).Origin, history[p.Scene.Clock].scene.Block(0).Origin; got.Sub(want).Len() > 0.05 {
			t.Fatalf("at %d the crate is at %v, want %v", p.Scene.Clock, got, want)
		}
	}
}

// file builds a replay's bytes field by field, without the code under test.
func file(version byte, fields ...[]byte) []byte {
	header := append([]byte{version}, "\x78\x56\x34\x12"+"\x02l1"+"\x03a\nb"+"\x00\x00\xc8\x41"+"\x2c\x00\x00\x00"+"\x01"+"\x00\x00\x20\x40"...)
	return append(header, slices.Concat(fields...)...)
}

func i32(n int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(n)) }

func deflated(data []byte) []byte {
	var stream bytes.Buffer
	w := zlib.NewWriter(&stream)
	_, _ = w.Write(data)
	_ = w.Close()
	return append(i32(stream.Len()), stream.Bytes()...)
}

func oneFrame(seconds float32) []byte { return frame.Append(nil, &frame.Frame{Time: seconds, X: 7}) }

func everyVersion() [][]byte {
	raw, packed, f := []byte{0}, []byte{1}, oneFrame(2.5)
	hide := slices.Concat(i32(0), i32(int(event.HideArrow)))
	body := slices.Concat(i32(8), hide, i32(1), i32(1), f, i32(1), i32(1), []byte("b"), i32(1), i32(250), i32(0), i32(0), i32(0))
	return [][]byte{
		file(0, i32(1), i32(1), raw, f),
		file(1, i32(8), raw, hide, i32(1), i32(1), packed, deflated(f)),
		file(3, i32(len(body)), deflated(body)),
	}
}

func TestReadsEveryVersion(t *testing.T) {
	for i, data := range everyVersion() {
		r, err := Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		if r.Summary() != "level=l1 player=a b finished=yes time=2.50" || r.Frames[0].X != 7 ||
			len(r.Events) != 8*min(i, 1) || len(r.Tracks) != i/2 {
			t.Errorf("version %d: %+v", data[0], r)
		}
		for size := range data {
			if _, err := Parse(data[:size]); err == nil {
				t.Errorf("version %d: the first %d bytes pass for a replay", data[0], size)
			}
		}
	}
}

func TestRefusalsNameTheFileAndTheCause(t *testing.T) {
	for cause, data := range map[string][]byte{
		"not an X-Moto replay": []byte("<level/>"),
		"version 2":            file(2),
		"no frames":            file(0, i32(0)),
		"larger than 64 MiB":   file(3, i32(1<<30), deflated(nil)),
		"its stated size":      file(3, i32(10), deflated(make([]byte, 1<<20))),
		"longer than 24 hours": file(0, i32(1), i32(1), []byte{0}, oneFrame(1e9)),
		"no event of type 40":  file(1, i32(8), []byte{0}, i32(0), i32(40), i32(1), i32(1), []byte{0}, oneFrame(1)),
	} {
		path := testkit.TempFile(t, "run.rpl", data)
		if _, err := ReadFile(path); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("error %v, want %q", err, cause)
		}
	}
}

func FuzzPlayback(f *testing.F) {
	for _, data := range everyVersion() {
		f.Add(data)
	}
	f.Add(testkit.Must(ReadBytes("testdata/extension1.rpl")))
	track := wt.Track(f, wt.Box("b", 0, 5, `physics="true"`)+wt.Entity("s", "Strawberry", 5, 0.5))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Parse(data)
		if err != nil {
			return
		}
		if _, err := Parse(r.Encode()); err != nil {
			t.Errorf("it cannot be read back: %v", err)
		}
		p := NewPlayback(r, track)
		p.Seek(300)
		p.Seek(100)
		p.Step()
		if pos := p.Pose(100.5).Frame.Pos; pos != pos.Add(geom.Vec{}) {
			t.Errorf("the bike is at %v", pos)
		}
	})
}

// BenchmarkSeek goes to the end of a replay that has no bookmarks yet, which is the longest way.
func BenchmarkSeek(b *testing.B) {
	for _, minutes := range []int{1, 10} {
		b.Run(fmt.Sprint(minutes, " min"), func(b *testing.B) {
			w := wt.Start(b, testLevel(), world.Options{})
			recorder := NewRecorder(w, 0, "Zoë")
			for range minutes * 60 * world.TicksPerSecond {
				wt.Ride(b, w, 1, bike.Controls{})
				recorder.Record()
			}
			r, err := recorder.Replay()
			if err != nil {
				b.Fatal(err)
			}
			track := wt.Track(b, testLevel())
			for b.Loop() {
				NewPlayback(r, track).Seek(r.End())
			}
		})
	}
}
