package trace

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"berm/e2e/testkit"
	"berm/game/bike"
	"berm/game/level"
	"berm/game/trace/tracetest"
	"berm/game/world"
)

func load(levelPath, inputsPath string) (*world.Track, []bike.Controls) {
	return testkit.Must(world.NewTrack(testkit.Must(level.Parse(testkit.Must(os.ReadFile(levelPath)))))),
		testkit.Must(ReadInputs(bytes.NewReader(testkit.Must(os.ReadFile(inputsPath)))))
}

func simulate(t *testing.T, levelPath, inputsPath string, report Report) {
	t.Helper()
	track, inputs := load(levelPath, inputsPath)
	if err := Run(track, inputs, report.Observe); err != nil || report.Flush() != nil {
		t.Fatal(err)
	}
}

func TestFollowsXMoto(t *testing.T) {
	tracetest.Check(t, "testdata", func(t *testing.T, level, inputs string) []byte {
		var out bytes.Buffer
		simulate(t, level, inputs, NewWriter(&out))
		return out.Bytes()
	})
}

// Races and recorded runs rely on these bits. e2e/levels also runs this test as arm64.
func TestSameBitsEverywhere(t *testing.T) {
	for line := range strings.Lines(string(testkit.Must(os.ReadFile("testdata/hashes.txt")))) {
		var got strings.Builder
		fields := strings.Fields(line)
		simulate(t, "testdata/"+fields[0], "testdata/"+fields[1], NewHash(&got))
		if got.String() != fields[2]+"\n" {
			t.Errorf("%s with %s hashes to %s", fields[0], fields[1], &got)
		}
	}
}

// BenchmarkTick is a whole world's tick with one bike that rides over bumps.
func BenchmarkTick(b *testing.B) {
	track, inputs := load("testdata/bumps.lvl", "testdata/bumps.inputs.csv")
	start, w := testkit.Must(world.New(track, world.Options{})), &world.World{}
	b.ReportAllocs()
	for i := 0; b.Loop(); i = (i + 1) % len(inputs) {
		if i == 0 {
			start.CopyTo(w)
		}
		if err := w.Step(inputs[i : i+1]); err != nil {
			b.Fatal(err)
		}
	}
}
