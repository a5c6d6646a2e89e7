package campaign

import (
	"berm/game/level"
	"berm/game/world"
)

// Medals are the slowest times that earn each medal, in ticks.
type Medals struct{ Gold, Silver, Bronze int }

// How much longer than the recorded run silver and bronze allow beyond gold, in percent.
// Bronze leaves room to ride slowly, or to crash and go on from a checkpoint.
const (
	silverMargin = 20
	bronzeMargin = 90
)

// goldMargins returns how much longer than its recorded run each level's gold
// allows, in percent. A margin is small where a person can stay close to the
// search, and large where the search gains by turns and landings that nobody
// could time. It is smallest where the run is a simulated rider's, not the search's.
func goldMargins() map[string]int {
	return map[string]int{
		"berm_riding_school":    6,
		"berm_rolling_pastures": 6,
		"berm_about_turn":       10,
		"berm_table_manners":    4,
		"berm_brook_hopping":    7,
		"berm_washboard":        10,
		"berm_dune_sea":         5,
		"berm_mind_the_gap":     8,
		"berm_staircase":        6,
		"berm_prickly_pear":     12,
		"berm_high_road":        18,
		"berm_switchback":       16,
		"berm_thin_ice":         7,
		"berm_blue_grotto":      7,
		"berm_ski_jump":         5,
		"berm_half_pipe":        16,
		"berm_ski_lift":         8,
		"berm_summit":           7,
		"berm_full_circle":      4,
		"berm_topsy_turvy":      9,
		"berm_ramparts":         7,
		"berm_tipping_point":    14,
		"berm_clockwork":        8,
		"berm_stepping_stones":  15,
		"berm_ring_of_fire":     8,
		"berm_lava_tube":        15,
		"berm_breaking_wave":    16,
		"berm_long_way_home":    18,
		"berm_driving_test":     3,
		"berm_windfall":         10,
		"berm_easy_does_it":     14,
		"berm_log_jam":          16,
		"berm_badgers_sett":     18,
		"berm_run_up":           12,
		"berm_eagles_nest":      8,
		"berm_old_mine":         14,
		"berm_black_ice":        18,
		"berm_crevasse":         14,
		"berm_freight_lift":     3,
		"berm_gatehouse":        12,
		"berm_big_wheel":        10,
		"berm_the_keep":         3,
		"berm_fire_escape":      10,
		"berm_one_small_step":   3,
		"berm_airlock":          3,
		"berm_gantry":           3,
		"berm_dark_side":        3,
		"berm_crater_row":       3,
		"berm_earthrise":        3,
	}
}

// MedalTimes returns the medals of a level, or false if it is not one of Berm's or is another version.
func MedalTimes(ref level.Ref) (Medals, bool) {
	run, err := Run(ref.ID)
	if err != nil || !run.Level.Matches(ref) {
		return Medals{}, false
	}
	gold := goldMargins()[ref.ID]
	// allow rounds up to a multiple of step, since a round figure is easier to aim at.
	allow := func(percent, step int) int { return (run.Ticks()*(100+percent)/100 + step - 1) / step * step }
	return Medals{
		Gold:   allow(gold, world.TicksPerSecond/10),
		Silver: allow(gold+silverMargin, world.TicksPerSecond/2),
		Bronze: allow(gold+bronzeMargin, world.TicksPerSecond),
	}, true
}
