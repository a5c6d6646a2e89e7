package editor

import "berm/ui/locale"

// artName is what a level's file calls a piece of Berm's art, and what its maker reads.
type artName struct {
	name  string
	label locale.Text
}

// Untranslated: the names are those in a level's file.
func ownSprites() []artName {
	return []artName{
		{"Tree1", "Tree"}, {"Tree2", "Tall tree"}, {"palmtree", "Palm"}, {"sunflower", "Sunflower"}, {"mushrooms", "Mushrooms"},
		{"HStones", "Stone"}, {"ThisWaySignRight1", "Go right"}, {"ThisWaySignLeft1", "Go left"}, {"DangerSign", "Danger"},
		{"panel", "Bunting"}, {"dock", "Banner"}, {"home01", "House"}, {"totem1", "Totem"}, {"SnowMan", "Snowman"},
		{"HangingVines1", "Vines"}, {"MultiBaloons", "Balloons"}, {"cloud", "Cloud"}, {"YellowFlare", "Flare"},
	}
}

// ownTextures has one name for each of Berm's materials.
//
// Untranslated: the names are those in a level's file.
func ownTextures() []artName {
	return []artName{
		{"Dirt", "texture|Soil"}, {"DarkDirt", "texture|Dark soil"}, {"Grass1", "texture|Grass"}, {"Sand", "texture|Sand"},
		{"Rock", "texture|Rock"}, {"FrostGround", "texture|Frost"}, {"snow", "texture|Snow"}, {"ice2", "texture|Ice"},
		{"Moon", "texture|Moon"}, {"MoltenRock", "texture|Magma"}, {"Lava", "texture|Lava"}, {"Water1", "texture|Water"},
		{"wood", "texture|Wood"}, {"Bricks", "texture|Bricks"}, {"Metal", "texture|Metal"}, {"Rust", "texture|Rust"},
		{"Asphalt1", "texture|Asphalt"}, {"Marble", "texture|Marble"}, {"TilesYellow", "texture|Yellow"}, {"TilesRed", "texture|Red"},
		{"TilesBlue", "texture|Blue"}, {"TilesGreen", "texture|Green"}, {"glass1", "texture|Glass"}, {"Black", "texture|Black"},
	}
}

// Untranslated: the names are those in a level's file.
func ownEdges() []artName {
	return []artName{
		{"", "texture|None"}, {"Grass", "texture|Grass"}, {"GrassAlt", "texture|Moss"}, {"GrassAlt2", "texture|Sand"},
		{"Ice1", "texture|Snow"}, {"dirt_fx", "texture|Soil"}, {"stone_fx", "texture|Stone"}, {"EdgeCSite1", "texture|Stripes"},
		{"street", "texture|Kerb"}, {"RedBricks", "texture|Bricks"}, {"GrayBricks", "texture|Paving"}, {"Glow", "texture|Glow"},
	}
}
