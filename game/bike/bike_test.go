package bike

import (
	"math"
	"testing"

	"berm/game/geom"
	"berm/game/ground"
)

// The traces of package trace test how the bike rides. These test what no trace shows.

type run struct {
	Bike
	around Surroundings
}

func onFlat() *run {
	floor := ground.NewMesh([]ground.Edge{ground.NewEdge(geom.V(-500, 0), geom.V(500, 0), 20)})
	return &run{New(geom.V(0, 0.02), Right), Surroundings{Terrain: &ground.Terrain{Fixed: floor}, Gravity: geom.V(0, -9.81)}}
}

func (r *run) ride(ticks int, controls Controls) {
	for range ticks {
		r.around.Clock++
		r.Step(controls, &r.around)
	}
}

func TestDeadRiderComesToRestOnTheGroundInOnePiece(t *testing.T) {
	for _, turn := range []bool{false, true} {
		r := onFlat()
		r.ride(1, Controls{Turn: turn})
		r.ride(300, Controls{Drive: 1})
		r.Kill()
		r.ride(600, Controls{Drive: 1})
		pose := r.Pose()
		for k, joint := range pose.joints() {
			if joint.Y < 0 || joint.Y > 0.9 {
				t.Errorf("joint %d is at height %.2f", k, joint.Y)
			}
		}
		if torso := pose.Shoulder.Sub(pose.Hip).Len(); math.Abs(torso-0.707) > 0.02 {
			t.Errorf("the torso is %.3f long", torso)
		}
		if !pose.WheelLost {
			t.Error("a crash at speed left both wheels on")
		}
	}
}

func TestSlowCrashKeepsTheWheels(t *testing.T) {
	r := onFlat()
	r.ride(50, Controls{})
	r.Kill()
	r.ride(100, Controls{})
	if r.Pose().WheelLost {
		t.Error("a parked bike lost a wheel")
	}
}

func TestTeleportMutesAHeldControlUntilItChanges(t *testing.T) {
	r := onFlat()
	r.ride(50, Controls{Drive: 1})
	r.Teleport(geom.V(100, 0.02), Left)
	r.ride(100, Controls{Drive: 1})
	if math.Abs(r.Frame().Pos.X-100) > 0.1 {
		t.Errorf("a held throttle took the bike to %v", r.Frame().Pos)
	}
	r.ride(1, Controls{})
	r.ride(100, Controls{Drive: 1})
	if r.Frame().Pos.X > 99 {
		t.Errorf("a fresh throttle took the bike only to %v", r.Frame().Pos)
	}
}

func TestControlsOutOfRangeGiveNoAdvantage(t *testing.T) {
	fair, wild := onFlat(), onFlat()
	fair.ride(100, Controls{Drive: 1})
	wild.ride(100, Controls{Drive: 50, Pull: float32(math.NaN())})
	if fair.Bike != wild.Bike {
		t.Errorf("at %v, want %v", wild.Frame(), fair.Frame())
	}
}

func TestPushWakesAndMovesTheBike(t *testing.T) {
	r := onFlat()
	r.ride(1500, Controls{})
	if !r.Asleep() {
		t.Fatal("a parked bike is awake after 15 s")
	}
	r.around.Push = geom.V(500, 0)
	r.ride(100, Controls{})
	if r.Asleep() || r.Frame().Pos.X < 0.2 {
		t.Errorf("after a push the bike is at %v", r.Frame().Pos)
	}
}

func TestLaterPedalWins(t *testing.T) {
	var p Pedals
	p.SetThrottle(1)
	p.SetBrake(0.5)
	both := p.Drive()
	p.SetBrake(0)
	if both != -0.5 || p.Drive() != 1 {
		t.Errorf("drive is %v with both, and %v after the brake is let go", both, p.Drive())
	}
}
