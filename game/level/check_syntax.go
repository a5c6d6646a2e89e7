package level

import (
	"maps"
	"slices"
	"strings"

	"berm/game/xmldoc"
)

// schema is what an element may hold. Its lists of attributes are separated by spaces.
type schema struct {
	floats, integers, flags string
	others                  string // text, and what editors write for their own use
	children                map[string]schema
	many                    bool // its parent may have several
	free                    bool // it holds anything
}

func rootSchema() schema {
	const colour = "color_r color_g color_b color_a"
	text, replacement := schema{free: true}, schema{others: "old_name new_name", many: true}
	layer := schema{floats: "x y", flags: "frontlayer", others: "name", many: true}
	box := schema{floats: "left right bottom top"}
	return schema{others: "id rversion levelpack levelpackNum", children: map[string]schema{
		"info": {children: map[string]schema{
			"name": text, "author": text, "description": text, "date": text, "border": {others: "texture"}, "music": {others: "name"},
			"sky": {
				floats: "zoom offset driftZoom", integers: colour + " driftColor_r driftColor_g driftColor_b driftColor_a",
				flags: "drifted", others: "BlendTexture use_params _use_params",
			},
		}},
		"limits":             box,
		"berm_editor":        text,
		"berm_run":           text,
		"berm_part":          {free: true, many: true},
		"layeroffsets":       {children: map[string]schema{"layeroffset": layer}},
		"theme_replacements": {children: map[string]schema{"sprite_replacement": replacement, "sound_replacement": replacement}},
		"script":             {others: "source", children: map[string]schema{"require_library": {others: "name", many: true}}},
		"zone":               {others: "id", many: true, children: map[string]schema{"box": {floats: box.floats, many: true}}},
		"block": {others: "id", many: true, children: map[string]schema{
			"position":   {floats: "x y", integers: "layerid", flags: "background dynamic physics islayer"},
			"usetexture": {floats: "scale", integers: colour, others: "id"},
			"physics":    {floats: "grip mass friction elasticity"},
			"berm_shape": text,
			"collision":  {floats: "radius", others: "type"},
			"vertex":     {floats: "x y", others: "edge", many: true},
			"edges": {floats: "angle", others: "drawmethod", children: map[string]schema{
				"material": {floats: "scale depth", integers: colour, others: "name edge", many: true},
			}},
		}},
		"entity": {others: "id typeid", many: true, children: map[string]schema{
			"position": {floats: "x y angle", flags: "reversed"},
			"size":     {floats: "r width height", others: "z"},
			"param":    {others: "name value", many: true},
			"joint":    {others: "type connection-start connection-end"},
		}},
	}}
}

// checkChild checks an element against its parent's schema. seen holds the names of its elder siblings.
func (c *checker) checkChild(e *xmldoc.Element, parent schema, seen map[string]bool) {
	s, known := parent.children[e.Name]
	switch {
	case !known:
		c.warn(UnknownName, e.Line, "<%.40s> is ignored here%s", e.Name, suggest(e.Name, slices.Collect(maps.Keys(parent.children))))
		return
	case seen[e.Name] && !s.many:
		c.warn(Repeated, e.Line, "only the first <%s> counts", e.Name)
		return
	}
	seen[e.Name] = true
	if s.free {
		return
	}
	c.checkAttributes(e, s)
	siblings := map[string]bool{}
	for _, child := range e.All() {
		c.checkChild(child, s, siblings)
	}
}

func (c *checker) checkAttributes(e *xmldoc.Element, s schema) {
	for name, value := range e.Attributes() {
		switch {
		case name == "mass" && value == "INFINITY":
		case lists(s.floats, name) || e.Name == "param" && name == "value" && e.Attr("name") == "z":
			if !xmldoc.IsFloat(value) && value != "" {
				c.warn(BadNumber, e.Line, "%s=%.40q is read as %v", name, value, float32(xmldoc.Float(value)))
			}
		case lists(s.integers, name):
			if value != "" && (!xmldoc.IsFloat(value) || xmldoc.Float(value) != float64(xmldoc.Int(value))) {
				c.warn(BadNumber, e.Line, "%s=%.40q is read as %d", name, value, xmldoc.Int(value))
			}
		case lists(s.flags, name):
			if value != "true" && !slices.Contains([]string{"", "false", "0"}, strings.ToLower(value)) {
				c.warn(BadFlag, e.Line, `%s=%.40q is read as false: only "true" is true`, name, value)
			}
		case !lists(s.others, name):
			known := strings.Fields(strings.Join([]string{s.floats, s.integers, s.flags, s.others}, " "))
			c.warn(UnknownName, e.Line, "the attribute %.40q of <%s> is ignored%s", name, e.Name, suggest(name, known))
		}
	}
}

func lists(names, name string) bool {
	for listed := range strings.SplitSeq(names, " ") {
		if listed == name {
			return true
		}
	}
	return false
}

// suggest returns the end of a warning about a name, if that is a known one in another case.
func suggest(name string, known []string) string {
	if i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, strings.TrimSpace(name)) }); i >= 0 {
		return "; write " + known[i]
	}
	return ""
}
