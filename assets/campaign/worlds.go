package campaign

// World is a part of the campaign, with a look of its own.
type World struct {
	Pack   string   // as its levels name it
	Name   string   // the pack without its number
	Lesson string   // the technique that it teaches and then demands
	Medals int      // how many medals from the worlds before it open it
	Levels []string // ids, in the order to ride them
}

// Worlds returns the campaign, in order.
func Worlds() []World {
	return []World{
		{Pack: "Berm 1: Meadow", Name: "Meadow", Lesson: "Brake, lean and turn round.", Levels: []string{
			"berm_driving_test", "berm_about_turn", "berm_windfall", "berm_easy_does_it", "berm_log_jam", "berm_badgers_sett",
		}},
		{Pack: "Berm 2: Canyon", Name: "Canyon", Lesson: "Take a run at a climb, and creep over a drop.", Levels: []string{
			"berm_run_up", "berm_staircase", "berm_eagles_nest", "berm_high_road", "berm_switchback", "berm_old_mine",
		}},
		{Pack: "Berm 3: Glacier", Name: "Glacier", Lesson: "Choose your speed before the ice, and keep it.", Levels: []string{
			"berm_black_ice", "berm_ski_lift", "berm_ski_jump", "berm_summit", "berm_crevasse", "berm_half_pipe",
		}},
		{Pack: "Berm 4: Night Shift", Name: "Night Shift", Lesson: "Work the machines: lifts, gates and see-saws.", Levels: []string{
			"berm_freight_lift", "berm_gatehouse", "berm_tipping_point", "berm_big_wheel", "berm_clockwork", "berm_the_keep",
		}},
		{Pack: "Berm 5: Volcano", Name: "Volcano", Lesson: "Steer in the air, and land where you must.", Levels: []string{
			"berm_fire_escape", "berm_ring_of_fire", "berm_lava_tube", "berm_breaking_wave", "berm_stepping_stones", "berm_long_way_home",
		}},
		{Pack: "Berm 6: Moon", Name: "Moon", Lesson: "Ride in weak gravity, and hang by a wheel.", Medals: 18, Levels: []string{
			"berm_one_small_step", "berm_airlock", "berm_gantry", "berm_dark_side", "berm_crater_row", "berm_earthrise",
		}},
	}
}

// Sprints returns the levels outside the campaign, which anybody can finish by holding Drive. They have medals too.
func Sprints() World {
	return World{Pack: "Berm Sprints", Name: "Sprints", Lesson: "Easy to finish. The medals are for speed.", Levels: []string{
		"berm_riding_school", "berm_rolling_pastures", "berm_table_manners", "berm_brook_hopping", "berm_washboard",
		"berm_dune_sea", "berm_mind_the_gap", "berm_prickly_pear", "berm_thin_ice", "berm_blue_grotto",
		"berm_full_circle", "berm_topsy_turvy", "berm_ramparts",
	}}
}

// Levels returns the ids of the campaign's levels, in order.
func Levels() []string {
	var ids []string
	for _, w := range Worlds() {
		ids = append(ids, w.Levels...)
	}
	return ids
}

// All returns the ids of all of Berm's own levels: the campaign, and then the sprints.
func All() []string { return append(Levels(), Sprints().Levels...) }
